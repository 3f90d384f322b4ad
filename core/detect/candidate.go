package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// candidate is a command in the running for one job.
type candidate struct {
	command string
	profile *profile
	// task is the one that the command runs, if it came from one, and fit how well its name announces the job.
	task *tasks.Task
	fit  fit
	// parts are the commands that it is a chain of, if it is one.
	parts []*candidate
	// half is the project below that it comes from, if any.
	half  *scope
	score int
	// sure marks one that is safe to write with nobody watching, if it comes first and has no caveat.
	sure bool
	// rewrites marks a check that also changes files.
	rewrites bool
	caveat   string
	evidence []Evidence
	// vouched holds the sources that state this very command or task.
	vouched stated.Source
}

const maxNote = 160

func (c *candidate) cite(place text.Place, note string) {
	if place.File != "" && !slices.ContainsFunc(c.evidence, func(e Evidence) bool { return e.Place == place }) {
		c.evidence = append(c.evidence, Evidence{text.Place{File: place.File, Line: max(place.Line, 1)}, text.Shorten(note, maxNote)})
	}
}

// limit records what the candidate leaves out.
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
	if credit == 0 {
		for _, a := range s.doing(c.profile, job) {
			if st := s.statedTools[a.Tool]; st != nil {
				credit = toolInUse
				c.cite(st.Place, st.Text)
				break
			}
		}
	}
	c.score += min(credit, maxVouching)
}

// weighBody takes off what a command does besides the job, and the wrong way of doing the job.
func (s *scope) weighBody(c *candidate, job tool.Jobs) {
	actions := s.doing(c.profile, job)
	extra := s.extraJobs(c.profile, job)
	c.score -= extra.Count() * extraJob
	if extra.Has(tool.Test) {
		c.score -= extraTests
	}
	if len(actions) == 0 {
		return
	}
	writes := slices.ContainsFunc(actions, func(a action) bool { return a.Writes })
	switch {
	case job == tool.Format && !writes:
		c.score, c.sure = c.score-wrongMode, false
	case job != tool.Format && writes:
		c.score, c.rewrites = c.score-wrongMode, true
		c.sure = c.sure && job != tool.Test
	}
}

// companions are the jobs that usually come with another, and so count for nothing against it.
var companions = map[tool.Jobs]tool.Jobs{
	tool.Test: tool.Build, tool.Benchmark: tool.Build, tool.Typecheck: tool.Build, tool.Install: tool.Build,
	tool.Build: tool.Typecheck | tool.Format, tool.Lint: tool.MarkdownLint | tool.ValidateDeps, tool.Format: tool.MarkdownLint,
}

func (s *scope) extraJobs(p *profile, job tool.Jobs) tool.Jobs {
	var extra tool.Jobs
	for _, a := range p.actions {
		// A linter's fixes belong with formatting, and a formatter's check with linting.
		fixes, checks := job == tool.Format && a.Writes, job == tool.Lint && a.Does == tool.Format && !a.Writes
		if s.speaks(a.Language) && !(a.Does | a.Also).Has(job) && !fixes && !checks {
			extra |= a.Does
		}
	}
	return extra &^ (companions[job] | tool.Install | tool.Gate)
}

// standing is the score, with a lift that lets a sure candidate pass a doubtful one just above it.
func (c *candidate) standing() int {
	if c.sure && c.caveat == "" && !c.rewrites {
		return c.score + sureLift
	}
	return c.score
}

// doubtWinner keeps the first candidate from being high where another has as good a claim.
func doubtWinner(ranked []*candidate) {
	for _, other := range ranked[min(1, len(ranked)):] {
		first := ranked[0]
		// A task with the slot's own name lost to a default that nothing speaks for.
		overruled := other.fit == exact && other.task.Runner != "script" && first.task == nil && first.vouched == 0
		// Neither of two sibling tasks has the slot's own name, and each runs a tool that the other does not.
		tied := first.task != nil && other.task != nil && first.task.Runner == other.task.Runner && first.fit != exact &&
			first.score-other.score <= tie && !covers(first.profile, other.profile) && !covers(other.profile, first.profile)
		first.sure = first.sure && !overruled && !tied
	}
}

// rank orders candidates, best first, and merges those that are one command.
func rank(candidates []*candidate) []*candidate {
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.standing(), a.standing()) })
	var ranked []*candidate
	for _, c := range candidates {
		at := slices.IndexFunc(ranked, func(better *candidate) bool { return sameCommand(better.command, c.command) })
		switch {
		case c.score < lowestScore || strings.ContainsAny(c.command, "\n\r") || text.OneLine(c.command) != c.command:
		case at < 0:
			ranked = append(ranked, c)
		default:
			ranked[at].sure = ranked[at].sure || c.sure
			for _, e := range c.evidence {
				ranked[at].cite(e.Place, e.Note)
			}
		}
	}
	return ranked[:min(len(ranked), maxSuggestions)]
}

func sameCommand(a, b string) bool {
	plain := func(command string) string { return strings.TrimPrefix(strings.TrimSuffix(command, " ."), "./") }
	return plain(a) == plain(b)
}

// suggestions gives each ranked candidate its confidence. Only the first can be high.
func suggestions(ranked []*candidate) []Suggestion {
	var all []Suggestion
	for i, c := range ranked {
		confidence := Low
		switch {
		case i == 0 && c.sure && c.caveat == "":
			confidence = High
		case c.score >= mediumScore:
			confidence = Medium
		}
		all = append(all, Suggestion{Command: c.command, Confidence: confidence, Evidence: c.evidence, Caveat: c.caveat})
	}
	return all
}
