package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// statement is a command that the repository states, and what it does.
type statement struct {
	stated.Command
	profile *profile
}

// starters are the programs that begin a stated command, besides the tools themselves.
const starters = "make gmake just task mise mage rake tox nox hatch poe invoke inv pipenv pixi rye uvx pipx npx bunx pnpx python melos turbo nx " +
	"xargs sh bash pwsh cd rails php artisan fvm lefthook xcrun coverage"

// readStatements keeps the stated commands that bear on the scope and still resolve.
func (s *scope) readStatements(commands []stated.Command) {
	for _, command := range commands {
		program, _, _ := strings.Cut(command.Text, " ")
		if command.Dir != s.dir && command.Dir != "." ||
			command.Label == "" && !tool.Serves(program) && !among(tool.Program(program), starters) && !strings.Contains(program, "/") {
			continue
		}
		// Prose names many files that are no programs.
		if program == command.Text && strings.Contains(program, "/") && !s.repo.IsExecutable(path.Join(command.Dir, program)) && !tool.Serves(program) {
			continue
		}
		if command.Source != stated.CI && s.index.Resolve(command.Dir, command.Text).Verdict == tasks.No {
			continue
		}
		st := &statement{command, s.profile(command.Dir, command.Text)}
		s.statements = append(s.statements, st)
		for _, a := range st.profile.actions {
			if known := s.statedTools[a.Tool]; a.Tool != "" && (known == nil || known.Source < st.Source) && s.touches(a) {
				s.statedTools[a.Tool] = st
			}
		}
	}
}

// states reports whether the statement is the candidate, or a call of the same task.
func (st *statement) states(c *candidate) bool {
	if c.task == nil && len(c.profile.direct) > 0 {
		return sameCommand(st.Text, c.command) || strings.HasPrefix(st.Text, c.command+" -")
	}
	if len(c.profile.direct) == 1 && len(st.profile.direct) > 0 {
		return slices.Contains(st.profile.direct, c.profile.direct[0]) && (len(st.profile.direct) == 1 || !isHook(c.profile.direct[0]))
	}
	mine, theirs := c.profile.actions, st.profile.actions
	return sameCommand(st.Text, c.command) ||
		len(mine) == 1 && len(theirs) == 1 && len(st.profile.direct) == 0 && sameCommand(strings.Join(mine[0].Args, " "), strings.Join(theirs[0].Args, " "))
}

func (s *scope) fromStatements(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, st := range s.statements {
		var c *candidate
		switch {
		case st.Dir != s.dir || !st.Literal:
		case st.Label != "" && jobOf[st.Label] == job && (st.profile.unknown || len(st.profile.actions) > 1):
			c = s.labelled(st, job)
		case st.Label != "":
		case st.profile.unknown:
			c = s.unseenTask(st, job)
		case len(st.profile.direct) == 0:
			if c = s.bare(st.Text, job, statedTool); c != nil && job == tool.Format {
				c = cmp.Or(s.writing(st), c)
			}
		}
		if c != nil {
			found = append(found, c)
		}
	}
	return found
}

// writing offers a stated formatter check without the flags that keep it from writing.
func (s *scope) writing(st *statement) *candidate {
	holds := st.profile.actions[0].Holds
	words := slices.DeleteFunc(strings.Fields(st.Text), func(word string) bool { return slices.Contains(holds, word) })
	if len(holds) == 0 || slices.Contains(words, "none") {
		return nil
	}
	c := s.bare(strings.TrimSuffix(strings.Join(words, " "), " --"), tool.Format, statedTool)
	if c != nil {
		c.cite(st.Place, st.Text)
	}
	return c
}

// labelled offers a line that a document calls by the slot's name, where no single task or tool explains it.
func (s *scope) labelled(st *statement, job tool.Jobs) *candidate {
	p := st.profile
	does, _ := s.jobs(p)
	_, isProgram := s.repo.Lookup(strings.TrimPrefix(st.Text, "./"))
	if p.hazard != tool.Safe || job == tool.Install && !does.Has(job) || !does.Has(job) && !p.unknown ||
		len(p.direct) == 0 && (isProgram || !strings.Contains(st.Text, " ")) || len(p.direct) == 1 && !strings.Contains(st.Text, "&&") && s.isOffered(p.direct[0]) ||
		slices.ContainsFunc(p.direct, func(task *tasks.Task) bool { return task.NeedsArgument }) {
		return nil
	}
	c := &candidate{command: st.Text, profile: p, score: labelledLine}
	if !does.Has(job) {
		if len(p.direct) == 0 && s.index.Resolve(s.dir, st.Text).Verdict != tasks.Yes && among(p.actions[0].Args[0], starters+" npm pnpm yarn bun") {
			return nil
		}
		c.score -= opaque
	}
	s.vouch(c, job)
	c.limit(s.leftOut(p, job, false))
	s.weighBody(c, job)
	return c
}

// isOffered reports whether a task competes under its own name.
func (s *scope) isOffered(task *tasks.Task) bool {
	for job := range vocabulary {
		if fit, _ := s.readName(task.Name, job); fit >= implied && job != tool.Gate {
			return slices.Contains(s.tasks, task)
		}
	}
	return false
}

// ownRunners pass their last word to a program of the repository's own, which the index cannot see into.
var ownRunners = text.Pattern(`^(make|just|task|mage|cargo (xtask|x|make)|(go run|python3?|node|bash|sh|dotnet run) [\w./-]+|[\w.-]*/[\w./-]+) ([\w:-]+)$`)

// unseenTask offers a call such as cargo xtask test, or a target of a catch-all rule, by its name.
func (s *scope) unseenTask(st *statement, job tool.Jobs) *candidate {
	call := ownRunners().FindStringSubmatch(st.Text)
	if call == nil || job == tool.Install || st.profile.hazard != tool.Safe || !st.profile.unknown ||
		slices.ContainsFunc(s.tasks, func(task *tasks.Task) bool { return task.Command == st.Text }) || s.index.Resolve(s.dir, st.Text).Verdict == tasks.No {
		return nil
	}
	if name := call[len(call)-1]; jobNamed(name) != job && (job != tool.Gate || !among(name, gateNames)) {
		return nil
	}
	c := &candidate{command: st.Text, profile: st.profile, score: unseenTask}
	s.vouch(c, job)
	c.sure = c.vouched&stated.CI != 0
	return c
}

// contextLaunchers give a tool its input or surroundings, so the command does not stand alone.
const contextLaunchers = "xargs find docker podman sudo env time timeout xvfb-run nohup exec coverage c8 nyc"

// bare offers one run of a tool that does the job, started in the project's own way.
func (s *scope) bare(line string, job tool.Jobs, score int) *candidate {
	p := s.profile(s.dir, line)
	if len(p.actions) != 1 {
		return nil
	}
	a := p.actions[0]
	serves := a.Does.Has(job) || a.Also.Has(job) && job == tool.Format && a.Writes
	if !serves || a.Unready || !s.speaks(a.Language) || !s.holds(a.Language) || slices.ContainsFunc(strings.Fields(line), func(word string) bool { return among(word, contextLaunchers) }) {
		return nil
	}
	if project := s.projectOf(a.Language); project != nil && project.launch != nil {
		if line = project.launch(line, a); line == "" {
			return nil
		}
	}
	command, p := s.withoutWatching(line)
	if p.hazard != tool.Safe {
		return nil
	}
	c := &candidate{command: command, profile: p, score: score}
	s.inherit(c, a, job)
	s.vouch(c, job)
	c.score -= unusualFlag * len(a.Unusual)
	c.sure = len(a.Unusual) == 0 && (c.sure || c.vouched.Agree())
	c.limit(s.leftOut(p, job, false))
	s.weighBody(c, job)
	return c
}

// inherit gives a run of a tool the standing of the ecosystem's default for that tool.
func (s *scope) inherit(c *candidate, a action, job tool.Jobs) {
	for _, d := range s.defaults(job) {
		if !slices.ContainsFunc(s.profile(s.dir, d.command).actions, func(other action) bool { return other.Tool == a.Tool }) {
			if slices.Contains(strings.Split(d.replaces, ","), a.Tool) {
				c.score -= lacksWord
			}
			continue
		}
		if !d.plain {
			c.score, c.sure = max(c.score, d.score), d.sure
		}
		c.cite(d.Place, d.Note)
		if !d.metBy(a) {
			c.score, c.sure = c.score-lacksWord, false
		}
		return
	}
}
