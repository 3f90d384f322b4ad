package tasks

import (
	"slices"
	"strings"

	"skillbench/core/tree"
)

func poeRunner() runner {
	return runner{
		files:    []string{"poe_tasks.toml", "poe_tasks.yaml", "pyproject.toml"},
		load:     loadPoe,
		programs: map[string]func(call){"poe": poe},
	}
}

func loadPoe(m *manifest) {
	readPoe(m, m.file)
	// Poe's own commands start with an underscore.
	m.mayHave = func(name string) bool { return strings.HasPrefix(name, "_") }
}

func readPoe(m *manifest, file string) {
	if !m.firstVisit(file) {
		return
	}
	config := m.document(file)
	if nested := config.Get("tool", "poe"); nested != nil || strings.HasSuffix(file, "pyproject.toml") {
		config = nested
	}
	m.open = m.open || config == nil || config.Get("include_script") != nil
	for _, include := range config.Get("include").Items() {
		if included, inside := beside(file, include.Text()+include.Get("path").Text()); inside {
			readPoe(m, included)
		} else {
			m.open = true
		}
	}
	nodes := slices.Clone(config.Get("tasks").Members())
	for _, group := range config.Get("groups").Members() {
		nodes = append(nodes, group.Get("tasks").Members()...)
	}
	for _, node := range nodes {
		lines := slices.Concat(node.Strings(), node.Get("cmd").Strings(), node.Get("shell").Strings(), node.Get("sequence").Strings())
		m.add(&Task{
			Runner:        "poe",
			Name:          node.Key,
			Source:        keyPlace(file, node),
			Description:   node.Get("help").Text(),
			Private:       strings.HasPrefix(node.Key, "_"),
			Summary:       strings.Join(lines, "\n"),
			NeedsArgument: slices.ContainsFunc(node.Get("args").Items(), func(arg *tree.Node) bool { return arg.Get("required").True() }),
			plan:          func(args []string) []action { return poeActions(m, node, false, args) },
		}, m.pythonCommand("poethepoet", "poe")...)
	}
}

// poeActions reads one task definition. In a sequence a plain string refers to another task.
func poeActions(m *manifest, node *tree.Node, inSequence bool, args []string) []action {
	actions := m.needs(node.Get("deps").Strings()...)
	reference := strings.Fields(node.Get("ref").Text())
	if inSequence && node.Is(tree.String) {
		reference = strings.Fields(node.Value)
	}
	items := slices.Concat(node.Get("sequence").Items(), node.Get("parallel").Items())
	if node.Is(tree.List) {
		items = node.Items()
	}
	for _, item := range items {
		actions = append(actions, poeActions(m, item, true, nil)...)
	}
	if len(reference) > 0 && m.names[reference[0]] != nil {
		return append(actions, action{task: m.names[reference[0]], args: append(reference[1:], args...)})
	}
	dir := folderOr(m.dir, node.Get("cwd").Text())
	// A cmd is one command, however many lines it takes.
	script := strings.ReplaceAll(node.Text()+node.Get("cmd").Text(), "\n", " ") + node.Get("shell").Text()
	if script != "" {
		actions = append(actions, action{script: appended(script, args), dir: dir})
	}
	return actions
}

func poe(c call) {
	args := flags{valued: "-C --directory --root -e --executor", switches: "-q --quiet -v --verbose -d --dry-run"}.leading(c.words[1:])
	c, ok := c.in(args.values("-C --directory --root"))
	if ok && len(args.operands) > 0 {
		c.task(c.x.nearest("poe", c.dir), "task", args.operands[0], args.operands[1:])
	}
}
