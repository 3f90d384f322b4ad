package tasks

import (
	"skillbench/core/shell"
	"skillbench/core/text"
)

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
	case text.Among(inner.subcommand(), "foreach run"):
		inner.options = append(inner.options, option{name: "workspaces"})
		inner = inner.then(flags{
			valued:   "--from --include --exclude -j --jobs",
			switches: "-A --all -p --parallel -t --topological --topological-dev -R -v -i -pt -Apt -Ap",
		})
	default:
		c.builtin()
		return
	}
	switch sub := inner.subcommand(); {
	case sub == "run":
		c.nodeScript(manager, inner.then(manager.flags), true)
	case sub == "exec":
		c.execInPackage(manager, inner.then(manager.flags))
	case text.Among(sub, manager.builtins):
		c.selected(inner.values(manager.filter))
		c.builtin()
	default:
		c.nodeScript(manager, inner, true)
	}
}
