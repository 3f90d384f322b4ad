package tasks

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// NodePackage is a folder with a package.json.
type NodePackage struct {
	Dir, File, Name string
	// Manifest is nil where the file is broken.
	Manifest *tree.Node
	// Manager is npm, pnpm, yarn or bun. ManagerSource is what says so, if anything does.
	Manager        Runner
	ManagerVersion string
	ManagerSource  text.Place
	// Lockfile is the manager's own, or empty.
	Lockfile string
	// Berry marks Yarn 2 and later.
	Berry bool
	// Root is the folder of the workspace that the package belongs to, or else Dir.
	Root string

	x *Index
}

var nodeLockfiles = []struct {
	name    string
	manager Runner
}{
	{"pnpm-lock.yaml", "pnpm"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"}, {"yarn.lock", "yarn"},
	{"package-lock.json", "npm"}, {"npm-shrinkwrap.json", "npm"},
}

const dependencyKeys = "dependencies devDependencies optionalDependencies peerDependencies"

// Node returns the package in dir, or nil.
func (x *Index) Node(dir string) *NodePackage {
	return cached(x, cacheKey{kind: "node", path: dir}, func() *NodePackage {
		file := repo.Join(dir, "package.json")
		if _, found := x.repo.Lookup(file); !found {
			return nil
		}
		manifest := x.Document(file)
		p := &NodePackage{Dir: dir, File: file, Name: manifest.Get("name").Text(), Manifest: manifest, Root: dir, x: x}
		for above := range repo.Upward(dir) {
			if patterns := x.workspacePatterns(above); len(patterns) > 0 && (above == dir || inWorkspace(above, patterns, dir)) {
				p.Root = above
				break
			}
		}
		p.findManager()
		return p
	})
}

// findManager trusts a declaration, then a lockfile, in the nearest folder that has either.
func (p *NodePackage) findManager() {
	for dir := range repo.Upward(p.Dir) {
		file := repo.Join(dir, "package.json")
		manifest := p.x.Document(file)
		for _, declared := range []*tree.Node{manifest.Get("packageManager"), manifest.Get("devEngines", "packageManager", "name")} {
			if name, version, _ := strings.Cut(strings.TrimPrefix(declared.Text(), "^"), "@"); p.Manager == "" && text.Among(name, "npm pnpm yarn bun") {
				p.Manager, p.ManagerSource = Runner(name), keyPlace(file, declared)
				p.ManagerVersion, _, _ = strings.Cut(version, "+")
			}
		}
		usual := cmp.Or(p.Manager, p.x.usualManager(dir))
		for _, lock := range nodeLockfiles {
			if name := repo.Join(dir, lock.name); p.Lockfile == "" && usual == lock.manager && p.x.repo.IsFile(name) {
				if p.Lockfile = name; p.Manager == "" {
					p.Manager, p.ManagerSource = lock.manager, text.Place{File: name, Line: 1}
				}
			}
		}
		for _, sign := range []struct{ file, manager string }{{"pnpm-workspace.yaml", "pnpm"}, {".yarnrc.yml", "yarn"}, {"bunfig.toml", "bun"}} {
			if name := repo.Join(dir, sign.file); p.Manager == "" && p.x.repo.IsFile(name) {
				p.Manager, p.ManagerSource = Runner(sign.manager), text.Place{File: name, Line: 1}
			}
		}
		if p.Manager != "" && repo.Within(dir, p.Root) {
			p.Berry = p.Manager == "yarn" && p.isBerry(dir)
			return
		}
	}
	p.Manager = "npm"
}

// usualManager is the one whose lockfile is in dir. Of several, it is the one that the scripts and guides call on most.
func (x *Index) usualManager(dir string) Runner {
	var locked []Runner
	for _, lock := range nodeLockfiles {
		if x.repo.IsFile(repo.Join(dir, lock.name)) {
			locked = append(locked, lock.manager)
		}
	}
	if len(locked) < 2 {
		return cmp.Or(locked...)
	}
	calls := map[Runner]int{}
	for _, name := range []string{"package.json", "AGENTS.md", "CLAUDE.md", "CONTRIBUTING.md"} {
		for _, call := range managerCall().FindAllStringSubmatch(x.Text(repo.Join(dir, name)), 200) {
			calls[Runner(call[1])]++
		}
	}
	return slices.MaxFunc(locked, func(a, b Runner) int { return cmp.Compare(calls[a], calls[b]) })
}

var managerCall = text.Pattern(`\b(npm|pnpm|yarn|bun) (?:run|test|lint|build|dev)\b`)

func (p *NodePackage) isBerry(dir string) bool {
	if p.ManagerVersion != "" {
		return !strings.HasPrefix(p.ManagerVersion, "1.")
	}
	head, _ := p.x.repo.Head(p.Lockfile, 512)
	return bytes.Contains(head, []byte("__metadata:")) || p.x.repo.IsFile(repo.Join(dir, ".yarnrc.yml"))
}

// Dependency returns where the package, or its workspace's root, declares a dependency.
func (p *NodePackage) Dependency(name string) (text.Place, bool) {
	for _, dir := range []string{p.Dir, p.Root} {
		file := repo.Join(dir, "package.json")
		for key := range strings.FieldsSeq(dependencyKeys) {
			if declared := p.x.Document(file).Get(key, name); declared != nil {
				return keyPlace(file, declared), true
			}
		}
	}
	return text.Place{}, false
}

// Exec returns the line that runs command, whose program belongs to a dependency.
func (p *NodePackage) Exec(command string) string {
	return map[Runner]string{"npm": "npx ", "pnpm": "pnpm exec ", "yarn": "yarn ", "bun": "bunx "}[p.Manager] + command
}

// Members returns the packages of the workspace whose root this is, in order.
func (p *NodePackage) Members() []string {
	return cached(p.x, cacheKey{kind: "members", path: p.Dir}, func() []string {
		return p.x.members(p.Dir, p.x.workspacePatterns(p.Dir), "package.json")
	})
}
