package tasks

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

func pdmRunner() runner {
	return runner{files: []string{"pyproject.toml"}, load: loadPDM, programs: map[string]func(call){"pdm": pdm}}
}

func loadPDM(m *manifest) {
	for _, node := range m.toolTable("pdm", "scripts").Members() {
		if node.Key == "_" {
			continue
		}
		lines := node.Get("composite").Strings()
		if lines == nil {
			lines = []string{node.Text() + commandText(node.Get("cmd")) + node.Get("shell").Text()}
		}
		m.add(&Task{
			Runner:      "pdm",
			Name:        node.Key,
			Source:      keyPlace(m.file, node),
			Summary:     strings.Join(lines, "\n"),
			Description: node.Get("help").Text(),
			Private:     strings.HasPrefix(node.Key, "_") || strings.HasPrefix(node.Key, "pre_") || strings.HasPrefix(node.Key, "post_"),
			plan: func(args []string) []action {
				return slices.Concat(m.needs("pre_"+node.Key), scriptLines(m, node, lines, args), m.needs("post_"+node.Key))
			},
		}, "pdm", "run")
	}
}

func pdm(c call) {
	options := flags{valued: "-p --project --venv", switches: "-v -q -s --site-packages"}
	args, m := options.leading(c.words[1:]), c.x.nearest("pdm", c.dir)
	switch sub := args.subcommand(); {
	case sub == "run":
		args = args.then(options)
		c.lost = args.has("-p --project")
		c.scriptOrProgram(m, args.operands)
	case m.find(sub) != nil && !text.Among(sub, "add build cache config export info init install list lock publish remove show sync update use venv fix"):
		c.scriptOrProgram(m, args.operands)
	default:
		c.step()
	}
}
