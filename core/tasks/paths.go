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
			return Dead{Kind: kind, Message: fmt.Sprintf("there is no %s %s", noun, name), Alternatives: c.renamed(word.Text, name)}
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
		if among(base, builtFolders) || slices.ContainsFunc(c.earlier, func(word string) bool { return strings.Contains(word, base) }) {
			return true
		}
	}
	// A template stands beside the file that is made from it.
	return slices.ContainsFunc(c.x.repo.List(path.Dir(name)), func(entry repo.Entry) bool {
		suffix, found := strings.CutPrefix(entry.Name, path.Base(name)+".")
		return found && among(suffix, "in example sample template tmpl dist")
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
func (c call) renamed(written, name string) []string {
	respell := func(actual string) string {
		relative := shell.Relative(c.dir, shell.Absolute(actual))
		if !strings.HasPrefix(written, "./") && strings.Count(relative, "/") > min(strings.Count(written, "/"), 1) {
			relative = strings.TrimPrefix(relative, "./")
		}
		return relative
	}
	if actual, found := c.x.repo.Spelling(name); found {
		return []string{respell(actual)}
	}
	stem := func(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }
	var stems, paths, alternatives []string
	for _, entry := range c.x.repo.List(path.Dir(name)) {
		if sibling := repo.Join(path.Dir(name), entry.Name); path.Ext(sibling) == path.Ext(name) {
			stems, paths = append(stems, stem(sibling)), append(paths, sibling)
		} else if stem(sibling) == stem(name) && isScriptName(sibling) {
			alternatives = append(alternatives, respell(sibling))
		}
	}
	for folder := range strings.FieldsSeq(scriptFolders) {
		if moved := path.Join(c.dir, folder, path.Base(name)); c.x.repo.IsFile(moved) {
			alternatives = append(alternatives, respell(moved))
		}
	}
	for _, near := range likely(stem(name), stems) {
		alternatives = append(alternatives, respell(paths[slices.Index(stems, near)]))
	}
	return alternatives[:min(len(alternatives), maxAlternatives)]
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
