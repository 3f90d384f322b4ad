package tasks

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

var (
	// pythonFunction matches the decorators and the name of a top-level function.
	pythonFunction = text.Pattern(`(?m)^((?:@.*\n(?:[ \t)\]].*\n)*)*)def (\w+)\(`)
	givenName      = text.Pattern(`\bname *= *["']([^"']+)["']`)
	noxNotify      = text.Pattern(`\.notify\(\s*["']([^"']+)["']`)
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
			for _, called := range calledName().FindAllStringSubmatch(function.body[len(decorators):], 200) {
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
