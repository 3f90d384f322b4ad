package tasks

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// query is one question to the index. Resolve and Steps share each runner's
// reading of a command line; only Steps goes on into the tasks that it names.
type query struct {
	Resolution
	follow  bool
	steps   []Step
	visited map[visit]bool
	work    int
	// sure and unsure record that something did resolve, and that something could not be judged.
	sure, unsure bool
	// settled counts the names that were found, or that a manifest may have.
	settled int
	// earlier holds the words of the commands so far, any of which may have made a file.
	earlier []string
}

type visit struct {
	task *Task
	args string
}

// call is one command being read. Runners answer it with run, step, found or one of the ways to say that something is missing.
type call struct {
	x *Index
	*query
	// words[0] is the program.
	words         []shell.Word
	launcher, env []string
	dir           string
	source        text.Place
	via           []*Task
	depth         int
	// lost is set where the working folder is unknown.
	lost, lenient, conditional, members bool
	partial                             Partial
}

// shell reads each command of a script.
func (c call) shell(script, file string, args []string) {
	c.work += len(script) / 256
	commands, err := shell.Commands(script, shell.Context{Dir: c.dir, File: file, Args: args})
	if err != nil {
		c.unsure = true
		// A line of another language or a template must not hide the lines around it.
		if lines := strings.Split(strings.ReplaceAll(script, "\\\n", " "), "\n"); c.follow && len(lines) > 1 && len(script) <= shell.MaxSize {
			for _, line := range lines {
				c.shell(line, file, args)
			}
		}
	}
	for _, command := range commands {
		inner := c
		inner.words, inner.dir, inner.env = command.Words, command.Dir, slices.Concat(c.env, command.Env)
		inner.lost, inner.lenient = c.lost || command.Lost, c.lenient || command.IgnoresFailure
		inner.conditional = c.conditional || command.Conditional
		if c.source.Line > 0 {
			inner.source.Line += command.Line - 1
		}
		if c.follow {
			inner.dispatch()
		} else {
			inner.judge()
		}
	}
}

// judge is dispatch for Resolve, which notes what each command came to.
func (c call) judge() {
	// A folder that is missing has been reported, or is yet to be made.
	c.lost = c.lost || !c.x.repo.IsDir(c.dir)
	settled, dead := c.settled, len(c.Dead)
	if c.dispatch(); c.settled > settled && len(c.Dead) == dead {
		c.Found = append(c.Found, text.Range{Start: c.words[0].Range.Start, End: c.words[len(c.words)-1].Range.End})
	}
	if !text.Among(c.words[0].Text, "cd chmod") && len(c.earlier) < maxSnippet {
		c.earlier = append(c.earlier, shell.Texts(c.words)...)
	}
}

// found records that something which the call names exists.
func (c call) found() {
	c.sure = true
	c.settled++
}

// inline reads a script that a word holds, as in sh -c. Resolve judges it only if it stands in the line as it is.
func (c call) inline(script shell.Word) {
	switch script = part(script, 0, len(script.Text)); {
	case c.follow:
		c.shell(script.Text, "", nil)
	case script.Exact && script.Range.Start < maxSnippet:
		// The blanks give its words the offsets that they have in the line.
		c.shell(strings.Repeat(" ", script.Range.Start)+script.Text, "", nil)
	default:
		c.unsure = true
	}
}

func (c call) dispatch() {
	c.depth++
	if c.work++; len(c.words) == 0 || c.work > maxWork || c.depth > maxDepth || c.lost && !c.follow {
		c.unsure = true
		return
	}
	if name := c.programName(); name != c.words[0].Text {
		c.words = slices.Concat(literal(name), c.words[1:])
	}
	program := c.words[0].Text
	if id, found := known().byProgram[program]; found {
		known().all[id].programs[program](c)
	} else if strings.Contains(program, "/") {
		c.execute(c.words[0], c.words[1:])
	} else {
		c.step()
	}
}

// launch reads words, which end the call's own, as a command.
func (c call) launch(words []shell.Word) {
	if len(words) == 0 {
		c.step()
		return
	}
	c.launcher = slices.Concat(c.launcher, shell.Texts(c.words[:max(len(c.words)-len(words), 0)]))
	c.words = words
	c.dispatch()
}

// step ends the call at a program that is not followed further.
func (c call) step() {
	c.unsure = true
	c.emit()
}

// builtin is step for a subcommand that is known to exist.
func (c call) builtin() {
	c.sure = true
	c.emit()
}

func (c call) emit() {
	if c.follow {
		c.steps = append(c.steps, Step{
			Args: shell.Texts(c.words), Launcher: c.launcher, Env: c.env, Dir: c.dir, Source: c.source, Via: c.via,
			IgnoresFailure: c.lenient, Conditional: c.conditional, Members: c.members, Partial: c.partial,
		})
	}
}

// run calls a task.
func (c call) run(task *Task, args []string) {
	if c.found(); !c.follow {
		c.Tasks = append(c.Tasks, task)
		return
	}
	key := visit{task, strings.Join(args, "\x00")}
	if c.work++; c.visited[key] || slices.Contains(c.via, task) || len(c.via) > maxDepth || c.work > maxWork || task.plan == nil {
		return
	}
	c.visited[key] = true
	c.via, c.lost, c.launcher, c.depth = append(slices.Clip(c.via), task), false, nil, 0
	c.dir, c.source = task.Dir, task.Source
	before, actions := len(c.steps), task.plan(args)
	c.work += len(actions) / 8
	for _, a := range actions {
		c.perform(a)
	}
	// Code in which no program can be seen still does something.
	if len(c.steps) == before && !task.Private && text.Among(string(task.Runner), "nox invoke mage rake") {
		c.words = literal(string(task.Runner), task.Name)
		c.emit()
	}
}

func (c call) perform(a action) {
	c.dir, c.source, c.lenient = cmp.Or(a.dir, c.dir), cmp.Or(a.source, c.source), c.lenient || a.lenient
	switch {
	case c.work > maxWork:
	case a.task != nil:
		c.run(a.task, a.args)
	case a.script != "":
		c.shell(a.script, a.file, a.args)
	case len(a.args) > 0:
		c.words = literal(a.args...)
		c.dispatch()
	}
}

// task runs the task that name names in m, or says that it is missing. It reports whether there is one.
func (c call) task(m *manifest, noun string, name shell.Word, args []shell.Word) bool {
	task := m.find(name.Text)
	if task == nil {
		c.lacks(m, noun, name)
		return false
	}
	c.run(task, shell.Texts(args))
	return true
}

// runDefault calls the task that m's runner takes when it is given none.
func (c call) runDefault(m *manifest) {
	if m != nil && m.defaultTask() != nil {
		c.run(m.defaultTask(), nil)
		return
	}
	c.blocked(m)
}

// runEach calls tasks that a pattern picked. That it picks none is no fault.
func (c call) runEach(tasks []*Task, args []shell.Word) {
	c.unsure = c.unsure || len(tasks) == 0
	for _, task := range tasks {
		c.run(task, shell.Texts(args))
	}
}
