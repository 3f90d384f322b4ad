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

// fromStatements offers the stated commands that are not simply tasks, which compete under their own names.
func (s *scope) fromStatements(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, st := range s.statements {
		switch p := st.profile; {
		case st.Dir != s.dir || !st.Literal:
		case st.Label != "":
			if jobOf[st.Label] == job && (p.unknown || len(p.actions) > 1) {
				found = append(found, s.labelled(st, job))
			}
		case p.unknown || len(p.direct) > 0:
			found = append(found, s.statedCall(st, job))
		default:
			found = append(found, s.statedTool(st, job))
		}
	}
	return found
}

// labelled offers a line that a document calls by the slot's name, where no single tool explains it.
func (s *scope) labelled(st *statement, job tool.Jobs) *candidate {
	p := st.profile
	does, _ := s.jobs(p)
	if !st.isSafe() || s.isNamedTask(st) || !does.Has(job) && (job == tool.Install || !s.isPlausible(st)) {
		return nil
	}
	c := &candidate{command: st.Text, profile: p, score: labelledLine}
	if !does.Has(job) {
		c.score -= opaque
	}
	s.vouch(c, job)
	c.limit(s.leftOut(p, job, false))
	s.weighBody(c, job)
	return c
}

// isNamedTask reports whether a statement is one call of a task whose name speaks for some job.
func (s *scope) isNamedTask(st *statement) bool {
	if len(st.profile.direct) != 1 || strings.Contains(st.Text, "&&") || !slices.Contains(s.tasks, st.profile.direct[0]) {
		return false
	}
	for job := range vocabulary {
		if fit, _ := s.readName(st.profile.direct[0].Name, job); fit >= implied && job != tool.Gate {
			return true
		}
	}
	return false
}

// isPlausible reports whether a line that cannot be read could run here at all.
func (s *scope) isPlausible(st *statement) bool {
	program, _, hasWords := strings.Cut(st.Text, " ")
	switch {
	case !st.profile.unknown:
		return false
	case len(st.profile.direct) > 0:
		return true
	}
	return hasWords && (!text.Among(program, starters) || s.index.Resolve(s.dir, st.Text).Verdict == tasks.Yes)
}

// ownRunner matches a call that passes one word to a runner, or to a script whose path is the first group.
var ownRunner = text.Pattern(`^(?:make|just|task|mage|mise run|cargo (?:xtask|x|make(?: --[\w-]+)*)|` +
	`(?:go run|python3?|node|bash|sh|dotnet run) [\w./-]+|([\w.-]*/[\w./-]+)) ([\w:-]+)$`)

// statedCall offers, by its name, a call that is no listed task: an alias, a script's subcommand, a target of a catch-all rule.
func (s *scope) statedCall(st *statement, job tool.Jobs) *candidate {
	call := ownRunner().FindStringSubmatch(st.Text)
	if call == nil || job == tool.Install || !st.isSafe() {
		return nil
	}
	script, name := call[1], call[2]
	does, _ := s.jobs(st.profile)
	switch {
	case jobNamed(name) != job && (job != tool.Gate || !isGateCall(name, st.Source)),
		!st.profile.unknown && !does.Has(job),
		script != "" && !s.repo.IsFile(s.path(script)),
		slices.ContainsFunc(s.tasks, func(task *tasks.Task) bool { return task.Command == st.Text }),
		s.index.Resolve(s.dir, st.Text).Verdict == tasks.No:
		return nil
	}
	c := &candidate{command: st.Text, profile: st.profile, score: statedCall}
	s.vouch(c, job)
	c.sure = c.vouched&stated.CI != 0 || !st.profile.unknown
	if !st.profile.unknown {
		c.limit(s.leftOut(c.profile, job, true))
		s.weighBody(c, job)
	}
	return c
}

// isGateCall reports whether a name is a gate's. CI has many steps with ci in their names, but a guide names only the one to run.
func isGateCall(name string, source stated.Source) bool {
	return text.Among(name, gateNames) || source != stated.CI && slices.Contains(nameWords(name), "ci")
}

// statedTool offers a stated run of a tool. A formatter's check is offered without the flags that keep it from writing.
func (s *scope) statedTool(st *statement, job tool.Jobs) *candidate {
	c := s.bare(st.Text, job, statedTool)
	if c == nil || job != tool.Format {
		return c
	}
	holds := st.profile.actions[0].Holds
	words := filter(strings.Fields(st.Text), func(word string) bool { return !slices.Contains(holds, word) })
	if len(holds) == 0 {
		return c
	}
	writing := s.bare(strings.TrimSuffix(strings.Join(words, " "), " --"), job, statedTool)
	if writing != nil {
		writing.cite(st.Place, st.Text)
	}
	return cmp.Or(writing, c)
}

// contextLaunchers give a tool its input or surroundings, so the command does not stand alone.
const contextLaunchers = "xargs find docker podman sudo env time timeout xvfb-run nohup exec coverage c8 nyc"

// bare offers one run of a tool that does the job, started in the project's own way.
func (s *scope) bare(line string, job tool.Jobs, score int) *candidate {
	actions := s.profile(s.dir, line).actions
	if len(actions) != 1 || slices.ContainsFunc(strings.Fields(line), func(word string) bool { return text.Among(word, contextLaunchers) }) {
		return nil
	}
	a := actions[0]
	serves := a.Does.Has(job) || a.Also.Has(job) && (job == tool.Format && a.Writes || job == tool.Typecheck && a.Does == 0)
	if !serves || a.Unready || job == tool.Test && namesOneFile(a) || !s.speaks(a.Language) || !s.holds(a.Language) {
		return nil
	}
	if project := s.projectOf(a.Language); project != nil && project.launch != nil {
		line = project.launch(line, a)
	}
	command, p := s.withoutWatching(line)
	if line == "" || p.hazard != tool.Safe {
		return nil
	}
	c := &candidate{command: command, profile: p, score: score}
	if !s.inherit(c, a, job) {
		return nil
	}
	s.vouch(c, job)
	c.sure = c.sure || c.vouched.Agree()
	for range a.Unusual {
		c.doubt(unusualFlag)
	}
	c.limit(s.leftOut(p, job, false))
	s.weighBody(c, job)
	return c
}

// namesOneFile reports whether a run is pointed at a single source file, as a guide's example is.
func namesOneFile(a action) bool {
	if len(a.Operands) != 1 || strings.Contains(a.Operands[0], "*") {
		return false
	}
	file, _, _ := strings.Cut(a.Operands[0], "::")
	return strings.Contains(file, "/") && languageOf[path.Ext(file)] != ""
}

// inherit gives a run of a tool the standing of the ecosystem's default for that tool. It reports whether the run can work here.
func (s *scope) inherit(c *candidate, a action, job tool.Jobs) bool {
	for _, d := range s.defaults(job) {
		if slices.Contains(d.replaces, a.Tool) {
			return false
		}
		if !slices.ContainsFunc(s.profile(s.dir, d.command).actions, func(other action) bool { return other.Tool == a.Tool }) {
			continue
		}
		if !d.plain {
			c.score, c.sure = max(c.score, d.score), d.sure
		}
		if !d.metBy(a) {
			c.doubt(lacksWord)
		}
		c.cite(d.Place, d.Note)
		return !d.strict || d.metBy(a)
	}
	return true
}
