package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

func mageRunner() runner {
	return runner{load: loadMage, programs: map[string]func(call){"mage": mage}}
}

var (
	goFunction  = text.Pattern(`(?m)^func (?:\((?:\w+ )?(\w+)\) )?(\w+)\(([^)]*)\)`)
	goName      = text.Pattern(`\b(?:(\w+)(?:\{\})?\.)?(\w+)[(,)]`)
	mageDefault = text.Pattern(`(?m)^var Default = (?:(\w+)\.)?(\w+)`)
	mageAlias   = text.Pattern(`(?m)^\s*"([\w:-]+)": +(?:(\w+)\.)?(\w+),`)
)

// mageName is how the command line names a function, which may belong to a namespace.
func mageName(namespace, function string) string {
	return strings.ToLower(strings.TrimPrefix(namespace+":"+function, ":"))
}

func loadMage(m *manifest) {
	var files []string
	for _, entry := range m.x.repo.List(m.dir) {
		if entry.Name == "magefiles" {
			files = append(files, m.x.repo.Glob(m.dir, "magefiles/*.go")...)
		} else if name := strings.ToLower(entry.Name); strings.HasPrefix(name, "mage") && strings.HasSuffix(name, ".go") && name != "mage.go" {
			files = append(files, repo.Join(m.dir, entry.Name))
		}
	}
	command := []string{"mage"}
	if m.x.repo.IsFile(repo.Join(m.dir, "mage.go")) {
		command = []string{"go", "run", "mage.go"}
	}
	functions := map[string]*Task{}
	for _, file := range files {
		source := m.read(file)
		m.file, m.open = file, m.open || strings.Contains(source, "mage:import")
		for _, function := range definitions(file, source, goFunction) {
			addMageFunction(m, function, functions, command)
		}
		if found := mageDefault().FindStringSubmatch(source); found != nil && m.names[mageName(found[1], found[2])] != nil {
			m.names[mageName(found[1], found[2])].Default = true
		}
		for _, alias := range mageAlias().FindAllStringSubmatch(source, 200) {
			m.names[strings.ToLower(alias[1])] = m.names[mageName(alias[2], alias[3])]
		}
	}
	m.match = func(name string) *Task { return m.names[strings.ToLower(name)] }
}

func addMageFunction(m *manifest, function definition, functions map[string]*Task, command []string) {
	namespace, name, parameters := function.groups[0], function.groups[1], function.groups[2]
	actions := embedded(function.body, function.source)
	task := &Task{
		Runner:  "mage",
		Name:    mageName(namespace, name),
		Dir:     m.dir,
		Source:  function.source,
		Summary: describe(actions),
		Private: true,
	}
	if parameters != "" {
		task.parameters = strings.Count(parameters, ",") + 1 - strings.Count(parameters, "context.Context")
	}
	task.NeedsArgument = task.parameters > 0
	task.plan = func([]string) []action {
		var called []action
		for _, found := range goName().FindAllStringSubmatch(function.body, 500) {
			if other := functions[found[1]+"."+found[2]]; other != nil && other != task {
				called = append(called, action{task: other})
			}
		}
		return slices.Concat(called, actions)
	}
	if functions[namespace+"."+name] = task; name[0] >= 'A' && name[0] <= 'Z' {
		task.Private = false
		m.add(task, command...)
	}
}

func mage(c call) {
	args, m := flags{valued: "-d -w -t", switches: "-v -f -debug"}.leading(c.words[1:]), c.x.manifest("mage", c.dir)
	if args.has("-d -l -h -init -clean -compile") {
		c.step()
		return
	}
	if len(args.operands) == 0 {
		c.runDefault(m)
	}
	for words := args.operands; len(words) > 0 && c.task(m, "target", words[0], nil); {
		words = words[min(len(words), 1+m.find(words[0].Text).parameters):]
	}
}
