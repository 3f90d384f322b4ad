package drift

import (
	"slices"
	"strings"

	"skillbench/core/tasks"
)

// maxNeighbours is how many commands on each side of one are asked where their block runs.
const maxNeighbours = 10

// neighbours returns the other commands of a statement's fence, list or table that have the same program.
func (c *checker) neighbours(s statement) []string {
	program, _, _ := strings.Cut(s.Text, " ")
	var lines []string
	for _, other := range c.mentions[max(s.at-maxNeighbours, 0):min(s.at+maxNeighbours+1, len(c.mentions))] {
		inBlock := other.Fence == s.Fence && other.Intro == s.Intro && slices.Equal(other.Headings, s.Headings)
		if inBlock && other.Text != s.Text && strings.HasPrefix(other.Text, program+" ") {
			lines = append(lines, other.Text)
		}
	}
	return lines
}

// hasLiveNeighbour reports whether a command beside a statement calls one of dir's tasks.
func (c *checker) hasLiveNeighbour(s statement, dir string) bool {
	return slices.ContainsFunc(c.neighbours(s), func(line string) bool { return len(c.resolve(dir, line).Tasks) > 0 })
}

// neighboursRuleOut reports whether the commands beside a statement show that their block runs in dir, and not in other:
// two of them work only in dir, and none works only in other.
func (c *checker) neighboursRuleOut(s statement, dir, other string) bool {
	against := 0
	for _, line := range c.neighbours(s) {
		switch here, there := c.resolve(dir, line).Verdict, c.resolve(other, line).Verdict; {
		case here == tasks.No && there == tasks.Yes:
			return false
		case here == tasks.Yes && there == tasks.No:
			against++
		}
	}
	return against >= 2
}
