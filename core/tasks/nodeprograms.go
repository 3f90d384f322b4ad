package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// programPackages maps programs to the packages that install them, where the names have no word in common.
const programPackages = `tsc=typescript tsserver=typescript tsgo=@typescript/native-preview ng=@angular/cli nest=@nestjs/cli sb=storybook
	run-s=npm-run-all run-p=npm-run-all run-s=npm-run-all2 run-p=npm-run-all2 attw=@arethetypeswrong/cli depcruise=dependency-cruiser
	gql-gen=@graphql-codegen/cli cz=commitizen sls=serverless nuxi=nuxt vp=vite-plus svelte-kit=@sveltejs/kit lhci=@lhci/cli rw=@redwoodjs/core
	wdio=webdriverio ladle=@ladle/react tsp=@typespec/compiler asc=assemblyscript ember=ember-cli rescript=bs-platform sf=@salesforce/cli
	test-storybook=@storybook/test-runner nr=@antfu/ni tsr=@tanstack/router-cli`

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
			if word, _, _ := strings.Cut(script.Value, " "); word == program {
				return true
			}
		}
	}
	return false
}

// commonTasks are usual names of tasks. A package may have one in its name, and yet installs no such program.
const commonTasks = `test tests lint format fmt build dev check types type typecheck start clean docs doc watch serve run fix
	core cli e2e unit coverage generate`

// extendsAnother matches a package that some other program loads, such as eslint-plugin-storybook.
var extendsAnother = text.Pattern(`-(?:plugin|config|preset)-|-loader$`)

// namesProgram reports whether a program's name could be taken from a dependency's.
func namesProgram(dependency, program string) bool {
	scope, name, scoped := strings.Cut(strings.TrimPrefix(dependency, "@"), "/")
	if !scoped {
		scope, name = "", scope
	}
	switch {
	case dependency == program || text.Among(program+"="+dependency, programPackages):
		return true
	case scope == "types" || text.Among(program, commonTasks) || extendsAnother().MatchString(name):
		return false
	}
	lead, _, _ := strings.Cut(program, "-")
	return name == program || sharesStart(scope, program) || !text.Among(lead, commonTasks) && (name == lead || sharesStart(name, program)) ||
		slices.Contains(strings.Split(name, "-"), program) || program == initials(dependency)
}

// sharesStart reports whether one name starts with the other, as tailwindcss does with tailwind, by more than chance.
func sharesStart(a, b string) bool {
	return min(len(a), len(b)) >= 3 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// initials is wtr for @web/test-runner.
func initials(dependency string) string {
	var letters []byte
	for _, word := range strings.FieldsFunc(dependency, func(r rune) bool { return r == '@' || r == '/' || r == '-' }) {
		letters = append(letters, word[0])
	}
	return string(letters)
}

func (p *NodePackage) workspaceProvides(dependency, program string) bool {
	member := p.x.workspace(p.Root).byName[dependency]
	return member != nil && member.Manifest.Get("bin", program) != nil
}

// provides reports whether "manager name" may run something other than a script.
func (p *NodePackage) provides(manager, name string) bool {
	return p.mayProvide(name) || p.locksProgram(name) || text.Among(name, "node npm npx") || p.managerProvides(manager, name)
}

func (p *NodePackage) managerProvides(manager, name string) bool {
	switch manager {
	case "bun":
		_, found := p.x.repo.First(p.Dir, name+".ts", name+".js", name+".tsx", name+"/index.ts")
		return found
	case "pnpm":
		// Later versions have a "clean" for packages with no such script.
		major, _, _ := strings.Cut(p.ManagerVersion, ".")
		return name == "clean" && !text.Among(major, "7 8 9 10")
	}
	plugins := p.x.Document(repo.Join(p.Root, ".yarnrc.yml")).Get("plugins").Items()
	return slices.ContainsFunc(plugins, func(plugin *tree.Node) bool { return strings.Contains(plugin.Get("path").Text()+plugin.Text(), name) })
}

var (
	// lockedPrograms matches a package's programs, after "bin", in the lockfile of Yarn 2 or of Bun.
	lockedPrograms = text.Pattern(`bin(?::\n(?:    .*\n)+|": \{[^}]*)`)
	lockedName     = text.Pattern(`[ "]([\w-]+)"?: `)
)

// locksProgram reports whether the lockfile lists a program of some package.
func (p *NodePackage) locksProgram(name string) bool {
	if p.Lockfile == "" || p.Manager == "pnpm" || text.Among(name, commonTasks) {
		return false
	}
	return cached(p.x, cacheKey{kind: "locked programs", path: p.Lockfile}, func() map[string]bool {
		programs := map[string]bool{}
		for _, list := range lockedPrograms().FindAllString(p.x.Text(p.Lockfile), -1) {
			for _, entry := range lockedName().FindAllStringSubmatch(list, -1) {
				programs[entry[1]] = true
			}
		}
		return programs
	})[name]
}
