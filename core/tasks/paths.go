package tasks

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// builtFolders hold what a build or an install makes, whether or not git ignores them.
const builtFolders = "node_modules vendor .venv venv env target dist build builddir _build out output obj coverage zig-out .build .next tmp"

// locate returns the repository path that word names, and whether it exists.
// A missing one is dead, unless something may yet make it.
func (c call) locate(word shell.Word, kind Missing) (string, bool) {
	name, inside := shell.Inside(c.dir, word.Text)
	if !inside {
		c.unsure = true
		return name, false
	}
	_, err := c.x.repo.Resolve(name)
	switch {
	case err == nil:
		c.found()
	case c.follow || !errors.Is(err, fs.ErrNotExist) || c.mayAppear(name, kind):
		c.unsure = true
	default:
		c.dead(word, func() Dead {
			noun := map[Missing]string{MissingFile: "file", MissingFolder: "folder"}[kind]
			return Dead{Kind: kind, Message: fmt.Sprintf("there is no %s %s", noun, name), Alternatives: c.renamed(word.Text, name, kind)}
		})
	}
	return name, err == nil
}

// mayAppear reports whether a path that is missing could be built, fetched or checked out.
func (c call) mayAppear(name string, kind Missing) bool {
	if c.x.repo.Ignored(name, kind == MissingFolder) || c.x.inSubmodule(name) {
		return true
	}
	for current := range repo.Upward(name) {
		if c.x.repo.Exists(current) {
			break
		}
		base := path.Base(current)
		isBuilt := text.Among(base, builtFolders) && (current != name || kind == MissingFolder)
		if isBuilt || slices.ContainsFunc(c.earlier, func(word string) bool { return strings.Contains(word, base) }) {
			return true
		}
	}
	// A template stands beside the file that is made from it.
	return slices.ContainsFunc(c.x.repo.List(path.Dir(name)), func(entry repo.Entry) bool {
		suffix, found := strings.CutPrefix(entry.Name, path.Base(name)+".")
		return found && text.Among(suffix, "in example sample template tmpl dist")
	})
}

func (x *Index) inSubmodule(name string) bool {
	folders := cached(x, cacheKey{kind: "submodules"}, func() (folders []string) {
		source := x.Text(".gitmodules")
		for line := range strings.Lines(source) {
			if key, folder, _ := strings.Cut(line, "="); strings.TrimSpace(key) == "path" {
				folders = append(folders, strings.TrimSpace(folder))
			}
		}
		return folders
	})
	return slices.ContainsFunc(folders, func(folder string) bool { return repo.Within(folder, name) })
}

// renamed returns what could replace written, which leads to the missing path name.
func (c call) renamed(written, name string, kind Missing) []string {
	found := c.x.nearPaths(name, kind)
	for i, actual := range found {
		found[i] = shell.Relative(c.dir, shell.Absolute(actual))
		// A script that is run by its path needs a slash in it.
		needsDot := strings.HasPrefix(written, "./") || written == c.words[0].Text && strings.Count(found[i], "/") == 1
		if !needsDot {
			found[i] = strings.TrimPrefix(found[i], "./")
		}
	}
	return found
}

// nearPaths returns the paths that a missing one may have become: in another letter case,
// with another extension, in another folder, or under a like name.
func (x *Index) nearPaths(name string, kind Missing) []string {
	if actual, found := x.repo.Spelling(name); found {
		return []string{actual}
	}
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
	var near, stems []string
	for _, entry := range x.repo.List(path.Dir(name)) {
		switch extension := path.Ext(entry.Name); {
		case entry.IsDir() != (kind == MissingFolder):
		case extension == path.Ext(name):
			stems = append(stems, stem(entry.Name))
		case stem(entry.Name) == stem(name) && !text.Among(extension, ".md .txt .json"):
			near = append(near, path.Join(path.Dir(name), entry.Name))
		}
	}
	near = append(near, x.moved(name)...)
	for _, like := range likely(stem(name), stems) {
		near = append(near, path.Join(path.Dir(name), like+path.Ext(name)))
	}
	return first(near, maxAlternatives)
}

// moved returns the one path that differs from a missing one by a folder that was put in or renamed, if there is just one.
func (x *Index) moved(name string) []string {
	for dir := range repo.Upward(path.Dir(name)) {
		if !x.repo.IsDir(dir) {
			continue
		}
		rest := strings.TrimPrefix(name, repo.Join(dir, ""))
		found := x.repo.Glob(dir, "*/"+rest)
		if _, below, nested := strings.Cut(rest, "/"); nested && len(found) == 0 {
			found = x.repo.Glob(dir, "*/"+below)
		} else if dir != "." && len(found) == 0 {
			found = x.repo.Glob(path.Dir(dir), "*/"+rest)
		}
		if len(found) == 1 {
			return found
		}
		break
	}
	return nil
}

// in returns the call as it runs in each of folders in turn, as -C asks, and whether they exist.
func (c call) in(folders []shell.Word) (call, bool) {
	for _, folder := range folders {
		dir, found := c.locate(folder, MissingFolder)
		if !found {
			c.step()
			return c, false
		}
		c.dir = dir
	}
	return c, true
}

// chosen returns the manifest that an option such as -f names, else the runner's own by find.
func (c call) chosen(files []shell.Word, find func(program, dir string) *manifest) (*manifest, bool) {
	if len(files) == 0 {
		return find(c.words[0].Text, c.dir), true
	}
	file, found := c.locate(files[0], MissingFile)
	if !found || len(files) > 1 || !c.x.repo.IsFile(file) {
		c.step()
		return nil, false
	}
	return c.x.manifestAt(c.words[0].Text, c.dir, file), true
}

func changeFolder(c call) {
	if target := c.words[len(c.words)-1]; len(c.words) == 2 && target.Text != "-" {
		c.locate(target, MissingFolder)
	}
}

// folderOr returns the folder that name leads to from dir, or else dir.
func folderOr(dir, name string) string {
	if folder, inside := shell.Inside(dir, name); inside {
		return folder
	}
	return dir
}
