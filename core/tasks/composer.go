package tasks

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

func composerRunner() runner {
	return runner{files: []string{"composer.json"}, load: loadComposer, programs: map[string]func(call){"composer": composer}}
}

const composerBuiltins = `about archive audit browse bump check-platform-reqs clear-cache clearcache cc config create-project
	depends diagnose dump-autoload dumpautoload du exec fund global help home i info init install licenses list outdated
	prohibits r reinstall remove repo repository req require run run-script search self-update selfupdate show status suggests u
	update upgrade validate why why-not`

func loadComposer(m *manifest) {
	root := m.document(m.file)
	for _, node := range root.Get("scripts").Members() {
		command := []string{"composer"}
		if text.Among(node.Key, composerBuiltins) {
			command = append(command, "run")
		}
		task := m.add(&Task{
			Runner:      "composer",
			Name:        node.Key,
			Source:      keyPlace(m.file, node),
			Summary:     strings.Join(node.Strings(), "\n"),
			Description: root.Get("scripts-descriptions", node.Key).Text(),
			Private:     strings.HasPrefix(node.Key, "pre-") && node.Key != "pre-commit" || strings.HasPrefix(node.Key, "post-"),
			plan:        func(args []string) []action { return composerActions(m, node.Strings(), args) },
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
	options := flags{valued: "-d --working-dir --timeout", switches: "-n --no-interaction -q --quiet --dev --no-dev"}
	args := options.leading(c.words[1:])
	sub := args.subcommand()
	explicit := text.Among(sub, "run run-script")
	if explicit || sub == "exec" {
		args = args.then(options)
	}
	c, ok := c.in(args.values("-d --working-dir"))
	switch m := c.x.nearest("composer", c.dir); {
	case !ok:
	case len(args.operands) == 0 || text.Among(sub, composerBuiltins) && !explicit && sub != "exec":
		c.builtin()
	case sub == "exec":
		c.launch(slices.Concat(args.operands[:1], forwarded(args.operands[1:])))
	case !explicit && m != nil && m.find(sub) == nil && mayBeComposerCommand(m, sub):
		c.blocked(m)
	default:
		c.task(m, "script", args.operands[0], forwarded(args.operands[1:]))
	}
}

// mayBeComposerCommand reports whether name is short for a subcommand or for one script, or may come from a plugin.
func mayBeComposerCommand(m *manifest, name string) bool {
	shortFor := func(names []string) int {
		return len(slices.DeleteFunc(names, func(full string) bool { return !strings.HasPrefix(full, name) }))
	}
	namespace, _, _ := strings.Cut(name, ":")
	plugins := m.x.Document(m.file).Get("config", "allow-plugins").Keys()
	return shortFor(strings.Fields(composerBuiltins)) > 0 || shortFor(m.offered()) == 1 ||
		slices.ContainsFunc(plugins, func(plugin string) bool { return strings.Contains(plugin, namespace) })
}
