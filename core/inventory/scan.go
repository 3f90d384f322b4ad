package inventory

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/repo"
)

// maxLinkDepth is how many symlinked folders one path may cross.
const maxLinkDepth = 3

// Scan walks the whole repository. It leaves out what git or the configuration
// ignores, vendored trees and test fixtures.
func Scan(r *repo.Repo, cfg *config.Config) *Inventory { return ScanNamed(r, cfg, ".") }

// ScanNamed walks only the named files and folders. A name counts even if Scan would leave it out,
// unless the configuration ignores it.
func ScanNamed(r *repo.Repo, cfg *config.Config, names ...string) *Inventory {
	s := &scan{repo: r, config: cfg, byTarget: map[string]*File{}}
	s.inGit = r.InGit()
	for _, name := range names {
		switch target, err := r.Resolve(name); {
		case cfg.Ignores(name):
		case err == nil && r.IsDir(name):
			s.walk(name, target, 0)
		case err != nil && s.isAgentFolder(name):
			s.refuse(err)
		default:
			s.add(name, cmp.Or(target, name), ".")
		}
	}
	s.markInstalled()
	slices.SortFunc(s.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	slices.SortFunc(s.Refused, func(a, b *repo.RefusedError) int { return strings.Compare(a.Path, b.Path) })
	s.Refused = slices.CompactFunc(s.Refused, func(a, b *repo.RefusedError) bool { return a.Path == b.Path })
	return &Inventory{Files: s.Files, Refused: s.Refused}
}

type scan struct {
	Inventory
	repo     *repo.Repo
	config   *config.Config
	inGit    bool
	byTarget map[string]*File
}

// walk adds the files under target, a real folder that is seen as dir.
func (s *scan) walk(dir, target string, depth int) {
	below := func(name string) string {
		if name == target {
			return "."
		}
		return strings.TrimPrefix(name, repo.Join(target, ""))
	}
	seenAs := func(name string) string {
		if dir == target {
			return name
		}
		return path.Join(dir, below(name))
	}
	names, errs := s.repo.Walk(target, repo.Filter{
		Enter: func(folder string) bool { return !s.config.Ignores(folder) && !s.isForeign(folder) },
		Keep: func(folder string, entry repo.Entry) bool {
			kind, _ := s.roles(seenAs(folder), entry.Name)
			return kind != 0 || entry.IsSymlink()
		},
	})
	for _, err := range errs {
		s.refuse(err)
	}
	for _, name := range names {
		seen, from := seenAs(name), below(path.Dir(name))
		switch resolved, err := s.repo.Resolve(name); {
		case s.config.Ignores(name) || s.config.Ignores(seen):
		case err != nil && s.awaitsInstall(name):
		case err != nil && s.isAgentFolder(seen) && !isFixture(from, Macro):
			s.refuse(err)
		case err != nil:
			s.add(seen, name, from)
		case resolved == name || !s.repo.IsDir(resolved):
			s.add(seen, resolved, from)
		case depth < maxLinkDepth && s.isAgentFolder(seen) && !isFixture(from, Macro):
			s.follow(seen, resolved, depth)
		}
	}
}

// awaitsInstall reports whether a link leads to a path that is not there yet, and that git ignores or a package manager fills.
func (s *scan) awaitsInstall(link string) bool {
	target, err := os.Readlink(s.repo.Abs(link))
	if err != nil || filepath.IsAbs(target) {
		return false
	}
	target = path.Join(path.Dir(link), filepath.ToSlash(target))
	_, there := s.repo.Lookup(target)
	inPackage := under(target, "node_modules") || under(target, "site-packages")
	return !there && filepath.IsLocal(target) && (inPackage || s.repo.Ignored(target, true))
}

// follow walks a symlinked folder. Of one that leads to a folder above itself, only its own skill is new.
func (s *scan) follow(link, target string, depth int) {
	if !repo.Within(target, link) {
		s.walk(link, target, depth+1)
	} else if resolved, err := s.repo.Resolve(repo.Join(target, SkillFile)); err == nil {
		s.add(repo.Join(link, SkillFile), resolved, ".")
	}
}

// hostFolders are those in which a host looks for skills and macros.
var hostFolders = []string{".agents", ".claude", ".codex", ".cursor", ".gemini", ".github", ".opencode"}

// isAgentFolder reports whether a host would follow a link of this name to find skills or macros.
func (s *scan) isAgentFolder(name string) bool {
	base, parent := path.Base(name), path.Base(path.Dir(name))
	return slices.Contains(hostFolders, base) || base == "skills" || parent == "skills" && path.Ext(base) != ".md" ||
		slices.Contains(hostFolders, parent) && (base == "commands" || base == "templates") ||
		slices.Contains(s.config.MacroRoots, name)
}

// add records that the file at target is seen as name, in the folder from as counted from the start of the walk.
func (s *scan) add(name, target, from string) {
	kind, dialect := s.roles(path.Dir(name), path.Base(name))
	if kind == 0 || isFixture(from, kind) {
		return
	}
	file := s.byTarget[target]
	if file == nil {
		file = &File{}
		s.byTarget[target], s.Files = file, append(s.Files, file)
	}
	file.Kind |= kind
	switch {
	case slices.Contains(file.Paths, name):
	case name == target:
		file.Paths, file.Dialect = slices.Insert(file.Paths, 0, name), cmp.Or(dialect, file.Dialect)
	default:
		file.Paths, file.Dialect = append(file.Paths, name), cmp.Or(file.Dialect, dialect)
	}
	file.Path = file.Paths[0]
}

func (s *scan) refuse(err error) {
	if refused, ok := errors.AsType[*repo.RefusedError](err); ok {
		s.Refused = append(s.Refused, refused)
	}
}
