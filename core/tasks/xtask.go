package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

var (
	// xtaskCommand matches an arm of a match on the subcommand, as a string or as a variant.
	xtaskCommand = text.Pattern(`(?m)^[ \t]*(?:Some\()?(?:"([a-z][\w-]*)"|\w*(?:Command|Cmd|Task|Action)s?::([A-Z]\w*))[^\n]*=>`)
	rustFunction = text.Pattern(`(?m)^[ \t]*(?:pub(?:\(\w+\))? )?(?:async )?fn (\w+)`)
	wordStart    = text.Pattern(`([a-z0-9])([A-Z])`)
)

// addXtasks enters the subcommands of an xtask crate, with the programs that their code starts.
func addXtasks(m *manifest) {
	functions := rustFunctions{}
	for _, file := range slices.Concat(m.x.repo.Glob(m.dir, "xtask/src/*.rs"), m.x.repo.Glob(m.dir, "crates/xtask/src/*.rs")) {
		source := m.x.Text(file)
		for _, function := range definitions(file, source, rustFunction) {
			name := function.groups[0]
			functions[name] = &Task{
				Runner:  "cargo",
				Name:    name,
				Dir:     m.dir,
				Source:  function.source,
				Private: true,
				plan:    functions.plan(function.body, function.source),
			}
		}
		if !text.Among(path.Base(file), "main.rs lib.rs cli.rs commands.rs") {
			continue
		}
		for _, arm := range definitions(file, source, xtaskCommand) {
			name := arm.groups[0] + strings.ToLower(wordStart().ReplaceAllString(arm.groups[1], "$1-$2"))
			code, _, _ := strings.Cut(arm.body, "\n    }")
			m.add(&Task{
				Runner:  "cargo",
				Name:    "xtask " + name,
				Command: shell.Join([]string{"cargo", "xtask", name}),
				Source:  arm.source,
				Summary: code,
				plan:    functions.plan(code, arm.source),
			})
		}
	}
}

// rustFunctions holds a crate's functions by name, as private tasks.
type rustFunctions map[string]*Task

// plan says what code does: the programs that it starts, then the functions that it calls.
func (functions rustFunctions) plan(code string, at text.Place) func([]string) []action {
	return func([]string) []action {
		actions := embedded(code, at)
		for _, called := range calledName().FindAllStringSubmatch(code, 200) {
			// Many types have a "run" or a "new", and there is no telling whose is meant.
			if function := functions[called[1]]; function != nil && !text.Among(called[1], "main run new") {
				actions = append(actions, action{task: function})
			}
		}
		return actions
	}
}
