package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/tree"
)

// nodeManager is how one of npm, pnpm, yarn and bun reads its command line.
type nodeManager struct {
	flags
	// builtins are its own subcommands, which win over a script of the same name.
	builtins string
	// folder, filter and every are the options that say where to run.
	folder, filter, every string
	// bare is set where a script or a dependency's program needs no "run" before it.
	bare bool
}

const sharedBuiltins = ` add audit bin cache config create help i info init install link list login logout ls outdated owner pack publish
	rebuild remove rm search team uninstall unlink unpublish up update upgrade version view whoami why access`

var nodeManagers = map[Runner]nodeManager{
	"npm": {
		flags:  flags{"--prefix -C -w --workspace --loglevel --registry", "-s --silent --if-present --workspaces -ws --include-workspace-root -y --yes --no"},
		folder: "--prefix -C", filter: "-w --workspace", every: "--workspaces -ws --ws",
	},
	"pnpm": {
		flags: flags{"-C --dir --prefix -F --filter --filter-prod --reporter --workspace-concurrency --loglevel",
			"-r --recursive -w --workspace-root -s --silent --parallel --stream --if-present --no-bail --sequential --aggregate-output"},
		builtins: sharedBuiltins + ` adduser approve-builds bugs c cat-file cat-index ci clean-install completion dedupe deploy deprecate dist-tag
			doctor edit env fetch find-hash get home ignored-builds import install-test it la licenses ll ln m multi patch patch-commit patch-remove
			peers ping pkg prefix profile prune rb recursive repo root runtime sbom self-update server set set-script setup show star stars store token un unstar`,
		folder: "-C --dir --prefix", filter: "-F --filter --filter-prod", every: "-r --recursive", bare: true,
	},
	"yarn": {
		flags: flags{"--cwd", "-s --silent -T --top-level -B"},
		builtins: sharedBuiltins + ` autoclean check constraints dedupe explain generate-lock-entry global import licenses node npm patch patch-commit
			plugin policies set stage tag unplug upgrade-interactive versions env`,
		folder: "--cwd", bare: true,
	},
	"bun": {
		flags:    flags{"--cwd -F --filter --env-file -c --config -r --preload -e --eval -p --print", "-b --bun --silent --watch --hot --if-present --workspaces --parallel"},
		builtins: sharedBuiltins + " a build ci completions discord feedback patch patch-commit pm repl test",
		folder:   "--cwd", filter: "-F --filter", every: "--workspaces", bare: true,
	},
}

func nodeRunner() runner {
	return runner{files: []string{"package.json"}, load: loadPackageScripts, programs: map[string]func(call){
		"npm": manageNode, "pnpm": manageNode, "yarn": manageNode, "bun": manageNode, "lerna": lerna,
		"npx": execNode, "pnpx": execNode, "bunx": execNode,
	}}
}

// lifecycleScripts are run by the package manager itself.
const lifecycleScripts = "preinstall install postinstall prepare prepublish prepublishOnly prepack postpack publish postpublish preversion version postversion"

func loadPackageScripts(m *manifest) {
	manager := m.x.Node(m.dir).Manager
	scripts := m.document(m.file).Get("scripts").Members()
	for _, script := range scripts {
		if !script.Is(tree.String) {
			continue
		}
		name := script.Key
		m.add(&Task{
			Runner: manager, Name: name, Source: keyPlace(m.file, script), Summary: script.Value, Private: among(name, lifecycleScripts) || strings.HasPrefix(name, "/"),
			plan: func(args []string) []action {
				body := []action{{script: appended(script.Value, args)}}
				if script.Value == "wireit" {
					body = wireit(m, name, args)
				}
				if m.x.Node(m.dir).Berry {
					return body
				}
				return slices.Concat(m.needs("pre"+name), body, m.needs("post"+name))
			},
		}, scriptCommand(manager, name)...)
	}
	for _, task := range m.tasks {
		for _, hook := range m.needs("pre"+task.Name, "post"+task.Name) {
			hook.task.Private = true
		}
	}
}

// scriptCommand is the shortest way to run a script that no subcommand of the manager can shadow.
func scriptCommand(manager Runner, name string) []string {
	if manager == "npm" && among(name, "test start") ||
		among(string(manager), "pnpm yarn") && !among(name, nodeManagers[manager].builtins+" run exec dlx t clean workspace workspaces") {
		return []string{string(manager)}
	}
	return []string{string(manager), "run"}
}

func wireit(m *manifest, name string, args []string) []action {
	config := m.x.Document(m.file).Get("wireit", name)
	return append(m.needs(config.Get("dependencies").Strings()...), action{script: appended(config.Get("command").Text(), args)})
}

func manageNode(c call) {
	name := Runner(c.words[0].Text)
	manager := nodeManagers[name]
	args := manager.leading(c.words[1:])
	switch sub := args.subcommand(); {
	case sub == "" || args.has("-e --eval -p --print -v --version"):
		c.builtin()
	case among(sub, "run run-script"):
		c.nodeScript(manager, args.then(manager.flags), name != "npm" && name != "pnpm")
	case among(sub, "exec x dlx"):
		c.execInPackage(manager, args.then(flags{manager.valued + " -p --package", manager.switches}))
	case name == "yarn" && among(sub, "workspace workspaces"):
		c.yarnWorkspaces(manager, args)
	case among(sub, manager.builtins):
		c.builtin()
	case among(sub, "test t tst") && name != "yarn":
		args.operands[0].Text = "test"
		c.nodeScript(manager, args, false)
	case manager.bare || among(sub, "start stop"):
		c.nodeScript(manager, args, manager.bare)
	default:
		c.step()
	}
}

// nodeScript runs the script that is the first operand. With orProgram, a dependency's program will do too.
func (c call) nodeScript(manager nodeManager, args arguments, orProgram bool) {
	if len(args.operands) == 0 {
		c.builtin()
		return
	}
	name, rest := args.operands[0], forwarded(args.operands[1:])
	if !manager.bare {
		// npm keeps every option before "--" for itself.
		later := manager.parse(args.operands[1:])
		args.options, rest = slices.Concat(args.options, later.options), slices.Concat(later.operands, later.passed)
	} else if misplaced := manager.parse(rest); misplaced.has(manager.filter + " " + manager.folder) {
		name.Exact = false
	}
	c, ok := c.in(args.values(manager.folder))
	if !ok {
		return
	}
	if args.has("--if-present") {
		name.Exact = false
	}
	packages, certain := c.targets(manager, args)
	if args.has(manager.filter + " " + manager.every) {
		c = c.fanOut(packages, args)
	}
	switch {
	case c.runInEach(packages, name.Text, rest) || c.runMatching(packages, name.Text, rest):
	case c.words[0].Text == "bun" && (strings.Contains(name.Text, "/") || isScriptName(name.Text) || strings.HasSuffix(name.Text, "sx")):
		c.interpret(args)
	case c.words[0].Text == "yarn" && strings.Contains(name.Text, ":") && c.runInWorkspace(name.Text, rest):
	case orProgram && slices.ContainsFunc(packages, func(p *NodePackage) bool { return p.provides(c.words[0].Text, name.Text) }):
		c.dir = packages[0].Dir
		c.settled++
		c.launch(args.operands)
	case len(packages) == 0 && !args.has(manager.filter+" "+manager.every):
		c.lacks(nil, "script", name)
	case name.Text == "env" || name.Text == "start" && len(packages) > 0 && c.x.repo.IsFile(repo.Join(packages[0].Dir, "server.js")):
		c.builtin()
	default:
		c.noneHas(packages, certain, name)
	}
}

// provides reports whether "manager name" may run something other than a script.
func (p *NodePackage) provides(manager, name string) bool {
	if manager == "bun" {
		if _, found := p.x.repo.First(p.Dir, name+".ts", name+".js", name+".tsx", name+"/index.ts"); found {
			return true
		}
	}
	// A Yarn plugin may add subcommands, and pnpm has a "clean" for packages with no such script.
	plugins := p.x.Document(repo.Join(p.Root, ".yarnrc.yml")).Get("plugins").Items()
	return p.mayProvide(name) || among(name, "node npm npx") || manager == "pnpm" && name == "clean" && !slices.Contains([]string{"7", "8", "9", "10"}, strings.Split(p.ManagerVersion, ".")[0]) ||
		manager == "yarn" && slices.ContainsFunc(plugins, func(plugin *tree.Node) bool { return strings.Contains(plugin.Get("path").Text()+plugin.Text(), name) })
}

// targets returns the packages that a manager's options pick, and whether that is known for sure.
func (c call) targets(manager nodeManager, args arguments) ([]*NodePackage, bool) {
	if args.has(manager.filter + " " + manager.every) {
		packages, certain := c.selected(args.values(manager.filter))
		if here := c.x.Node(c.dir); len(packages) == 0 && !args.has(manager.filter) && here != nil {
			return []*NodePackage{here}, false
		}
		return packages, certain
	}
	dir := c.dir
	if manager.bare && args.has("-w --workspace-root -T --top-level") {
		_, dir = c.x.workspaceAround(dir)
	}
	if m := c.x.nearest("npm", dir); m != nil {
		return []*NodePackage{c.x.Node(m.dir)}, true
	}
	return nil, false
}

// runMatching is pnpm's /regular expression/ in place of a name.
func (c call) runMatching(packages []*NodePackage, name string, args []shell.Word) bool {
	if len(name) < 3 || name[0] != '/' || name[len(name)-1] != '/' {
		return false
	}
	c.unsure = true
	for _, p := range packages {
		c.runLike(c.x.manifest("npm", p.Dir), name[1:len(name)-1], args)
	}
	return true
}

// runInWorkspace is Yarn's rule that a script with a colon in its name can be run from anywhere in the workspace.
func (c call) runInWorkspace(name string, args []shell.Word) bool {
	w, _ := c.x.workspaceAround(c.dir)
	return len(w.packages) > 0 && w.packages[0].Berry && c.runInEach(w.packages, name, args)
}

func (c call) yarnWorkspaces(manager nodeManager, args arguments) {
	manager.filter, manager.every = "workspace", "workspaces"
	inner := args.then(manager.flags)
	switch {
	case len(inner.operands) < 2:
		c.builtin()
		return
	case args.subcommand() == "workspace":
		inner.options = append(inner.options, option{"workspace", inner.operands[0]})
		inner = inner.then(manager.flags)
	case among(inner.subcommand(), "foreach run"):
		inner.options = append(inner.options, option{name: "workspaces"})
		inner = inner.then(flags{"--from --include --exclude -j --jobs", "-A --all -p --parallel -t --topological --topological-dev -R -v -i -pt -Apt -Ap"})
	default:
		c.builtin()
		return
	}
	switch sub := inner.subcommand(); {
	case sub == "run":
		c.nodeScript(manager, inner.then(manager.flags), true)
	case sub == "exec":
		c.execInPackage(manager, inner.then(manager.flags))
	case among(sub, manager.builtins):
		c.selected(inner.values(manager.filter))
		c.builtin()
	default:
		c.nodeScript(manager, inner, true)
	}
}

func (c call) execInPackage(manager nodeManager, args arguments) {
	c, ok := c.in(args.values(manager.folder))
	if !ok {
		return
	}
	if args.has(manager.filter) {
		packages, _ := c.selected(args.values(manager.filter))
		c.lost = len(packages) != 1
		if len(packages) > 0 {
			c.dir = packages[0].Dir
		}
	}
	c.lost = c.lost || args.has(manager.every)
	c.launchPackage(args.operands)
}

func execNode(c call) {
	args := flags{"-p --package -w --workspace --prefix", "-y --yes --no --no-install --bun -q --quiet"}.leading(c.words[1:])
	c.lost = args.has("-w --workspace --prefix")
	c.launchPackage(args.operands)
}

// launchPackage starts a program that may be named by its package, as in @biomejs/biome@2.
func (c call) launchPackage(words []shell.Word) {
	if len(words) > 0 && !strings.HasPrefix(words[0].Text, ".") {
		name := words[0].Text
		if scope, rest, scoped := strings.Cut(name, "/"); scoped && strings.HasPrefix(scope, "@") {
			if name = rest; strings.HasPrefix(rest, "cli") {
				name = scope[1:]
			}
		}
		name, _, _ = strings.Cut(name, "@")
		if name != words[0].Text {
			words = slices.Concat(literal(name), words[1:])
		}
	}
	c.launch(words)
}

func lerna(c call) {
	args := flags{"--scope --ignore --concurrency", "--parallel --stream --no-bail"}.parse(c.words[1:])
	packages, _ := c.selected(nil)
	c = c.fanOut(packages, args)
	if args.subcommand() != "run" || len(args.operands) < 2 || !c.runInEach(packages, args.operands[1].Text, args.passed) {
		c.step()
	}
}
