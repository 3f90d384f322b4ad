package tasks

import (
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

func noxRunner() runner {
	return runner{files: []string{"noxfile.py"}, load: loadNox, programs: map[string]func(call){"nox": nox}}
}

var (
	noxDefaults = text.Pattern(`options\.sessions *(?::[^=]*)?= *[\[(]([^\])]*)`)
	// generatedSessions matches the signs that sessions come from code or from other files.
	generatedSessions = text.Pattern(`(?m)^[ \t]+@(?:nox\.)?session|^[^@\n]*\b(?:nox\.)?session\([^)]*\)\(|import \*|` +
		`^(?:from|import) (?:\.|\w*nox\w*(?:sessions|tasks)|tasks|sessions|ci|tools|scripts)\b`)
)

func loadNox(m *manifest) {
	source := m.read(m.file)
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
			Runner:  "nox",
			Name:    "default",
			Default: true,
			Command: shell.Join(m.pythonCommand("nox", "nox")),
			Source:  text.Place{File: m.file, Line: 1},
			Summary: strings.Join(defaults, " "),
			plan:    plan(m.needs(defaults...)...),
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
