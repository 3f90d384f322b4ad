package tasks

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

func zigRunner() runner {
	return runner{files: []string{"build.zig"}, load: loadZig, programs: map[string]func(call){"zig": zig}}
}

var (
	zigStep = text.Pattern(`(?:(\w+) = )?\w+\.step\(\s*"([^"]+)",\s*"?([^"\n]*)`)
	// zigHiddenSteps matches a step with a computed name, or the import of a file that may add some.
	zigHiddenSteps = text.Pattern(`\.step\(\s*[^"\s]|@import\("[^"]*\.zig"\)`)
	zigValue       = text.Pattern(`(?m)^[ \t]*(?:const|var) (\w+) = `)
	zigDependency  = text.Pattern(`(\w+)\.dependOn\(&?([^\n]*)`)
	zigIdentifier  = text.Pattern(`\w+`)
)

// zigWork gives the build calls whose work is known, and the command that does the same.
var zigWork = []struct{ call, script string }{{"addTest(", "zig test"}, {"addFmt(", "zig fmt"}}

func loadZig(m *manifest) {
	source := m.read(m.file)
	m.open = m.open || zigHiddenSteps().MatchString(source)
	// uses holds the code that each variable is made from or depends on.
	uses := map[string][]definition{}
	for _, value := range definitions(m.file, source, zigValue) {
		value.body, _, _ = strings.Cut(value.body, ";\n")
		uses[value.groups[0]] = append(uses[value.groups[0]], value)
	}
	for _, dependency := range definitions(m.file, source, zigDependency) {
		dependency.body = dependency.groups[1]
		uses[dependency.groups[0]] = append(uses[dependency.groups[0]], dependency)
	}
	for _, step := range definitions(m.file, source, zigStep) {
		m.add(&Task{
			Runner:      "zig",
			Name:        step.groups[1],
			Source:      step.source,
			Summary:     step.groups[2],
			Description: step.groups[2],
			plan: func([]string) []action {
				return append(zigActions(uses, step.groups[0]), action{args: []string{"zig", "build", step.groups[1]}})
			},
		}, "zig", "build")
	}
	for _, name := range []string{"install", "uninstall"} {
		if m.names[name] == nil {
			m.names[name] = &Task{
				Runner: "zig",
				Name:   name,
				Dir:    m.dir,
				Source: text.Place{File: m.file, Line: 1},
				plan:   plan(action{args: []string{"zig", "build", name}}),
			}
		}
	}
}

// zigActions follows a step's variable through the build graph.
func zigActions(uses map[string][]definition, variable string) []action {
	var actions []action
	pending := []string{variable}
	for at := 0; at < len(pending) && at < 100; at++ {
		for _, code := range first(uses[pending[at]], 100) {
			body := clip(code.body, maxSnippet)
			actions = append(actions, embedded(body, code.source)...)
			for _, work := range zigWork {
				if strings.Contains(body, work.call) {
					script := work.script
					if strings.Contains(body, ".check = true") {
						script += " --check"
					}
					actions = append(actions, action{script: script, source: code.source})
				}
			}
			for _, name := range zigIdentifier().FindAllString(body, 50) {
				if uses[name] != nil && !slices.Contains(pending, name) && len(pending) < 100 {
					pending = append(pending, name)
				}
			}
		}
	}
	return actions
}

func zig(c call) {
	args, m := flags{
		valued: "--prefix -p --summary --build-file --cache-dir --global-cache-dir",
	}.parse(c.words[1:]), c.x.nearest("zig", c.dir)
	if args.subcommand() != "build" || len(args.operands) < 2 || m == nil || args.has("--build-file") {
		c.step()
		return
	}
	for _, name := range args.operands[1:] {
		if slices.Contains(c.via, m.find(name.Text)) {
			c.emit()
		} else {
			c.task(m, "step", name, nil)
		}
	}
}
