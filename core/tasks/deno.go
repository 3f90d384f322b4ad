package tasks

import (
	"cmp"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

func denoRunner() runner {
	return runner{files: []string{"deno.json", "deno.jsonc"}, load: loadDeno, programs: map[string]func(call){"deno": deno}}
}

func loadDeno(m *manifest) {
	for _, node := range m.document(m.file).Get("tasks").Members() {
		script, needed := node.Text()+node.Get("command").Text(), node.Get("dependencies").Strings()
		m.add(&Task{
			Runner:      "deno",
			Name:        node.Key,
			Source:      keyPlace(m.file, node),
			Summary:     strings.Join(append(needed, script), "\n"),
			Description: node.Get("description").Text(),
			plan: func(args []string) []action {
				return append(m.needs(needed...), action{script: appended(script, args)})
			},
		}, "deno", "task")
	}
}

func deno(c call) {
	options := flags{valued: "--cwd -c --config -f --filter", switches: "-q --quiet -A --allow-all -r --recursive"}
	args := options.leading(c.words[1:])
	if !text.Among(args.subcommand(), "task run") {
		c.step()
		return
	}
	sub := args.subcommand()
	if args = args.then(options); len(args.operands) == 0 || args.has("-c --config -f --filter -r --recursive --eval") {
		c.step()
		return
	}
	name, rest := args.operands[0], forwarded(args.operands[1:])
	switch m, task := c.x.nearest("deno", c.dir), c.denoTask(name.Text); {
	case strings.HasPrefix(name.Text, "npm:"):
		c.launchPackage(append(literal(name.Text[len("npm:"):]), rest...))
	case task != nil:
		c.run(task, shell.Texts(rest))
	case sub == "run":
		c.interpret(args)
	case strings.Contains(name.Text, "*"):
		c.runEach(m.like(name.Text), rest)
	default:
		c.lacks(m, "task", name)
	}
}

// denoTask looks in deno.json, then in package.json, up to the root of the workspace.
func (c call) denoTask(name string) *Task {
	for dir := range repo.Upward(c.dir) {
		if task := cmp.Or(c.x.manifest("deno", dir).find(name), c.x.manifest("npm", dir).find(name)); task != nil {
			return task
		}
	}
	return nil
}
