package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/shell"
)

func denoRunner() runner {
	return runner{files: []string{"deno.json", "deno.jsonc"}, load: loadDeno, programs: map[string]func(call){"deno": deno}}
}

func loadDeno(m *manifest) {
	for _, node := range m.document(m.file).Get("tasks").Members() {
		script, needed := node.Text()+node.Get("command").Text(), node.Get("dependencies").Strings()
		m.add(&Task{
			Runner: "deno", Name: node.Key, Source: keyPlace(m.file, node), Summary: strings.Join(append(needed, script), "\n"), Description: node.Get("description").Text(),
			plan: func(args []string) []action {
				return append(m.needs(needed...), action{script: appended(script, args)})
			},
		}, "deno", "task")
	}
}

func deno(c call) {
	options := flags{"--cwd -c --config -f --filter", "-q --quiet -A --allow-all -r --recursive"}
	args := options.leading(c.words[1:])
	if !among(args.subcommand(), "task run") {
		c.step()
		return
	}
	sub := args.subcommand()
	if args = args.then(options); len(args.operands) == 0 || args.has("-c --config -f --filter -r --recursive --eval") {
		c.step()
		return
	}
	name, rest := args.operands[0], forwarded(args.operands[1:])
	m := c.x.nearest("deno", c.dir)
	switch scripts := c.x.nearest("npm", c.dir); {
	case strings.HasPrefix(name.Text, "npm:"):
		c.launchPackage(append(literal(name.Text[len("npm:"):]), rest...))
	case sub == "run" && m.find(name.Text) == nil:
		c.interpret(args)
	case strings.Contains(name.Text, "*"):
		c.runLike(m, "^"+strings.ReplaceAll(regexp.QuoteMeta(name.Text), `\*`, ".*")+"$", rest)
	case m.find(name.Text) == nil && scripts.find(name.Text) != nil:
		c.run(scripts.find(name.Text), shell.Texts(rest))
	case m != nil && m.find(name.Text) == nil && m.dir != "." && c.x.nearest("deno", m.dir+"/..").find(name.Text) != nil:
		// A workspace's member also has the tasks of its root.
		c.run(c.x.nearest("deno", m.dir+"/..").find(name.Text), shell.Texts(rest))
	default:
		c.task(m, "task", name, rest)
	}
}
