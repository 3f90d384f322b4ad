package tasks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

var taskfileNames = []string{
	"Taskfile.yml", "taskfile.yml", "Taskfile.yaml", "taskfile.yaml",
	"Taskfile.dist.yml", "taskfile.dist.yml", "Taskfile.dist.yaml", "taskfile.dist.yaml",
}

func taskfileRunner() runner {
	return runner{files: taskfileNames, load: loadTaskfile, programs: map[string]func(call){"task": runTaskfile}}
}

// taskfile is one file of a Taskfile and its includes.
type taskfile struct {
	m    *manifest
	file string
	// prefixes stand before its tasks' names: the namespace, then its aliases.
	prefixes []string
	dir      string
	vars     map[string]string
	internal bool
	parents  []string
}

func loadTaskfile(m *manifest) {
	root := shell.Absolute(m.dir)
	taskfile{m: m, file: m.file, prefixes: []string{""}, dir: m.dir, vars: map[string]string{"ROOT_DIR": root, "USER_WORKING_DIR": root}}.read()
	wildcards := m.matching(func(name string) bool { return strings.Contains(name, "*") })
	m.match = func(name string) *Task {
		for _, task := range wildcards {
			if wildcardMatch(task.Name, name) {
				return task
			}
		}
		return m.names[name+":default"]
	}
}

func (t taskfile) read() {
	root := t.m.document(t.file)
	t.vars = t.with(root.Get("vars"))
	t.vars["TASKFILE_DIR"] = shell.Absolute(path.Dir(t.file))
	for _, node := range root.Get("tasks").Members() {
		if !t.m.spend(64 * len(t.prefixes)) {
			return
		}
		t.add(node)
	}
	for _, include := range root.Get("includes").Members() {
		t.include(include)
	}
}

// with returns the variables so far, and those that a vars block adds.
func (t taskfile) with(block *tree.Node) map[string]string {
	t.vars = maps.Clone(t.vars)
	for _, variable := range first(block.Members(), maxListed) {
		if t.vars[variable.Key] = t.expand(variable.Text()); variable.Get("sh") != nil {
			t.vars[variable.Key] = "$(" + t.expand(variable.Get("sh").Text()) + ")"
		}
	}
	return t.vars
}

// expand fills in a Go template's plain variables and defaults, and drops its other actions.
func (t taskfile) expand(template string) string {
	return fill(templateHole(), template, func(expression string) string {
		value := ""
		for word := range strings.FieldsSeq(expression) {
			if name, isVariable := strings.CutPrefix(word, "."); isVariable {
				value = cmp.Or(value, t.vars[name])
			} else if text.Among(word, "if range with") {
				return ""
			}
		}
		if fallbacks := quotedStrings(expression); strings.Contains(expression, "default") && len(fallbacks) > 0 {
			return cmp.Or(value, fallbacks[0])
		}
		return value
	})
}

func (t taskfile) include(node *tree.Node) {
	location := t.expand(node.Text() + node.Get("taskfile").Text())
	file, inside := beside(t.file, location)
	if inside && t.m.x.repo.IsDir(file) {
		file, inside = t.m.x.repo.First(file, taskfileNames...)
	}
	if !inside || slices.Contains(t.parents, file) || file == t.file {
		t.m.open = true
		return
	}
	inner := t
	inner.file, inner.parents, inner.vars = file, append(slices.Clip(t.parents), t.file), t.with(node.Get("vars"))
	inner.internal = t.internal || node.Get("internal").True()
	if dir, inside := beside(t.file, t.expand(node.Get("dir").Text())); inside {
		inner.dir = dir
	}
	if !node.Get("flatten").True() {
		inner.prefixes = nil
		for _, prefix := range first(t.prefixes, 8) {
			for _, name := range append([]string{node.Key}, node.Get("aliases").Strings()...) {
				inner.prefixes = append(inner.prefixes, prefix+name+":")
			}
		}
	}
	inner.read()
}

func (t taskfile) add(node *tree.Node) {
	var summary []string
	for _, command := range slices.Concat(node.Get("deps").Items(), taskCommands(node)) {
		summary = append(summary, command.Text()+command.Get("cmd").Text()+command.Get("task").Text())
	}
	task := t.m.add(&Task{
		Runner:      "task",
		Name:        t.prefixes[0] + node.Key,
		Source:      keyPlace(t.file, node),
		Description: node.Get("desc").Text(),
		Summary:     strings.Join(summary, "\n"),
		Default:     t.prefixes[0]+node.Key == "default",
		Private:     t.internal || node.Get("internal").True(),
		NeedsArgument: strings.Contains(node.Key, "*") || slices.ContainsFunc(node.Get("requires", "vars").Items(), func(required *tree.Node) bool {
			name := required.Text() + required.Get("name").Text()
			return t.vars[name] == "" && node.Get("vars", name) == nil
		}),
		plan: func(args []string) []action { return t.actions(node, args) },
	}, "task")
	for _, prefix := range t.prefixes {
		for _, name := range append(node.Get("aliases").Strings(), node.Key) {
			if t.m.spend(len(name)) && t.m.names[prefix+name] == nil {
				t.m.names[prefix+name] = task
			}
		}
	}
}

func taskCommands(node *tree.Node) []*tree.Node {
	if !node.Is(tree.Map) {
		return node.Items()
	}
	return slices.Concat(node.Get("cmds").Items(), node.Get("cmd").Items())
}

func (t taskfile) actions(node *tree.Node, args []string) []action {
	t.vars = t.with(nil)
	t.vars["CLI_ARGS"] = strings.TrimSpace(appended("", args))
	t.vars = t.with(node.Get("vars"))
	t.dir = folderOr(t.dir, t.expand(node.Get("dir").Text()))
	var actions []action
	if node.Get("watch").True() {
		actions = append(actions, action{args: []string{"watch", node.Key}})
	}
	call := func(name string) {
		if absolute, fromRoot := strings.CutPrefix(t.expand(name), ":"); fromRoot {
			actions = append(actions, t.m.needs(absolute)...)
		} else {
			actions = append(actions, t.m.needs(t.prefixes[0]+absolute)...)
		}
	}
	for _, dependency := range node.Get("deps").Items() {
		call(dependency.Text() + dependency.Get("task").Text())
	}
	for _, command := range taskCommands(node) {
		if command.Get("task") != nil {
			call(command.Get("task").Text())
			continue
		}
		actions = append(actions, action{
			script: t.expand(command.Text() + command.Get("cmd").Text()), dir: t.dir, source: text.Place{File: t.file, Line: command.Line},
			lenient: node.Get("ignore_error").True() || command.Get("ignore_error").True(),
		})
	}
	return actions
}

func runTaskfile(c call) {
	if python := c.x.nearest("taskipy", c.dir); python != nil && len(python.tasks) > 0 {
		taskipy(c)
		return
	}
	args := flags{
		valued:   "-d --dir -t --taskfile -o --output -C --concurrency",
		switches: "-s --silent -v --verbose -f --force -p --parallel -y --yes -w --watch -n --dry",
	}.parse(c.words[1:])
	if args.has("-l --list -a --list-all -g --global -i --init -h --help --version") {
		c.step()
		return
	}
	c, ok := c.in(args.values("-d --dir"))
	if !ok {
		return
	}
	m, ok := c.chosen(args.values("-t --taskfile"), c.x.nearest)
	if !ok {
		return
	}
	if args.has("-w --watch") {
		c.emit()
	}
	names := slices.DeleteFunc(args.operands, func(word shell.Word) bool { return strings.Contains(word.Text, "=") })
	if len(names) == 0 {
		c.runDefault(m)
	}
	for _, name := range names {
		if !c.task(m, "task", name, args.passed) {
			return
		}
	}
}
