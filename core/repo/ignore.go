package repo

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skillbench/core/text"
)

// ignoreFile is one .gitignore, linked to the next one up.
type ignoreFile struct {
	// prefix is the file's folder with a final slash, or empty at the root.
	prefix   string
	patterns []ignorePattern
	parent   *ignoreFile
}

type ignorePattern struct {
	glob string
	// head and tail are the glob's literal ends, which rule out most names without matching.
	head, tail                     string
	negated, foldersOnly, anchored bool
}

func parseIgnores(prefix string, source []byte, parent *ignoreFile) *ignoreFile {
	file := &ignoreFile{prefix: prefix, parent: parent}
	for line := range strings.Lines(string(text.TrimBOM(source))) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasSuffix(line, `\ `) {
			line = strings.TrimRight(line, " ")
		}
		if line == "" || line[0] == '#' {
			continue
		}
		var p ignorePattern
		line, p.negated = strings.CutPrefix(line, "!")
		line, p.foldersOnly = strings.CutSuffix(line, "/")
		p.anchored = strings.Contains(line, "/")
		// Braces are plain text to git, and its "dir/**" does not match dir itself.
		p.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
		if strings.HasSuffix(p.glob, "/**") {
			p.glob += "/*"
		}
		p.head = p.glob
		if first := strings.IndexAny(p.glob, `*?[\`); first >= 0 {
			p.head, p.tail = p.glob[:first], strings.TrimPrefix(p.glob[strings.LastIndexAny(p.glob, `*?]\`)+1:], "/")
		}
		file.patterns = append(file.patterns, p)
	}
	return file
}

var literalBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

// ignores judges name alone, not the folders above it. The nearest file and its last pattern win.
func (f *ignoreFile) ignores(name string, isDir bool) bool {
	base := path.Base(name)
	for ; f != nil; f = f.parent {
		for i := range slices.Backward(f.patterns) {
			p, subject := &f.patterns[i], base
			if p.anchored {
				subject = name[len(f.prefix):]
			}
			if (isDir || !p.foldersOnly) && strings.HasPrefix(subject, p.head) && strings.HasSuffix(subject, p.tail) &&
				doublestar.MatchUnvalidated(p.glob, subject) {
				return !p.negated
			}
		}
	}
	return false
}

// ignoresIn returns the patterns that apply to dir's entries. dir need not exist.
func (r *Repo) ignoresIn(dir string) *ignoreFile {
	var inherited func() *ignoreFile
	if dir == "." {
		inherited = func() *ignoreFile { return r.readIgnores(".git/info/exclude", "", nil) }
	} else {
		inherited = func() *ignoreFile { return r.ignoresIn(path.Dir(dir)) }
		if entry, found := r.plainEntry(dir); !found || !entry.IsDir() {
			return inherited()
		}
	}
	f := r.folder(dir)
	f.loadIgnores.Do(func() { f.ignores = r.readIgnores(Join(dir, ".gitignore"), Join(dir, ""), inherited()) })
	return f.ignores
}

func (r *Repo) readIgnores(name, prefix string, parent *ignoreFile) *ignoreFile {
	// Like git, follow no symlink to an ignore file.
	if entry, found := r.plainEntry(name); !found || !entry.Type.IsRegular() {
		return parent
	}
	source, err := ReadFile(name, r.Abs(name))
	if err != nil {
		return parent
	}
	return parseIgnores(prefix, source, parent)
}

// plainEntry is Lookup that crosses no symlink.
func (r *Repo) plainEntry(name string) (Entry, bool) {
	start := strings.LastIndexByte(name, '/') + 1
	if start > 0 && r.listed(name[:start-1]) == nil {
		start = 0
	}
	for {
		length := strings.IndexByte(name[start:], '/')
		dir := "."
		if start > 0 {
			dir = name[:start-1]
		}
		if length < 0 {
			return r.folder(dir).find(name[start:])
		}
		if entry, found := r.folder(dir).find(name[start : start+length]); !found || !entry.IsDir() {
			return Entry{}, false
		}
		start += length + 1
	}
}

// Ignored reports whether the repository's ignore files cover name, which need not exist.
// The user's global ignore file is left out, so that results are the same on every machine.
func (r *Repo) Ignored(name string, isDir bool) bool {
	for current := range Upward(name) {
		if current == "." || current == ".." || current == "/" {
			break
		}
		if r.ignoresIn(path.Dir(current)).ignores(current, isDir) {
			return true
		}
		isDir = true
	}
	return false
}
