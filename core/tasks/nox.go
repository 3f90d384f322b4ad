package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

func noxRunner() runner {
	return runner{files: []string{"noxfile.py"}, load: loadNox, programs: map[string]func(call){"nox": nox}}
}

var (
	// pythonFunction matches the decorators and the name of a top-level function.
	pythonFunction = text.Pattern(`(?m)^((?:@.*\n(?:[ \t)\]].*\n)*)*)def (\w+)\(`)
	givenName      = text.Pattern(`\bname *= *["']([^"']+)["']`)
	noxDefaults    = text.Pattern(`options\.sessions *(?::[^=]*)?= *[\[(]([^\])]*)`)
	noxNotify      = text.Pattern(`\.notify\(\s*["']([^"']+)["']`)
	pythonCall     = text.Pattern(`\b(\w+)\(`)
	// generatedSessions matches the signs that sessions come from code or from other files.
	generatedSessions = text.Pattern(`(?m)^[ \t]+@(?:nox\.)?session|^[^@\n]*\b(?:nox\.)?session\([^)]*\)\(|import \*|^(?:from|import) (?:\.|\w*nox\w*(?:sessions|tasks)|tasks|sessions|ci|tools|scripts)\b`)
)

// pythonTasks enters the functions whose decorators hold the given word. Helpers that they call are followed.
func pythonTasks(m *manifest, source string, runner Runner, decorator string, command []string) map[*Task]definition {
	functions := definitions(m.file, source, pythonFunction)
	helpers, found := map[string]*Task{}, map[*Task]definition{}
	for _, function := range functions {
		decorators, name := function.groups[0], function.groups[1]
		task := &Task{Runner: runner, Name: name, Dir: m.dir, Source: function.source, Private: true}
		actions := embedded(function.body, function.source)
		task.plan = func([]string) []action {
			all := slices.Clip(actions)
			for _, called := range pythonCall().FindAllStringSubmatch(function.body[len(decorators):], 200) {
				if helper := helpers[called[1]]; helper != nil && helper != task {
					all = append(all, action{task: helper})
				}
			}
			for _, notified := range noxNotify().FindAllStringSubmatch(function.body, 50) {
				all = append(all, m.needs(notified[1])...)
			}
			return all
		}
		if helpers[name] = task; !strings.Contains(decorators, decorator) {
			continue
		}
		if given := givenName().FindStringSubmatch(decorators); given != nil {
			task.Name = given[1]
		} else if runner == "invoke" {
			task.Name = strings.ReplaceAll(name, "_", "-")
		}
		task.Private, task.Summary = false, describe(actions)
		found[m.add(task, command...)] = function
	}
	return found
}

func loadNox(m *manifest) {
	source, _ := m.read(m.file)
	sessions := pythonTasks(m, source, "nox", "session", m.pythonCommand("nox", "nox", "-s"))
	m.open = m.open || len(sessions) == 0 || generatedSessions().MatchString(source)
	var defaults []string
	for _, task := range m.tasks {
		if !strings.Contains(sessions[task].groups[0], "default=False") {
			defaults = append(defaults, task.Name)
		}
	}
	if listed := noxDefaults().FindStringSubmatch(source); listed != nil {
		defaults = quotedStrings(listed[1])
	}
	// A session's name may be followed by its interpreter and its parameters: tests-3.12(django='5').
	m.match = func(name string) *Task {
		name, _, _ = strings.Cut(name, "(")
		if at := strings.LastIndexByte(name, '-'); m.names[name] == nil && at > 0 && interpreterFactor().MatchString(name[at+1:]) {
			name = name[:at]
		}
		if m.names[name] == nil {
			name = strings.ReplaceAll(name, "-", "_")
		}
		return m.names[name]
	}
	if m.names["default"] == nil {
		m.add(&Task{
			Runner: "nox", Name: "default", Default: true, Command: shell.Join(m.pythonCommand("nox", "nox")), Source: text.Place{File: m.file, Line: 1},
			Summary: strings.Join(defaults, " "), plan: plan(m.needs(defaults...)...),
		})
	}
}

func nox(c call) {
	const selectors = "-s -e --session --sessions -Rs -rs"
	args := flags{valued: selectors + " -f --noxfile -p --python -k -t --tags -db"}.parse(c.words[1:])
	m, ok := c.chosen(args.values("-f --noxfile"), c.x.manifest)
	switch {
	case !ok:
	case args.has(selectors):
		for _, name := range append(args.values(selectors), args.operands...) {
			c.task(m, "session", name, args.passed)
		}
	case args.has("-k -t --tags -l --list"):
		c.step()
	default:
		c.runDefault(m)
	}
}
