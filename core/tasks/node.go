package tasks

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// NodePackage is a folder with a package.json.
type NodePackage struct {
	Dir, File string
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
	file := repo.Join(dir, "package.json")
	if _, found := x.repo.Lookup(file); !found {
		return nil
	}
	return cached(x, cacheKey{kind: "node", path: dir}, func() *NodePackage {
		p := &NodePackage{Dir: dir, File: file, Manifest: x.Document(file), Root: dir, x: x}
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
			if name, version, _ := strings.Cut(strings.TrimPrefix(declared.Text(), "^"), "@"); p.Manager == "" && among(name, "npm pnpm yarn bun") {
				p.Manager, p.ManagerSource = Runner(name), keyPlace(file, declared)
				p.ManagerVersion, _, _ = strings.Cut(version, "+")
			}
		}
		for _, lock := range nodeLockfiles {
			if name := repo.Join(dir, lock.name); p.Lockfile == "" && (p.Manager == "" || p.Manager == lock.manager) && p.x.repo.IsFile(name) {
				if p.Lockfile = name; p.Manager == "" {
					p.Manager, p.ManagerSource = lock.manager, text.Place{File: name, Line: 1}
				}
			}
		}
		for _, sign := range [][2]string{{"pnpm-workspace.yaml", "pnpm"}, {".yarnrc.yml", "yarn"}, {"bunfig.toml", "bun"}} {
			if name := repo.Join(dir, sign[0]); p.Manager == "" && p.x.repo.IsFile(name) {
				p.Manager, p.ManagerSource = Runner(sign[1]), text.Place{File: name, Line: 1}
			}
		}
		if p.Manager != "" && repo.Within(dir, p.Root) {
			p.Berry = p.Manager == "yarn" && p.isBerry(dir)
			return
		}
	}
	p.Manager = "npm"
}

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

func (x *Index) workspacePatterns(dir string) []string {
	workspaces := x.Document(repo.Join(dir, "package.json")).Get("workspaces")
	return slices.Concat(
		x.Document(repo.Join(dir, "pnpm-workspace.yaml")).Get("packages").Strings(),
		workspaces.Strings(), workspaces.Get("packages").Strings(),
		x.Document(repo.Join(dir, "lerna.json")).Get("packages").Strings())
}

// programPackages maps programs to the packages that install them, where the names have no word in common.
const programPackages = `tsc=typescript tsserver=typescript tsgo=@typescript/native-preview ng=@angular/cli nest=@nestjs/cli sb=storybook
	run-s=npm-run-all run-p=npm-run-all run-s=npm-run-all2 run-p=npm-run-all2 attw=@arethetypeswrong/cli depcruise=dependency-cruiser
	ncu=npm-check-updates cz=commitizen sls=serverless nuxi=nuxt vp=vite-plus svelte-kit=@sveltejs/kit lhci=@lhci/cli rw=@redwoodjs/core
	wdio=webdriverio ladle=@ladle/react tsp=@typespec/compiler asc=assemblyscript ember=ember-cli rescript=bs-platform sf=@salesforce/cli`

// mayProvide reports whether a program could come from one of the declared dependencies.
func (p *NodePackage) mayProvide(program string) bool {
	if strings.Contains(program, ":") {
		return false
	}
	for dir := range repo.Upward(p.Dir) {
		manifest := p.x.Document(repo.Join(dir, "package.json"))
		if _, installed := p.x.repo.Lookup(path.Join(dir, "node_modules/.bin", program)); installed || manifest.Get("bin", program) != nil ||
			manifest.Get("bin").Is(tree.String) && path.Base(manifest.Get("name").Text()) == program {
			return true
		}
		for key := range strings.FieldsSeq(dependencyKeys) {
			for _, dependency := range manifest.Get(key).Members() {
				if namesProgram(dependency.Key, program) || p.workspaceProvides(dependency.Key, program) {
					return true
				}
			}
		}
		// A script that starts with the word shows that it is a program.
		for _, script := range manifest.Get("scripts").Members() {
			if first, _, _ := strings.Cut(script.Value, " "); first == program {
				return true
			}
		}
	}
	return false
}

// commonTasks are names of scripts that are also words in the names of packages, which install no such program.
const commonTasks = "test tests lint format build dev check types type typecheck start clean docs watch serve run fix core cli e2e unit coverage generate"

func namesProgram(dependency, program string) bool {
	scope, name, scoped := strings.Cut(strings.TrimPrefix(dependency, "@"), "/")
	if !scoped {
		name = scope
	}
	switch {
	case dependency == program || among(program+"="+dependency, programPackages):
		return true
	case scope == "types" || among(program, commonTasks):
		return false
	}
	lead, _, _ := strings.Cut(program, "-")
	return name == program || scoped && (strings.HasPrefix(scope, program) || strings.HasPrefix(program, scope)) ||
		slices.Contains(strings.Split(name, "-"), program) || strings.HasPrefix(name, program+"-") ||
		name == lead && !among(lead, commonTasks)
}

func (p *NodePackage) workspaceProvides(dependency, program string) bool {
	member := p.x.workspace(p.Root).byName[dependency]
	return member != nil && member.Manifest.Get("bin", program) != nil
}
