package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/tree"
)

// CargoProject is a folder with a Cargo.toml.
type CargoProject struct {
	Dir, File string
	// Manifest is nil where the file is broken.
	Manifest                                  *tree.Node
	IsPackage, IsWorkspace, HasDefaultMembers bool

	x *Index
}

// Cargo returns the project in dir, or nil.
func (x *Index) Cargo(dir string) *CargoProject {
	file := repo.Join(dir, "Cargo.toml")
	if !x.repo.IsFile(file) {
		return nil
	}
	manifest := x.Document(file)
	return &CargoProject{
		Dir: dir, File: file, Manifest: manifest, x: x, IsPackage: manifest.Get("package") != nil,
		IsWorkspace: manifest.Get("workspace") != nil, HasDefaultMembers: manifest.Get("workspace", "default-members") != nil,
	}
}

// Members returns the folders that the workspace lists, in order.
func (p *CargoProject) Members() []string {
	return cached(p.x, cacheKey{kind: "crates", path: p.Dir}, func() []string {
		patterns := p.Manifest.Get("workspace", "members").Strings()
		for _, excluded := range p.Manifest.Get("workspace", "exclude").Strings() {
			patterns = append(patterns, "!"+excluded)
		}
		return p.x.members(p.Dir, patterns, "Cargo.toml")
	})
}

// crates returns the folder of each package, by name, in the workspace around dir. It is nil where some are hidden.
func (x *Index) crates(dir string) map[string]string {
	var nearest, root *CargoProject
	for current := range repo.Upward(dir) {
		if p := x.Cargo(current); p != nil && (root == nil || p.IsWorkspace && !root.IsWorkspace) {
			nearest, root = cmp.Or(nearest, p), p
		}
	}
	// A package that the workspace does not list is left out of it, or is a member only as some other's dependency.
	if root == nil || nearest != root && !slices.Contains(root.Members(), nearest.Dir) {
		return nil
	}
	return cached(x, cacheKey{kind: "crate names", path: root.Dir}, func() map[string]string {
		folders := map[string]string{}
		for _, member := range append([]string{root.Dir}, root.Members()...) {
			manifest := x.Document(repo.Join(member, "Cargo.toml"))
			if manifest == nil {
				return nil
			}
			// A package can be picked by name if it is only a dependency, and a dependency by path is a member.
			for table := range strings.FieldsSeq("workspace.dependencies dependencies dev-dependencies build-dependencies") {
				for _, dependency := range manifest.Get(strings.Split(table, ".")...).Members() {
					if _, listed := folders[dependency.Key]; !listed {
						folders[dependency.Key] = ""
					}
				}
			}
			folders[manifest.Get("package", "name").Text()] = member
		}
		return folders
	})
}

// locks reports whether the nearest Cargo.lock has a package, which may be any dependency.
func (x *Index) locks(dir, name string) bool {
	for current := range repo.Upward(dir) {
		if source, err := x.text(repo.Join(current, "Cargo.lock")); err == nil {
			return strings.Contains(source, "name = \""+name+"\"\n")
		}
	}
	return false
}

// cargoTargets lists the targets of one kind that packages declare or keep in the kind's folder.
func (x *Index) cargoTargets(packages []string, kind, folder string) []string {
	var names []string
	for _, dir := range packages {
		manifest := x.Document(repo.Join(dir, "Cargo.toml"))
		for _, target := range manifest.Get(kind).Items() {
			names = append(names, target.Get("name").Text())
		}
		for _, entry := range x.repo.List(path.Join(dir, folder)) {
			names = append(names, strings.TrimSuffix(entry.Name, ".rs"))
		}
		if kind == "bin" {
			names = append(names, manifest.Get("package", "name").Text())
		}
	}
	slices.Sort(names)
	return names
}
