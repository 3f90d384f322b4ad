package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/text"
)

// ranked returns the candidates for a job other than the gate, best first.
func (s *scope) ranked(job tool.Jobs) []*candidate {
	own := rank(slices.Concat(weighSuites(s.fromTasks(job), job), s.fromDefaults(job), s.fromStatements(job)))
	all := rank(s.withHalves(job, own))
	if len(all) > 1 && slices.ContainsFunc(all[1:], func(other *candidate) bool { return s.rivals(other, all[0], job) }) {
		all[0].sure = false
	}
	return s.heed(all)
}

// weighSuites marks as parts the tasks of one runner that each have the slot's name and a suite of their own, as test and spec may.
func weighSuites(found []*candidate, job tool.Jobs) []*candidate {
	named := filter(found, func(c *candidate) bool { return job == tool.Test && c != nil && c.fit == exact && !c.profile.unknown })
	for _, c := range named {
		for _, other := range named {
			if c.task.Runner == other.task.Runner && !c.profile.covers(other.profile) && !other.profile.covers(c.profile) {
				c.limit("leaves out " + other.command)
				c.doubt(oneSuite)
			}
		}
	}
	return found
}

// rank orders candidates, best first, drops the hopeless and merges those that are one command.
func rank(candidates []*candidate) []*candidate {
	candidates = filter(candidates, func(c *candidate) bool {
		return c != nil && c.score >= lowestScore && text.Printable(text.OneLine(c.command)) == c.command
	})
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.standing(), a.standing()) })
	var ranked []*candidate
	byCommand := map[string]*candidate{}
	for _, c := range candidates {
		better := byCommand[plainCommand(c.command)]
		if better == nil {
			byCommand[plainCommand(c.command)], ranked = c, append(ranked, c)
			continue
		}
		better.sure = better.sure || c.sure
		for _, e := range c.evidence {
			better.cite(e.Place, e.Note)
		}
	}
	return ranked
}

// plainCommand folds the spellings that run the same thing.
func plainCommand(command string) string {
	return strings.TrimPrefix(strings.TrimSuffix(command, " ."), "./")
}

// standing is the score, with a lift that lets a flawless candidate pass a doubtful one just above it.
func (c *candidate) standing() int {
	if c.sure && c.caveat == "" && !c.rewrites {
		return c.score + sureLift
	}
	return c.score
}

// rivals reports whether other has so good a claim against the first that a person should choose.
// A task with the slot's own name is hardly ever wrong; the rest need CI or the docs on their side, or no contest.
func (s *scope) rivals(other, first *candidate, job tool.Jobs) bool {
	sameTools := first.profile.covers(other.profile) || other.profile.covers(first.profile)
	siblings := first.task != nil && other.task != nil && first.task.Runner == other.task.Runner
	switch {
	case first.fit == exact && first.vouched == 0 && job == tool.Test && text.Among(string(first.task.Runner), "nox tox"):
		// It may run a whole matrix of interpreters, where the docs run the tests once.
		return other.task == nil && other.caveat == "" && other.vouched&^stated.CI != 0
	case first.fit == exact:
		return siblings && other.fit == exact && first.score-other.score <= tie && !sameTools
	case first.task == nil && first.vouched == 0 && other.fit == exact:
		// A task with the slot's own name lost to a default that nothing speaks for.
		aside := isScriptFile(other.task) || isPackageScript(other.task) && other.caveat != ""
		return !aside && (!other.sure || !sameTools)
	case other.score < mediumScore || other.caveat != "" || s.extraJobs(other.profile, job) != 0,
		other.profile.writes() != first.profile.writes():
		// It does less, or more, or is the first's twin that checks or fixes.
		return false
	case first.vouched == 0 && other.vouched != 0:
		// CI or the docs do the job another way. A default's own tool with a flag or two more is no other way.
		return other.task != nil && !other.profile.runsAs(first.profile) || job.Has(tool.Checks) && !sameTools
	}
	// Two tasks are near level and do different work.
	return siblings && other.fit >= first.fit && !first.vouched.Agree() && first.score-other.score <= margin && !first.profile.runsAs(other.profile)
}

// suggestions gives the best candidates their confidence. Only the first can be high.
func suggestions(ranked []*candidate) []Suggestion {
	var all []Suggestion
	for i, c := range ranked[:min(len(ranked), maxSuggestions)] {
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
