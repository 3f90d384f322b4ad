package tasks

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// Bounds on one query. Past them, tasks are not followed.
const (
	maxDepth = 24
	maxWork  = 20_000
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

// action is one part of what a task does: another task, a script, or a program with its words.
type action struct {
	task   *Task
	script string
	// file is set where script is the whole of a file.
	file string
	// args go to the task or script, or else are the program and its words.
	args []string
	// dir and source default to the task's own.
	dir     string
	source  text.Place
	lenient bool
}

// plan is a Task.plan that does not depend on arguments.
func plan(actions ...action) func([]string) []action {
	return func([]string) []action { return actions }
}

// appended is a script with arguments added to its end, as most runners pass them.
func appended(script string, args []string) string {
	if len(args) == 0 {
		return script
	}
	return strings.TrimSpace(script) + strings.TrimPrefix(shell.Join(append([]string{"_"}, args...)), "_")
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
	settled, dead := c.settled, len(c.Dead)
	if c.dispatch(); c.settled > settled && len(c.Dead) == dead {
		c.Found = append(c.Found, text.Range{Start: c.words[0].Range.Start, End: c.words[len(c.words)-1].Range.End})
	}
	if c.words[0].Text != "cd" && len(c.earlier) < maxCall {
		c.earlier = append(c.earlier, shell.Texts(c.words)...)
	}
}

// found records that something which the call names exists.
func (c call) found() {
	c.sure = true
	c.settled++
}

// inline reads a script that a word holds, as in sh -c. Its offsets are not those of the line, so Resolve leaves it alone.
func (c call) inline(script string) {
	if c.unsure = true; c.follow {
		c.shell(script, "", nil)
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
	if len(c.steps) == before && !task.Private && among(string(task.Runner), "nox invoke mage rake") {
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

// blocked ends a call that m does not settle.
func (c call) blocked(m *manifest) {
	if m != nil {
		c.Problems = append(c.Problems, m.problems...)
		c.settled++
	}
	c.step()
}

// lacks ends a call that names a task which m does not have. m may be nil.
func (c call) lacks(m *manifest, noun string, name shell.Word) {
	switch {
	case m == nil:
		c.withoutManifest(name)
	case m.open:
		c.blocked(m)
	default:
		c.unknown(m.file, noun, name, m.offered())
		c.emit()
	}
}

// unknown says that owner has nothing of the name.
func (c call) unknown(owner, noun string, name shell.Word, candidates []string) {
	c.dead(name, func() Dead {
		return Dead{Message: fmt.Sprintf("%s has no %s %q", owner, noun, name.Text), Alternatives: likely(name.Text, candidates)}
	})
}

// withoutManifest judges a runner's call where it has no manifest. That may be made later or lie
// elsewhere, so the call is dead only where the folder has moved the task to another runner.
func (c call) withoutManifest(name shell.Word) {
	defer c.step()
	if c.follow {
		return
	}
	program := c.words[0]
	files := known().all[known().byProgram[program.Text]].files
	var moved []string
	for _, task := range c.x.Tasks(c.dir) {
		if task.Name == name.Text && !task.Private && task.Runner != "script" && task.Runner != "pre-commit" {
			moved = append(moved, task.Command)
		}
	}
	if len(moved) == 0 || len(files) == 0 || len(c.launcher) > 0 || program.Range.End == 0 ||
		slices.ContainsFunc(files, func(file string) bool { return c.x.repo.Ignored(path.Join(c.dir, file), false) }) {
		return
	}
	name.Range.Start = program.Range.Start
	c.dead(name, func() Dead {
		return Dead{Kind: MissingManifest, Message: fmt.Sprintf("there is no %s for %s to run %q from", usualName(files), program.Text, name.Text), Alternatives: moved}
	})
}

// usualName is the name by which people know a manifest.
func usualName(files []string) string {
	if files[0] == "GNUmakefile" {
		return "Makefile"
	}
	return files[0]
}

// maxDead is how many dead parts of one line are described.
const maxDead = 10

// dead records a missing thing, unless a variable or a glob decides its name.
func (c call) dead(word shell.Word, describe func() Dead) {
	if c.follow || !word.Exact || word.Range.End == 0 || len(c.Dead) >= maxDead {
		c.unsure = true
		return
	}
	dead := describe()
	dead.Word = word.Range
	c.Dead = append(c.Dead, dead)
}

// literal makes words that stand nowhere in the line.
func literal(texts ...string) []shell.Word {
	words := make([]shell.Word, len(texts))
	for i, written := range texts {
		words[i] = shell.Word{Text: written, Exact: true}
	}
	return words
}

// part returns the bytes of word from start to end as a word of their own.
func part(word shell.Word, start, end int) shell.Word {
	switch word.Range.End - word.Range.Start {
	case len(word.Text):
		word.Range = text.Range{Start: word.Range.Start + start, End: word.Range.Start + end}
	case len(word.Text) + len(`""`):
		word.Range = text.Range{Start: word.Range.Start + 1 + start, End: word.Range.Start + 1 + end}
	default:
		word.Exact = false
	}
	word.Text = word.Text[start:end]
	return word
}

// split cuts a word at each separator.
func split(word shell.Word, separator string) []shell.Word {
	var parts []shell.Word
	at := 0
	for piece := range strings.SplitSeq(word.Text, separator) {
		if piece != "" {
			parts = append(parts, part(word, at, at+len(piece)))
		}
		at += len(piece) + len(separator)
	}
	return parts
}
