package detect

import (
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// candidate is a command in the running for one job.
type candidate struct {
	command  string
	profile  *profile
	evidence []Evidence

	// score orders candidates; weights.go lists all that goes into it.
	score int
	// sure marks one that is safe to write with nobody watching, if it comes first and has no caveat.
	sure bool
	// caveat says what it leaves out, and rewrites marks a check that also changes files.
	caveat   string
	rewrites bool
	// vouched holds the sources that state this very command or task.
	vouched stated.Source

	// task is the one that the command runs, if it came from one, and fit how well its name announces the job.
	task *tasks.Task
	fit  fit
	// parts are the commands that it is a chain of, and half the project below that it comes from.
	parts []*candidate
	half  *scope
}

const maxNote = 160

func (c *candidate) cite(place text.Place, note string) {
	place.Line = max(place.Line, 1)
	if exists(place) && !slices.ContainsFunc(c.evidence, func(e Evidence) bool { return e.Place == place }) {
		c.evidence = append(c.evidence, Evidence{place, text.Shorten(note, maxNote)})
	}
}

// doubt takes off for a fault that also keeps the candidate from being high.
func (c *candidate) doubt(fault int) { c.score, c.sure = c.score-fault, false }

// limit records what the candidate leaves out, if anything.
func (c *candidate) limit(caveat string) {
	if caveat != "" && c.caveat == "" {
		c.caveat, c.score = caveat, c.score-partial
	}
}

// vouch credits a candidate with the files that state it, or else with one that runs its tool.
func (s *scope) vouch(c *candidate, job tool.Jobs) {
	credit := 0
	for _, st := range s.statements {
		if c.vouched&st.Source == 0 && st.Dir == s.dir && st.states(c) {
			c.vouched |= st.Source
			credit += vouchers[st.Source]
			c.cite(st.Place, st.Text)
		}
	}
	for _, a := range s.doing(c.profile, job) {
		if st := s.statedTools[a.Tool]; st != nil && credit == 0 {
			credit = toolInUse
			c.cite(st.Place, st.Text)
		}
	}
	c.score += min(credit, maxVouching)
}

// heed doubts the candidates that the docs say not to run, and shows where. CI may run them all the same.
func (s *scope) heed(candidates []*candidate) []*candidate {
	for _, ban := range s.forbidden {
		for _, c := range candidates {
			// A ban on a command holds for its longer forms too, but for those that the repository states.
			longer := c.vouched == 0 && strings.HasPrefix(c.command, ban.Text+" ")
			if ban.Dir == s.dir && (longer || plainCommand(ban.Text) == plainCommand(c.command)) {
				c.sure = false
				c.cite(ban.Place, "says not to run "+ban.Text)
			}
		}
	}
	return candidates
}

// weighBody takes off what a command does besides the job, and the wrong way of doing the job.
func (s *scope) weighBody(c *candidate, job tool.Jobs) {
	extra := s.extraJobs(c.profile, job)
	c.score -= extra.Count() * extraJob
	if extra.Has(tool.Test) {
		c.score -= extraTests
	}
	actions := s.doing(c.profile, job)
	writes := slices.ContainsFunc(actions, func(a action) bool { return a.Writes })
	switch {
	case len(actions) == 0:
	case job == tool.Format && !writes:
		c.doubt(wrongMode)
	case job != tool.Format && writes:
		c.score, c.rewrites = c.score-alsoFixes, true
	}
}

// companions are the jobs that usually come with another, and so count for nothing against it.
var companions = map[tool.Jobs]tool.Jobs{
	tool.Test:      tool.Build,
	tool.Benchmark: tool.Build,
	tool.Typecheck: tool.Build,
	tool.Install:   tool.Build,
	tool.Build:     tool.Typecheck | tool.Format,
	tool.Lint:      tool.MarkdownLint | tool.ValidateDeps,
	tool.Format:    tool.MarkdownLint,
}

// extraJobs returns what a command does to the scope's code besides the job.
func (s *scope) extraJobs(p *profile, job tool.Jobs) tool.Jobs {
	var extra tool.Jobs
	for _, a := range p.actions {
		// A linter's fixes belong with formatting, and a formatter's check with linting.
		belongs := job == tool.Format && a.Writes || job == tool.Lint && a.Does == tool.Format && !a.Writes
		if s.speaks(a.Language) && !(a.Does | a.Also).Has(job) && !belongs {
			extra |= a.Does
		}
	}
	return extra &^ (companions[job] | tool.Install | tool.Gate)
}
