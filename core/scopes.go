package core

import (
	"path"
	"slices"

	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/snapshot"
)

// Scope is a folder that has, or could have, an AGENTS.md of its own.
type Scope struct {
	Dir     string
	HasFile bool
}

// Scopes returns the root, the working folder, each package and each folder with an AGENTS.md, in order.
// It walks the tree.
func Scopes(s *snapshot.Snapshot) []Scope {
	dirs := append([]string{s.Dir}, s.Tasks().Packages()...)
	for _, file := range s.Inventory().Of(inventory.Scope) {
		for _, name := range file.Paths {
			dirs = append(dirs, path.Dir(name))
		}
	}
	slices.Sort(dirs)
	dirs = slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return dir == "." })

	var scopes []Scope
	for _, dir := range append([]string{"."}, dirs...) {
		_, exists := contract.Locate(s.Repo, dir)
		scopes = append(scopes, Scope{dir, exists})
	}
	return scopes
}
