package tasks

import (
	"slices"
	"strings"
)

func composerRunner() runner {
	return runner{files: []string{"composer.json"}, load: loadComposer, programs: map[string]func(call){"composer": composer}}
}

const composerBuiltins = `about archive audit browse bump check-platform-reqs clear-cache clearcache cc config create-project depends diagnose dump-autoload dumpautoload du
	exec fund global help home i info init install licenses list outdated prohibits r reinstall remove repo repository req require run run-script search self-update selfupdate
	show status suggests u update upgrade validate why why-not`

func loadComposer(m *manifest) {
	root := m.document(m.file)
	for _, node := range root.Get("scripts").Members() {
		command := []string{"composer"}
		if among(node.Key, composerBuiltins) {
			command = append(command, "run")
		}
		task := m.add(&Task{
			Runner: "composer", Name: node.Key, Source: keyPlace(m.file, node), Summary: strings.Join(node.Strings(), "\n"),
			Description: root.Get("scripts-descriptions", node.Key).Text(), Private: strings.HasPrefix(node.Key, "pre-") && node.Key != "pre-commit" || strings.HasPrefix(node.Key, "post-"),
			plan: func(args []string) []action { return composerActions(m, node.Strings(), args) },
		}, command...)
		for _, alias := range root.Get("scripts-aliases", node.Key).Strings() {
			m.names[alias] = task
		}
	}
}

func composerActions(m *manifest, lines, args []string) []action {
	var actions []action
	for _, line := range lines {
		words := strings.Fields(strings.TrimPrefix(line, "@"))
		switch {
		case len(words) == 0 || words[0] == "putenv" || strings.Contains(words[0], "::"):
		case line[0] == '@' && m.names[words[0]] != nil:
			actions = append(actions, action{task: m.names[words[0]], args: append(words[1:], args...)})
		default:
			actions = append(actions, action{script: appended(strings.TrimPrefix(line, "@"), args)})
		}
	}
	return actions
}

func composer(c call) {
	options := flags{"-d --working-dir --timeout", "-n --no-interaction -q --quiet --dev --no-dev"}
	args := options.leading(c.words[1:])
	sub := args.subcommand()
	if among(sub, "run run-script exec") {
		args = args.then(options)
	}
	c, ok := c.in(args.values("-d --working-dir"))
	m := c.x.nearest("composer", c.dir)
	switch {
	case !ok:
	case sub == "exec":
		c.launch(slices.Concat(args.operands[:min(1, len(args.operands))], forwarded(args.operands[min(1, len(args.operands)):])))
	case len(args.operands) == 0 || among(sub, composerBuiltins) && !among(sub, "run run-script"):
		c.builtin()
	default:
		name := args.operands[0]
		// Any unambiguous start of a name will do, and a plugin may add a subcommand.
		if m != nil && !strings.HasPrefix(sub, "run") && m.find(sub) == nil {
			starts := func(full string) bool { return strings.HasPrefix(full, sub) }
			plugin := func(key string) bool { return strings.Contains(key, strings.Split(sub, ":")[0]) }
			name.Exact = name.Exact && !slices.ContainsFunc(strings.Fields(composerBuiltins), starts) && len(slices.DeleteFunc(m.offered(), func(full string) bool { return !starts(full) })) != 1 &&
				!slices.ContainsFunc(c.x.Document(m.file).Get("config", "allow-plugins").Keys(), plugin)
		}
		c.task(m, "script", name, forwarded(args.operands[1:]))
	}
}
