package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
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
		flags: flags{
			valued:   "--prefix -C -w --workspace --loglevel --registry",
			switches: "-s --silent --if-present --workspaces -ws --include-workspace-root -y --yes --no",
		},
		folder: "--prefix -C", filter: "-w --workspace", every: "--workspaces -ws --ws",
	},
	"pnpm": {
		flags: flags{
			valued:   "-C --dir --prefix -F --filter --filter-prod --reporter --workspace-concurrency --loglevel",
			switches: "-r --recursive -w --workspace-root -s --silent --parallel --stream --if-present --no-bail --sequential --aggregate-output",
		},
		builtins: sharedBuiltins + ` adduser approve-builds bugs c cat-file cat-index ci clean-install completion dedupe deploy deprecate dist-tag
			doctor edit env fetch find-hash get home ignored-builds import install-test it la licenses ll ln m multi patch patch-commit patch-remove
			peers ping pkg prefix profile prune rb recursive repo root runtime sbom self-update server set set-script setup show star stars store token un unstar`,
		folder: "-C --dir --prefix", filter: "-F --filter --filter-prod", every: "-r --recursive --parallel", bare: true,
	},
	"yarn": {
		flags: flags{valued: "--cwd", switches: "-s --silent -T --top-level -B"},
		builtins: sharedBuiltins + ` autoclean check constraints dedupe explain generate-lock-entry global import licenses node npm patch patch-commit
			plugin policies set stage tag unplug upgrade-interactive versions env`,
		folder: "--cwd", bare: true,
	},
	"bun": {
		flags: flags{
			valued:   "--cwd -F --filter --env-file -c --config -r --preload -e --eval -p --print",
			switches: "-b --bun --silent --watch --hot --if-present --workspaces --parallel",
		},
		builtins: sharedBuiltins + " a build ci completions discord feedback patch patch-commit pm repl test",
		folder:   "--cwd", filter: "-F --filter", every: "--workspaces", bare: true,
	},
}

func nodeRunner() runner {
	return runner{files: []string{"package.json"}, load: loadPackageScripts, programs: map[string]func(call){
		"npm": manageNode, "pnpm": manageNode, "yarn": manageNode, "bun": manageNode,
		"npx": execNode, "pnpx": execNode, "bunx": execNode, "nlx": execNode,
	}}
}

func manageNode(c call) {
	name := Runner(c.words[0].Text)
	manager := nodeManagers[name]
	args := manager.leading(c.words[1:])
	switch sub := args.subcommand(); {
	case sub == "" || args.has("-e --eval -p --print -v --version"):
		c.builtin()
	case text.Among(sub, "run run-script"):
		c.nodeScript(manager, args.then(manager.flags), name != "npm" && name != "pnpm")
	case text.Among(sub, "exec x dlx"):
		c.execInPackage(manager, args.then(flags{valued: manager.valued + " -p --package", switches: manager.switches}))
	case name == "yarn" && text.Among(sub, "workspace workspaces"):
		c.yarnWorkspaces(manager, args)
	case text.Among(sub, manager.builtins):
		// The package that "add" and its kin are to work on must exist too.
		c.selected(manager.parse(c.words[1:]).values(manager.filter))
		c.builtin()
	case text.Among(sub, "test t tst") && name != "yarn":
		args.operands[0].Text = "test"
		c.nodeScript(manager, args, false)
	case manager.bare || text.Among(sub, "start stop"):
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
	args, name, rest := manager.scriptCall(args)
	c, ok := c.in(args.values(manager.folder))
	if !ok {
		return
	}
	packages, certain := c.targets(manager, args)
	if manager.fansOut(args) {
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
	case len(packages) == 0 && !manager.fansOut(args):
		c.lacks(nil, "script", name)
	case name.Text == "env" || name.Text == "start" && len(packages) > 0 && c.x.repo.IsFile(repo.Join(packages[0].Dir, "server.js")):
		c.builtin()
	default:
		c.noneHas(packages, certain, name)
	}
}

// scriptCall parts the words of a call into the manager's own options, the script's name and the script's arguments.
func (manager nodeManager) scriptCall(args arguments) (own arguments, name shell.Word, rest []shell.Word) {
	name, rest = args.operands[0], forwarded(args.operands[1:])
	if !manager.bare {
		// npm keeps every option before "--" for itself.
		later := manager.parse(args.operands[1:])
		args.options, rest = slices.Concat(args.options, later.options), slices.Concat(later.operands, later.passed)
	} else if misplaced := manager.parse(rest); misplaced.has(manager.filter + " " + manager.folder) {
		name.Exact = false
	}
	name.Exact = name.Exact && !args.has("--if-present")
	return args, name, rest
}

// fansOut reports whether a call is for the members of a workspace.
func (manager nodeManager) fansOut(args arguments) bool {
	return args.has(manager.filter) || args.has(manager.every)
}

// targets returns the packages that a manager's options pick, and whether that is known for sure.
func (c call) targets(manager nodeManager, args arguments) ([]*NodePackage, bool) {
	if manager.fansOut(args) {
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
	for _, p := range packages {
		c.runEach(c.x.manifest("npm", p.Dir).matchingExpression(name[1:len(name)-1]), args)
	}
	return true
}
