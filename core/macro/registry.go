package macro

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/inventory"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// Registry is a list of macros by name, each winner before those that it shadows.
type Registry []*Macro

// Open returns the macros of the roots, and the hosts' own commands, which takes a walk of the repository.
func Open(s *snapshot.Snapshot, folders ...string) (Registry, error) {
	registry, err := Load(s, folders...)
	if err != nil {
		return nil, err
	}
	ours := map[string]bool{}
	for _, m := range registry {
		ours[m.Path] = true
	}
	for _, file := range s.Inventory().Of(inventory.Macro) {
		if file.Dialect != Liquid && !slices.ContainsFunc(file.Paths, func(name string) bool { return ours[name] }) {
			registry = append(registry, read(s.Repo, file.Path, file.Path, file.Dialect))
		}
	}
	return registry.sorted(), nil
}

// Load returns the macros of our own dialect, with no walk. The roots are the given folders,
// which are paths for the operating system and may lie anywhere, or else the configuration's.
func Load(s *snapshot.Snapshot, folders ...string) (Registry, error) {
	roots, err := findRoots(s, folders)
	if err != nil {
		return nil, err
	}
	var registry Registry
	seen, winners := map[string]bool{}, map[string]string{}
	for _, root := range roots {
		// Two roots may be one folder, through a link.
		target, err := root.repo.Resolve(root.dir)
		if refused, isRefused := errors.AsType[*repo.RefusedError](err); isRefused {
			return nil, refused
		} else if err != nil || seen[root.repo.Abs(target)] {
			continue
		}
		seen[root.repo.Abs(target)] = true
		for _, entry := range root.repo.List(root.dir) {
			name := repo.Join(root.dir, entry.Name)
			if !inventory.IsMacroName(entry.Name) || root.repo.IsDir(name) {
				continue
			}
			m := read(root.repo, name, path.Join(root.shown, entry.Name), Liquid)
			m.ShadowedBy = winners[m.Name]
			winners[m.Name] = cmp.Or(m.ShadowedBy, m.Path)
			registry = append(registry, m)
		}
	}
	return registry.sorted(), nil
}

// root is a folder of macros, and how to show its path.
type root struct {
	repo       *repo.Repo
	dir, shown string
}

func findRoots(s *snapshot.Snapshot, folders []string) ([]root, error) {
	var roots []root
	for _, folder := range folders {
		own, err := repo.Open(folder)
		if err != nil {
			return nil, err
		}
		if dir, inside := s.Repo.Rel(own.Root()); inside {
			roots = append(roots, root{s.Repo, dir, dir})
		} else {
			roots = append(roots, root{own, ".", filepath.ToSlash(folder)})
		}
	}
	if len(roots) > 0 {
		return roots, nil
	}
	cfg, err := s.Config()
	if err != nil {
		return nil, err
	}
	for _, dir := range cfg.MacroRoots {
		roots = append(roots, root{s.Repo, dir, dir})
	}
	return roots, nil
}

func read(r *repo.Repo, name, shown string, dialect inventory.Dialect) *Macro {
	source, err := r.Read(name)
	if err != nil {
		return unreadable(shown, dialect, err)
	}
	return FromSource(shown, dialect, source)
}

func (r Registry) sorted() Registry {
	slices.SortStableFunc(r, func(a, b *Macro) int { return strings.Compare(a.Name, b.Name) })
	return r
}

// Find returns the macro that has a name, or an error that names the nearest.
func (r Registry) Find(name string) (*Macro, error) {
	var names []string
	for _, m := range r {
		if m.Name == name {
			return m, nil
		}
		names = append(names, m.Name)
	}
	return nil, fmt.Errorf("there is no macro %q%s", name, text.DidYouMean(name, names, "; see skillbench list macros"))
}
