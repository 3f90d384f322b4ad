package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
)

// chain joins commands with &&, each once. It is as sure as the least sure of them.
func (s *scope) chain(parts []*candidate, score int) *candidate {
	c := &candidate{sure: true}
	for _, part := range parts {
		c.sure = c.sure && part.sure
		c.limit(part.caveat)
		for _, link := range part.links() {
			if !slices.ContainsFunc(c.parts, func(earlier *candidate) bool { return earlier.command == link.command }) {
				c.parts = append(c.parts, link)
			}
			if len(link.evidence) > 0 {
				c.cite(link.evidence[0].Place, link.evidence[0].Note)
			}
		}
	}
	c.command, c.score = s.spell(c.parts), score
	c.profile = s.profile(s.dir, c.command)
	return c
}

// links are the commands that a candidate is a chain of, or else the candidate itself.
func (c *candidate) links() []*candidate {
	if len(c.parts) > 0 {
		return c.parts
	}
	return []*candidate{c}
}

// spell writes the folder's own commands first, then each half's after one cd.
func (s *scope) spell(links []*candidate) string {
	var groups []string
	for _, link := range filter(links, func(link *candidate) bool { return link.half == nil }) {
		groups = append(groups, link.command)
	}
	for _, half := range s.halves {
		group := []string{half.enter()}
		for _, link := range filter(links, func(link *candidate) bool { return link.half == half }) {
			group = append(group, strings.TrimPrefix(link.command, half.enter()+" && "))
		}
		if len(group) > 1 {
			groups = append(groups, strings.Join(group, " && "))
		}
	}
	for i, group := range groups {
		leavesFolder := (strings.HasPrefix(group, "cd ") || strings.Contains(group, "&& cd ")) && i < len(groups)-1
		if leavesFolder || len(groups) > 1 && (strings.Contains(group, "||") || strings.Contains(group, ";")) {
			groups[i] = "(" + group + ")"
		}
	}
	return strings.Join(groups, " && ")
}

// enter is the command that goes into a half from the folder above.
func (s *scope) enter() string { return shell.Join([]string{"cd", path.Base(s.dir)}) }
