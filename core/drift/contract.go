package drift

import (
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/mention"
	"skillbench/core/text"
)

// contract judges the file's bound slots. They must work in dir whatever the prose says, so a slot is a finding exactly when it is stale.
func (c *checker) contract(file *contract.File, dir string) {
	scope := contract.Scopes{file}
	for _, slot := range scope.Slots() {
		if entry := scope.Entry(slot); entry.State == contract.Bound {
			c.bound(dir, entry)
		}
	}
}

func (c *checker) bound(dir string, entry contract.Entry) {
	// A command that is not in code has no mention, and a finding then covers the whole value.
	place := func(text.Range) text.Range { return entry.Value }
	at, _ := slices.BinarySearchFunc(c.mentions, entry.Value.Start, func(m mention.Mention, offset int) int { return m.Offset(0) - offset })
	if at < len(c.mentions) && entry.Value.Holds(c.mentions[at].Offset(0)) {
		c.isBound[at] = true
		if strings.HasPrefix(entry.Command, c.mentions[at].Text) {
			place = c.mentions[at].Range
		}
	}
	resolution := c.index.Resolve(dir, entry.Command)
	c.note(resolution.Problems)
	for _, dead := range resolution.Dead {
		c.report(entry.Command, dead, place(dead.Word))
	}
}
