package detect

import (
	"slices"
	"strings"

	"skillbench/core/tasks"
	"skillbench/core/text"
)

// lifecycleScripts are run by a package manager itself.
const lifecycleScripts = "prepare prepublish prepublishOnly prepack postpack preinstall install postinstall preversion version postversion " +
	"pre-install-cmd post-install-cmd pre-update-cmd post-update-cmd post-autoload-dump"

// offerable returns the tasks that a person could run as they are.
func offerable(all []*tasks.Task) []*tasks.Task {
	scripts := map[string]bool{}
	for _, task := range filter(all, hasLifecycle) {
		scripts[task.Name] = true
	}
	return filter(all, func(task *tasks.Task) bool {
		switch {
		case task.Private || task.NeedsArgument || strings.HasPrefix(task.Name, "-") || isHazardName(task.Name):
			return false
		case task.Runner == "turbo" || task.Runner == "nx":
			// A root script adds its own environment and filters to the workspace task of its name.
			return !scripts[task.Name]
		case isScriptFile(task):
			// One at the top is there for those who want the product, not those who work on it.
			return !strings.HasSuffix(task.Command, "install.sh") || strings.Count(strings.TrimPrefix(task.Command, "./"), "/") > 0
		case hasLifecycle(task):
			return !text.Among(task.Name, lifecycleScripts) && !slices.ContainsFunc([]string{"pre", "post", "pre_", "post_"}, func(prefix string) bool {
				return strings.HasPrefix(task.Name, prefix) && scripts[task.Name[len(prefix):]]
			})
		}
		return true
	})
}

func isPackageScript(task *tasks.Task) bool {
	return text.Among(string(task.Runner), "npm pnpm yarn bun")
}

// hasLifecycle reports whether a task's runner calls some tasks by itself, before or after others.
func hasLifecycle(task *tasks.Task) bool {
	return isPackageScript(task) || task.Runner == "composer" || task.Runner == "pdm"
}

func isScriptFile(task *tasks.Task) bool { return task.Runner == "script" }

func isHook(task *tasks.Task) bool { return task.Runner == "pre-commit" }

// ownName is a task's name without the program that it is a subcommand of.
func ownName(task *tasks.Task) string { return strings.TrimPrefix(task.Name, "xtask ") }
