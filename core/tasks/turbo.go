package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
)

func turboRunner() runner {
	return runner{files: []string{"turbo.json", "turbo.jsonc"}, load: loadTurbo, programs: map[string]func(call){"turbo": turbo}}
}

func loadTurbo(m *manifest) {
	config, p := m.document(m.file), m.x.Node(m.dir)
	for _, entry := range slices.Concat(config.Get("tasks").Members(), config.Get("pipeline").Members()) {
		owner, name, qualified := strings.Cut(entry.Key, "#")
		if !qualified {
			name = owner
		}
		task := &Task{
			Runner: "turbo", Name: entry.Key, Source: keyPlace(m.file, entry), Summary: name + " in each package", Private: qualified || config.Get("extends") != nil,
			plan: func(args []string) []action {
				var actions []action
				for _, needed := range entry.Get("dependsOn").Strings() {
					// A caret asks for the task in a package's dependencies, which is how they get built, not what this task is for.
					if !strings.HasPrefix(needed, "^") {
						actions = append(actions, m.needs(needed)...)
					}
				}
				for _, member := range m.x.workspace(m.dir).packages {
					wanted := !qualified && (member.Dir != m.dir || len(m.x.workspace(m.dir).packages) == 1) || qualified && owner == member.name() || owner == "//" && member.Dir == m.dir
					if script := m.x.manifest("npm", member.Dir).find(name); script != nil && wanted {
						actions = append(actions, action{task: script, args: args})
					}
				}
				return actions
			},
		}
		if p != nil {
			task.Command = p.Exec(shell.Join([]string{"turbo", "run", task.Name}))
		}
		m.add(task, "turbo", "run")
	}
}

const turboBuiltins = "bin boundaries completion daemon devtools docs gen generate info link login logout ls prune query scan telemetry unlink watch"

func turbo(c call) {
	args := flags{
		"-F --filter --concurrency --cache-dir --output-logs --log-order --ui --env-mode --cache",
		"--force --continue --parallel --affected --only --no-cache --no-daemon",
	}.parse(c.words[1:])
	names := args.operands
	if args.subcommand() == "run" {
		names = names[1:]
	}
	_, root := c.x.workspaceAround(c.dir)
	m := c.x.nearest("turbo", root)
	if m == nil || len(names) == 0 || among(args.subcommand(), turboBuiltins) || args.has("--cwd") {
		c.step()
		return
	}
	packages, _ := c.selected(args.values("-F --filter"))
	c = c.fanOut(packages, args)
	defer func(before int) {
		if len(c.steps) == before {
			c.emit()
		}
	}(len(c.steps))
	for _, name := range names {
		defined := m.needs(name.Text, "//#"+name.Text)
		switch {
		case args.has("-F --filter") && c.runInEach(packages, name.Text, args.passed):
		case len(defined) > 0:
			for _, a := range defined {
				c.run(a.task, shell.Texts(args.passed))
			}
		case strings.Contains(name.Text, "#") || !c.runInEach(c.x.workspace(root).packages, name.Text, args.passed):
			name.Exact = name.Exact && !strings.Contains(name.Text, "#") && !slices.ContainsFunc(packages, func(p *NodePackage) bool {
				return c.x.manifest("turbo", p.Dir).find(name.Text) != nil
			})
			c.lacks(m, "task", name)
		}
	}
}
