package tasks

import (
	"path"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/tree"
)

func hatchRunner() runner {
	return runner{files: []string{"hatch.toml", "pyproject.toml"}, load: loadHatch, programs: map[string]func(call){"hatch": hatch}}
}

func (m *manifest) hatchEnvironments() *tree.Node {
	if path.Base(m.file) == "hatch.toml" {
		return m.x.Document(m.file).Get("envs")
	}
	return m.x.Document(m.file).Get("tool", "hatch", "envs")
}

// loadHatch names a script env:script, or by itself in the default environment.
func loadHatch(m *manifest) {
	m.document(m.file)
	for _, env := range m.hatchEnvironments().Members() {
		// Scripts call each other by their short names.
		local := m.x.newManifest(m.dir, m.file)
		for _, node := range env.Get("scripts").Members() {
			full := env.Key + ":" + node.Key
			task := m.add(&Task{
				Runner:  "hatch",
				Name:    strings.TrimPrefix(full, "default:"),
				Source:  keyPlace(m.file, node),
				Summary: strings.Join(node.Strings(), "\n"),
				Private: strings.HasPrefix(node.Key, "_") || strings.HasPrefix(env.Key, "hatch-"),
				plan:    func(args []string) []action { return scriptLines(local, node, node.Strings(), args) },
			}, "hatch", "run")
			local.names[node.Key], m.names[full] = task, task
		}
	}
}

func hatch(c call) {
	args, m := flags{valued: "-e --env"}.leading(c.words[1:]), c.x.nearest("hatch", c.dir)
	words := args.operands[min(1, len(args.operands)):]
	// Words with a sign choose among the values of a matrix.
	for len(words) > 1 && strings.IndexAny(words[0].Text, "+-") == 0 {
		words = words[1:]
	}
	if args.subcommand() != "run" || m == nil || len(words) == 0 {
		c.step()
		return
	}
	env, name, qualified := strings.Cut(words[0].Text, ":")
	if !qualified {
		env, name = "default", env
		for _, chosen := range args.values("-e --env") {
			env = chosen.Text
		}
	}
	// An environment inherits its template's scripts, and a matrix adds its values to the name.
	environments := m.hatchEnvironments()
	base, _, _ := strings.Cut(env, ".")
	for _, owner := range []string{env, base, environments.Get(base, "template").Text(), "default"} {
		if task := m.find(owner + ":" + name); task != nil {
			c.run(task, shell.Texts(words[1:]))
			return
		}
	}
	isBuiltIn := env == "" || env == "default" || strings.HasPrefix(env, "hatch-") || base != env
	switch {
	case qualified && environments != nil && environments.Get(env) == nil && !isBuiltIn:
		c.unknown(m.file, "Hatch environment", part(words[0], 0, len(env)), environments.Keys())
	case c.isLostScript(m, name) && environments.Get(base, "template") == nil:
		c.lacks(m, "script", words[0])
		return
	}
	words[0] = part(words[0], len(words[0].Text)-len(name), len(words[0].Text))
	c.launchPython(words)
}
