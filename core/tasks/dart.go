package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
)

// dartRunner covers Dart and Flutter, whose tasks are Melos's scripts.
func dartRunner() runner {
	return runner{files: []string{"melos.yaml", "pubspec.yaml"}, load: loadMelos, programs: map[string]func(call){
		"melos": melos, "dart": dart, "flutter": dart, "fvm": func(c call) { c.launch(c.words[1:]) },
	}}
}

func loadMelos(m *manifest) {
	config := m.document(m.file)
	if m.file == repo.Join(m.dir, "pubspec.yaml") {
		config = config.Get("melos")
	}
	m.open = m.open || config == nil
	for _, node := range config.Get("scripts").Members() {
		lines := slices.Concat(node.Strings(), node.Get("run").Strings(), node.Get("exec").Strings(),
			node.Get("exec", "command").Strings(), node.Get("steps").Strings())
		m.add(&Task{
			Runner:      "melos",
			Name:        node.Key,
			Source:      keyPlace(m.file, node),
			Summary:     strings.Join(lines, "\n"),
			Description: node.Get("description").Text(),
			Private:     node.Get("private").True(),
			plan:        func(args []string) []action { return scriptLines(m, node, lines, args) },
		}, "melos", "run")
	}
}

func melos(c call) {
	args, m := flags{switches: "--no-select"}.parse(c.words[1:]), c.x.nearest("melos", c.dir)
	for m != nil && len(m.tasks) == 0 && m.dir != "." {
		m = c.x.nearest("melos", path.Dir(m.dir))
	}
	switch sub := args.subcommand(); {
	case sub == "run" && len(args.operands) > 1:
		c.task(m, "script", args.operands[1], nil)
	case sub == "exec" && len(args.passed) == 1:
		c.lost = true
		c.inline(args.passed[0])
	case sub == "exec":
		c.lost = true
		c.launch(args.passed)
	case m.find(sub) != nil && !slices.Contains(c.via, m.find(sub)):
		c.run(m.find(sub), nil)
	default:
		c.step()
	}
}

func dart(c call) {
	args := flags{}.leading(c.words[1:])
	if args.subcommand() == "run" && c.words[0].Text == "dart" {
		args = args.then(flags{})
	}
	switch target := args.subcommand(); {
	case target == "melos":
		c.launch(args.operands)
	case path.Ext(target) == ".dart":
		c.locate(args.operands[0], MissingFile)
		c.builtin()
	default:
		c.step()
	}
}
