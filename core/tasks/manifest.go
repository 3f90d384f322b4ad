package tasks

import (
	"regexp"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// manifest is the tasks that one runner has in one folder.
type manifest struct {
	x         *Index
	dir, file string
	tasks     []*Task
	// names holds aliases too.
	names map[string]*Task
	// match finds a task that has no name of its own, such as a pattern rule.
	match func(name string) *Task
	// mayHave reports whether a name that was not found could be one that is put together at run time.
	mayHave func(name string) bool
	// open is set where there may be more tasks than can be seen.
	open     bool
	problems []Problem
	// files and bytes count what has been read.
	files, bytes int
	visited      map[string]bool
}

func (x *Index) manifests(dir string) []*manifest {
	var found []*manifest
	for id := range known().all {
		if m := x.manifestOf(id, dir); m != nil {
			found = append(found, m)
		}
	}
	return found
}

// manifest returns what the runner of program has in dir, or nil.
func (x *Index) manifest(program, dir string) *manifest {
	return x.manifestOf(known().byProgram[program], dir)
}

// nearest returns the manifest of program's runner in dir or the closest folder above it.
func (x *Index) nearest(program, dir string) *manifest {
	for current := range repo.Upward(dir) {
		if m := x.manifest(program, current); m != nil {
			return m
		}
	}
	return nil
}

func (x *Index) manifestOf(id int, dir string) *manifest {
	r := known().all[id]
	if r.load == nil {
		return nil
	}
	for _, name := range r.files {
		if _, found := x.repo.Lookup(repo.Join(dir, name)); found {
			return x.load(id, dir, repo.Join(dir, name))
		}
	}
	if len(r.files) == 0 {
		if m := x.load(id, dir, dir); len(m.tasks) > 0 || m.open {
			return m
		}
	}
	return nil
}

// manifestAt reads a file that a command line names as the manifest of program's runner.
func (x *Index) manifestAt(program, dir, file string) *manifest {
	return x.load(known().byProgram[program], dir, file)
}

func (x *Index) load(id int, dir, file string) *manifest {
	return cached(x, cacheKey{"manifest in " + dir, id, file}, func() *manifest {
		m := x.newManifest(dir, file)
		known().all[id].load(m)
		return m
	})
}

func (x *Index) newManifest(dir, file string) *manifest {
	return &manifest{x: x, dir: dir, file: file, names: map[string]*Task{}}
}

// add enters a task. Its Command is the given words and its name, unless it has one.
func (m *manifest) add(task *Task, command ...string) *Task {
	task.Dir, task.Summary = m.dir, summarise(task.Summary)
	if task.Command == "" {
		task.Command = shell.Join(append(slices.Clip(command), task.Name))
	}
	if earlier := m.names[task.Name]; earlier != nil && earlier.Name == task.Name {
		*earlier = *task
		return earlier
	}
	m.tasks, m.names[task.Name] = append(m.tasks, task), task
	return task
}

// addScript enters a member of the manifest whose task is one script, which takes arguments at its end.
func (m *manifest) addScript(runner Runner, node *tree.Node, script string, command ...string) {
	m.add(&Task{
		Runner:  runner,
		Name:    node.Key,
		Source:  keyPlace(m.file, node),
		Summary: script,
		plan:    func(args []string) []action { return []action{{script: appended(script, args)}} },
	}, command...)
}

func summarise(body string) string {
	var lines []string
	for line := range strings.Lines(clip(body, 2000)) {
		if words := strings.Fields(strings.TrimSuffix(strings.TrimSpace(line), `\`)); len(words) > 0 && words[0][0] != '#' {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return text.Shorten(strings.Join(lines, "; "), 200)
}

func (m *manifest) find(name string) *Task {
	if m == nil {
		return nil
	}
	if task := m.names[name]; task != nil || m.match == nil {
		return task
	}
	return m.match(name)
}

func (m *manifest) defaultTask() *Task {
	if at := slices.IndexFunc(m.tasks, func(task *Task) bool { return task.Default }); at >= 0 {
		return m.tasks[at]
	}
	return nil
}

// offered returns the names that a person could have meant.
func (m *manifest) offered() []string {
	var names []string
	for _, task := range m.tasks {
		if !task.Private {
			names = append(names, task.Name)
		}
	}
	return names
}

// needs returns an action for each of names that is a task.
func (m *manifest) needs(names ...string) []action {
	var actions []action
	for _, name := range names {
		if task := m.find(name); task != nil {
			actions = append(actions, action{task: task})
		}
	}
	return actions
}

// matching returns the tasks whose names are wanted. m may be nil.
func (m *manifest) matching(wanted func(name string) bool) []*Task {
	if m == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.tasks), func(task *Task) bool { return !wanted(task.Name) })
}

// like returns the tasks whose names fit a pattern with stars.
func (m *manifest) like(pattern string) []*Task {
	return m.matching(func(name string) bool { return wildcardMatch(pattern, name) })
}

// matchingExpression returns the tasks whose names match a regular expression.
func (m *manifest) matchingExpression(expression string) []*Task {
	wanted, err := regexp.Compile(expression)
	if err != nil {
		return nil
	}
	return m.matching(wanted.MatchString)
}
