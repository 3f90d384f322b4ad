package ancc

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

const minLimits = 3

var (
	catchAll  = text.Pattern(`(?i)\b(anything (specific|else)|everything else|other things|whatever|bad things|harm the system|not responsible)\b`)
	denial    = text.Pattern(`(?i)(?:\bnot|n['’]t|\bnever) ([\w-]+)(?:[,.;:]|$)`)
	scopeVerb = text.Pattern(`(?i)\b(manag|stor(e|ing)|execut|replac|modif(y|ie)|own(s|ed|ing|ership)?\b|` +
		`install|deploy|access|control|authenticat|persist|cach(e|ing)|monitor|orchestrat)`)
	vague = text.Pattern(`(?i)\b((as|when|if)\s+needed|as\s+(appropriate|required)|if\s+necessary|` +
		`appropriately|properly|correctly|relevant|suitable|adequate)\b`)

	triggerTitle = text.Pattern(`(?i)\b(when|triggers?|usage)\b`)
	toolsTitle   = text.Pattern(`(?i)\b(tools|mcp|servers|integrations|dependencies|requirements)\b`)
	// toolName matches a name with an optional version, alone or before a remark.
	toolName = text.Pattern(`^[\pL\pN@][\pL\pN@_./+-]*(?: ?[<>=~^v]*\s?\d\S*.*|\s*[:,(—–].*|\s+-+\s.*)?$`)
)

// limits returns the items of What this does NOT do, and where that section starts.
func (m *Manual) limits() (items []item, at int) {
	if section, found := m.Section(NotDo); found {
		return m.items(section), section.Start
	}
	return nil, 0
}

func hasEnoughLimits(s Subject) Outcome {
	limits, at := s.limits()
	if len(limits) >= minLimits || !s.HasSection(NotDo) {
		return s.met(at)
	}
	problem := s.problem(at, "list what an agent might expect of the tool, but must get elsewhere",
		"%q has %s, and needs %d", NotDo.Title, text.Count(len(limits), "item"), minLimits)
	problem.Part = &NotDo
	return unmet(problem)
}

func limitsAreSpecific(s Subject) Outcome {
	limits, at := s.limits()
	outcome := s.met(at)
	for _, limit := range limits {
		if phrase := catchAll().FindString(limit.Text); phrase != "" {
			outcome.Problems = append(outcome.Problems,
				s.problem(limit.At, "name the thing that the tool leaves alone", "%q sets no limit", phrase))
		}
	}
	return outcome
}

func limitsSpareCommands(s Subject) Outcome {
	limits, at := s.limits()
	outcome := s.met(at)
	titles := map[string]string{}
	for _, command := range s.Commands {
		titles[strings.ToLower(command.verb())] = command.Title
	}
	for _, limit := range limits {
		for _, match := range denial().FindAllStringSubmatch(limit.Text, -1) {
			if title, documented := titles[strings.ToLower(match[1])]; documented {
				outcome.Problems = append(outcome.Problems,
					s.problem(limit.At, "say what it does not "+match[1]+", or drop the item", "this item denies the command %q", title))
			}
		}
	}
	return outcome
}

func limitsHaveScope(s Subject) Outcome {
	limits, at := s.limits()
	if len(limits) == 0 || slices.ContainsFunc(limits, func(limit item) bool { return scopeVerb().MatchString(limit.Text) }) {
		return s.met(at)
	}
	return unmet(s.problem(at, "say what the tool does not manage, store, execute, replace, modify or own", "no item has a verb of scope"))
}

// vaguePhrases reports each one in a section's prose. Code blocks hold the tool's own words, and are left alone.
func (s Subject) vaguePhrases(section markdown.Section) []Problem {
	var problems []Problem
	for block := range section.Blocks() {
		for node := range markdown.Nodes[ast.Node](block) {
			if node.Type() != ast.TypeBlock || node.IsRaw() || node.Lines().Len() == 0 {
				continue
			}
			prose := text.Range{Start: node.Lines().At(0).Start, End: node.Lines().At(node.Lines().Len() - 1).Stop}
			words := prose.Of(s.Source)
			for _, match := range vague().FindAllStringIndex(words, -1) {
				phrase := text.Squish(words[match[0]:match[1]])
				problems = append(problems,
					s.problem(prose.Start+match[0], "state the condition or the result", "%q leaves an agent to guess", phrase))
			}
		}
	}
	return problems
}

func triggersAreClear(s Subject) Outcome {
	var problems []Problem
	for _, section := range s.Sections {
		if triggerTitle().MatchString(section.Title) {
			problems = append(problems, s.vaguePhrases(section)...)
		}
	}
	return unmet(problems...)
}

func proseIsClear(s Subject) Outcome {
	var problems []Problem
	for _, section := range s.Sections {
		for _, problem := range s.vaguePhrases(section) {
			problem.Echo = triggerTitle().MatchString(section.Title)
			problems = append(problems, problem)
		}
	}
	return unmet(problems...)
}

func toolsHaveNames(s Subject) Outcome {
	var problems []Problem
	for _, section := range s.Sections {
		if !toolsTitle().MatchString(section.Title) {
			continue
		}
		for _, entry := range s.items(section) {
			if !opensWithCode(entry.node) && !toolName().MatchString(entry.Text) {
				problems = append(problems,
					s.problem(entry.At, "open the item with the tool's name", "%q does not name a tool", text.Shorten(entry.Text, 60)))
			}
		}
	}
	return unmet(problems...)
}

func opensWithCode(node ast.Node) bool {
	for node != nil && node.Kind() != ast.KindCodeSpan {
		node = node.FirstChild()
	}
	return node != nil
}
