package tasks

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

func toxRunner() runner { return runner{load: loadTox, programs: map[string]func(call){"tox": tox}} }

func loadTox(m *manifest) {
	config := findToxConfig(m)
	if config == nil {
		return
	}
	m.open = m.open || len(config.environments) == 0 && len(config.list) == 0
	names := slices.Clone(config.list)
	for _, env := range config.environments {
		names = append(names, env.name)
	}
	for _, name := range first(names, maxListed) {
		if name != "" && m.names[name] == nil {
			m.add(config.task(m.dir, name), m.pythonCommand("tox", "tox", "-e")...)
		}
	}
	m.add(&Task{
		Runner:  "tox",
		Name:    "default",
		Default: true,
		Command: shell.Join(m.pythonCommand("tox", "tox")),
		Source:  cmp.Or(config.listSource, text.Place{File: m.file, Line: 1}),
		Summary: strings.Join(config.list, " "),
		plan:    plan(append(m.needs(config.list...), config.environment("").actions("py", nil)...)...),
	})
	// tox makes an environment of any factors that it knows, though no section or list has them together.
	factors := factorsOf(slices.Concat(names, config.factors))
	m.match = func(name string) *Task {
		isUnknown := func(factor string) bool { return !factors[factor] && !interpreterFactor().MatchString(factor) }
		if name == "" || slices.ContainsFunc(strings.Split(name, "-"), isUnknown) {
			return nil
		}
		return config.task(m.dir, name)
	}
}

func (t *toxConfig) task(dir, name string) *Task {
	env := t.environment(name)
	return &Task{
		Runner:      "tox",
		Name:        name,
		Dir:         dir,
		Source:      cmp.Or(env.source, t.listSource),
		Description: env.description,
		Summary:     describe(env.actions(name, nil)),
		Private:     name[0] == '.',
		plan:        func(args []string) []action { return env.actions(name, args) },
	}
}

func factorsOf(names []string) map[string]bool {
	factors := map[string]bool{}
	for _, name := range names {
		for factor := range strings.SplitSeq(name, "-") {
			factors[factor] = true
		}
	}
	return factors
}

var interpreterFactor = text.Pattern(`^(?:(?:py|pypy|cpython|python|jython|graalpy)[\d.]*t?|[\d.]+t?|ALL)$`)

var toxHole = text.Pattern(`\{([^{}]*)\}`)

func (e toxEnvironment) actions(name string, args []string) []action {
	var actions []action
	factors := strings.Split(name, "-")
	for _, line := range e.commands {
		script := line.text
		if condition := toxCondition().FindStringSubmatch(script); condition != nil {
			if !slices.ContainsFunc(expandBraces(condition[1]), func(choice string) bool { return hasFactors(factors, choice) }) {
				continue
			}
			script = script[len(condition[0]):]
		}
		script, lenient := strings.CutPrefix(script, "- ")
		script, _ = withArguments(script, args)
		script = fill(toxHole(), script, func(hole string) string {
			if text.Among(hole, "envpython env_python") {
				return "python"
			}
			return map[string]string{"toxinidir": ".", "tox_root": ".", "/": "/", "envbindir": "$BIN", "env_bin_dir": "$BIN"}[hole]
		})
		actions = append(actions, action{script: script, source: line.source, lenient: lenient})
	}
	return actions
}

func hasFactors(factors []string, condition string) bool {
	for wanted := range strings.SplitSeq(condition, "-") {
		if name, negated := strings.CutPrefix(wanted, "!"); slices.Contains(factors, name) == negated {
			return false
		}
	}
	return true
}

func tox(c call) {
	args, m := flags{valued: "-e -c --conf -m -f --root"}.parse(c.words[1:]), c.x.nearest("tox", c.dir)
	if args.has("-c --conf -m --root -l -a") || len(args.operands) > 0 && !text.Among(args.subcommand(), "run r run-parallel p") {
		c.step()
		return
	}
	for _, factors := range args.values("-f") {
		c.runEach(m.matching(func(name string) bool { return hasFactors(strings.Split(name, "-"), factors.Text) }), args.passed)
	}
	if !args.has("-e -f") {
		c.runDefault(m)
	}
	for _, list := range args.values("-e") {
		for _, name := range commaParts(list) {
			c.task(m, "environment", name, args.passed)
		}
	}
}
