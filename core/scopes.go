package core

import (
	"path"
	"slices"

	"skillbench/core/contract"
	"skillbench/core/repo"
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
	files, _ := s.Repo.Walk(".", repo.Filter{Keep: func(_ string, entry repo.Entry) bool { return entry.Name == contract.FileName }})
	dirs := append([]string{s.Dir}, s.Tasks().Packages()...)
	for _, file := range files {
		dirs = append(dirs, path.Dir(file))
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
