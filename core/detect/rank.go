package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/text"
)

// ranked returns the candidates for a job other than the gate, best first.
func (s *scope) ranked(job tool.Jobs) []*candidate {
	own := rank(slices.Concat(s.fromTasks(job), s.fromDefaults(job), s.fromStatements(job)))
	all := rank(s.withHalves(job, own))
	if len(all) > 1 && slices.ContainsFunc(all[1:], all[0].isRivalledBy) {
		all[0].sure = false
	}
	return all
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

// isRivalledBy reports whether another task has so good a claim that a person should choose.
func (c *candidate) isRivalledBy(other *candidate) bool {
	switch {
	case other.task == nil || c.fit == exact:
		return false
	case c.task == nil:
		// A task with the slot's own name lost to a default that nothing speaks for.
		aside := isScriptFile(other.task) || isPackageScript(other.task) && other.caveat != ""
		agrees := other.sure && c.profile.covers(other.profile)
		return other.fit == exact && !aside && !agrees && c.vouched == 0
	}
	// Two sibling tasks are level, and each runs a tool that the other does not.
	return c.task.Runner == other.task.Runner && c.score-other.score <= tie &&
		!c.profile.covers(other.profile) && !other.profile.covers(c.profile)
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
