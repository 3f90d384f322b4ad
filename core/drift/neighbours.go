package drift

import (
	"slices"
	"strings"

	"skillbench/core/tasks"
)

// maxNeighbours is how many commands on each side of one are asked where their block runs.
const maxNeighbours = 10

// neighbours returns the other commands of a mention's fence, list or table that have the same program.
func (c *checker) neighbours(at int) []string {
	m := c.mentions[at]
	program, _, _ := strings.Cut(m.Text, " ")
	var lines []string
	for _, other := range c.mentions[max(at-maxNeighbours, 0):min(at+maxNeighbours+1, len(c.mentions))] {
		inBlock := other.Fence == m.Fence && other.Intro == m.Intro && slices.Equal(other.Headings, m.Headings)
		if inBlock && other.Text != m.Text && strings.HasPrefix(other.Text, program+" ") {
			lines = append(lines, other.Text)
		}
	}
	return lines
}

// hasLiveNeighbour reports whether a command beside a mention calls one of dir's tasks.
func (c *checker) hasLiveNeighbour(at int, dir string) bool {
	return slices.ContainsFunc(c.neighbours(at), func(line string) bool { return len(c.resolve(dir, line).Tasks) > 0 })
}

// neighboursRuleOut reports whether the commands beside a mention show that their block runs in dir, and not in other:
// two of them work only in dir, and none works only in other.
func (c *checker) neighboursRuleOut(at int, dir, other string) bool {
	against := 0
	for _, line := range c.neighbours(at) {
		switch here, there := c.resolve(dir, line).Verdict, c.resolve(other, line).Verdict; {
		case here == tasks.No && there == tasks.Yes:
			return false
		case here == tasks.Yes && there == tasks.No:
			against++
		}
	}
	return against >= 2
}

// isMenu reports whether a mention is the other choice to a tool that is not used here: "`npm start` or `python app.py`".
func (c *checker) isMenu(at int) bool {
	isSecond := at > 0 && strings.HasSuffix(c.mentions[at].Before, "` or")
	return isSecond && (c.resolve(c.home, c.mentions[at-1].Text).Homeless || !c.hasTasks(c.home) && !c.hasCode(c.home))
}
