package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

func turboRunner() runner {
	return runner{files: []string{"turbo.json", "turbo.jsonc"}, load: loadTurbo, programs: map[string]func(call){"turbo": turbo}}
}

func loadTurbo(m *manifest) {
	config, p := m.document(m.file), m.x.Node(m.dir)
	for _, entry := range slices.Concat(config.Get("tasks").Members(), config.Get("pipeline").Members()) {
		task := &Task{
			Runner:  "turbo",
			Name:    entry.Key,
			Source:  keyPlace(m.file, entry),
			Summary: entry.Key + " in each package",
			Private: strings.Contains(entry.Key, "#") || config.Get("extends") != nil,
			plan:    func(args []string) []action { return turboActions(m, entry, args) },
		}
		if p != nil {
			task.Command = p.Exec(shell.Join([]string{"turbo", "run", task.Name}))
		}
		m.add(task, "turbo", "run")
	}
}

// turboActions is what a task depends on, then its script in each member, or in the one package that stands before a "#".
func turboActions(m *manifest, entry *tree.Node, args []string) []action {
	// A caret asks for the task in a package's dependencies, which is how they get built, not what this task is for.
	actions := m.needs(slices.DeleteFunc(entry.Get("dependsOn").Strings(), func(name string) bool { return strings.HasPrefix(name, "^") })...)
	owner, name, qualified := strings.Cut(entry.Key, "#")
	packages := m.x.workspace(m.dir).packages
	for _, member := range packages {
		isRoot := member.Dir == m.dir
		wanted := owner == member.Name || owner == "//" && isRoot
		if !qualified {
			name, wanted = entry.Key, !isRoot || len(packages) == 1
		}
		if script := m.x.manifest("npm", member.Dir).find(name); script != nil && wanted {
			actions = append(actions, action{task: script, args: args})
		}
	}
	return actions
}

const turboBuiltins = `bin boundaries completion daemon devtools docs gen generate info link login logout ls prune query scan
	telemetry unlink watch`

func turbo(c call) {
	args := flags{
		valued:   "-F --filter --concurrency --cache-dir --output-logs --log-order --ui --env-mode --cache",
		switches: "--force --continue --parallel --affected --only --no-cache --no-daemon",
	}.parse(c.words[1:])
	names := args.operands
	if args.subcommand() == "run" {
		names = names[1:]
	}
	_, root := c.x.workspaceAround(c.dir)
	m := c.x.nearest("turbo", root)
	if m == nil || len(names) == 0 || text.Among(args.subcommand(), turboBuiltins) || args.has("--cwd") {
		c.step()
		return
	}
	packages, _ := c.selected(args.values("-F --filter"))
	c = c.fanOut(packages, args)
	before := len(c.steps)
	for _, name := range names {
		if !args.has("-F --filter") || !c.runInEach(packages, name.Text, args.passed) {
			c.turboTask(m, name, args.passed)
		}
	}
	if len(c.steps) == before {
		c.emit()
	}
}

func (c call) turboTask(m *manifest, name shell.Word, args []shell.Word) {
	defined, packages := m.needs(name.Text, "//#"+name.Text), c.x.workspace(m.dir).packages
	for _, a := range defined {
		c.run(a.task, shell.Texts(args))
	}
	inMember := func(p *NodePackage) bool { return c.x.manifest("turbo", p.Dir).find(name.Text) != nil }
	switch {
	case len(defined) > 0 || c.runInEach(packages, name.Text, args):
	case strings.Contains(name.Text, "#") || slices.ContainsFunc(packages, inMember):
		c.blocked(m)
	default:
		c.lacks(m, "task", name)
	}
}
