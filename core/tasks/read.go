package tasks

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// read returns the text of the manifest or of a file that it includes, with plain line endings.
// One that cannot be read is empty, and leaves the manifest open.
func (m *manifest) read(file string) string {
	if !m.admit() {
		return ""
	}
	source, err := m.x.text(file)
	m.accept(file, err)
	if !m.spend(len(source)) {
		return ""
	}
	return source
}

// firstVisit reports whether file is new to m, so that a cycle of includes ends.
func (m *manifest) firstVisit(file string) bool {
	if m.visited == nil {
		m.visited = map[string]bool{}
	}
	isNew := !m.visited[file]
	m.visited[file] = true
	return isNew
}

// spend counts bytes of text, read or generated, and reports whether m is still within its bounds.
func (m *manifest) spend(bytes int) bool {
	m.bytes += bytes
	within := m.bytes <= maxIncludedBytes && m.files <= maxIncludes
	if !within {
		m.refuse(text.Place{File: m.file, Line: 1}, m.file+" includes or expands to too much to be read")
	}
	return within
}

// document is read for JSON, YAML and TOML.
func (m *manifest) document(file string) *tree.Node {
	if !m.admit() {
		return nil
	}
	parsed := m.x.parse(file)
	m.accept(file, parsed.err)
	return parsed.root
}

// admit counts a file, and reports whether it may be read.
func (m *manifest) admit() bool {
	m.files++
	return m.spend(0)
}

func (m *manifest) accept(file string, err error) {
	if syntax, ok := errors.AsType[*tree.SyntaxError](err); ok {
		m.refuse(text.Place{File: file, Line: max(syntax.Line, 1)}, file+" does not parse: "+syntax.Message)
	} else if errors.Is(err, fs.ErrNotExist) {
		m.open = true
	} else if err != nil {
		m.refuse(text.Place{File: file, Line: 1}, err.Error())
	}
}

func (m *manifest) refuse(at text.Place, message string) {
	if m.open = true; !slices.ContainsFunc(m.problems, func(p Problem) bool { return p.Source.File == at.File }) {
		m.problems = append(m.problems, Problem{at, message})
	}
}

// beside returns the path of name as seen from file's folder, unless it lies outside the repository or holds a variable.
func beside(file, name string) (string, bool) {
	joined, inside := shell.Inside(path.Dir(file), name)
	return joined, inside && !strings.Contains(name, "{{")
}

func (x *Index) text(file string) (string, error) {
	source, err := x.repo.Read(file)
	return text.LF(string(text.TrimBOM(source))), err
}

// Text returns a file's text with plain line endings, or "" if it cannot be read.
func (x *Index) Text(file string) string {
	source, _ := x.text(file)
	return source
}

type document struct {
	root *tree.Node
	err  error
}

func (x *Index) parse(file string) document {
	return cached(x, cacheKey{kind: "document", path: file}, func() document {
		root, err := tree.Read(x.repo, file)
		return document{root, err}
	})
}

// Document returns a JSON, YAML or TOML file, parsed once, or nil if it is missing or broken.
func (x *Index) Document(file string) *tree.Node { return x.parse(file).root }

// keyPlace is where a member of a map is named.
func keyPlace(file string, node *tree.Node) text.Place {
	if node.KeyLine > 0 {
		return text.Place{File: file, Line: node.KeyLine}
	}
	return text.Place{File: file, Line: node.Line}
}

type sourceLine struct {
	text   string
	source text.Place
}

// logicalLines joins each line that ends in a backslash to the next.
func logicalLines(file, source string) []sourceLine {
	var lines []sourceLine
	var joined strings.Builder
	number, start := 0, 1
	for line := range strings.SplitSeq(source, "\n") {
		number++
		if head, continues := strings.CutSuffix(line, `\`); continues {
			joined.WriteString(head + " ")
			continue
		}
		lines = append(lines, sourceLine{joined.String() + line, text.Place{File: file, Line: start}})
		joined.Reset()
		start = number + 1
	}
	return lines
}
