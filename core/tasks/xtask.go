package tasks

import (
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

var (
	// xtaskCommand matches an arm of a match on the subcommand, as a string or as a variant.
	xtaskCommand = text.Pattern(`(?m)^[ \t]*(?:Some\()?(?:"([a-z][\w-]*)"|\w*(?:Command|Cmd|Task|Action)s?::([A-Z]\w*))[^\n]*=>`)
	rustFunction = text.Pattern(`(?m)^[ \t]*(?:pub(?:\(\w+\))? )?(?:async )?fn (\w+)`)
	capital      = text.Pattern(`\B[A-Z]`)
)

// addXtasks enters the subcommands of an xtask crate, with the programs that their code starts.
func addXtasks(m *manifest) {
	file, found := m.x.repo.First(m.dir, "xtask/src/main.rs", "crates/xtask/src/main.rs")
	if !found {
		return
	}
	source := m.x.Text(file)
	functions := map[string]*Task{}
	body := func(code string, at text.Place) func([]string) []action {
		return func([]string) []action {
			actions := embedded(code, at)
			for _, called := range pythonCall().FindAllStringSubmatch(code, 200) {
				if function := functions[called[1]]; function != nil && called[1] != "main" {
					actions = append(actions, action{task: function})
				}
			}
			return actions
		}
	}
	for _, function := range definitions(file, source, rustFunction) {
		name := function.groups[0]
		functions[name] = &Task{
			Runner:  "cargo",
			Name:    name,
			Dir:     m.dir,
			Source:  function.source,
			Private: true,
			plan:    body(function.body, function.source),
		}
	}
	for _, arm := range definitions(file, source, xtaskCommand) {
		name := arm.groups[0] + strings.ToLower(capital().ReplaceAllString(arm.groups[1], "-$0"))
		code, _, _ := strings.Cut(arm.body, "\n    }")
		m.add(&Task{
			Runner:  "cargo",
			Name:    "xtask " + name,
			Command: shell.Join([]string{"cargo", "xtask", name}),
			Source:  arm.source,
			Summary: code,
			plan:    body(code, arm.source),
		})
	}
}
