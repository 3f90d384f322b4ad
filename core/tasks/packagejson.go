package tasks

import (
	"slices"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
)

// lifecycleScripts are run by the package manager itself.
const lifecycleScripts = `preinstall install postinstall prepare prepublish prepublishOnly prepack postpack publish
	postpublish preversion version postversion`

func loadPackageScripts(m *manifest) {
	manager := m.x.Node(m.dir).Manager
	scripts := m.document(m.file).Get("scripts").Members()
	for _, script := range scripts {
		if !script.Is(tree.String) {
			continue
		}
		name := script.Key
		m.add(&Task{
			Runner:  manager,
			Name:    name,
			Source:  keyPlace(m.file, script),
			Summary: script.Value,
			Private: text.Among(name, lifecycleScripts) || strings.HasPrefix(name, "/"),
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
	if manager == "npm" && text.Among(name, "test start") ||
		text.Among(string(manager), "pnpm yarn") && !text.Among(name, nodeManagers[manager].builtins+" run exec dlx t clean workspace workspaces") {
		return []string{string(manager)}
	}
	return []string{string(manager), "run"}
}

func wireit(m *manifest, name string, args []string) []action {
	config := m.x.Document(m.file).Get("wireit", name)
	return append(m.needs(config.Get("dependencies").Strings()...), action{script: appended(config.Get("command").Text(), args)})
}
