package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// statement is a mention that has the form of a command.
type statement struct {
	mention.Mention
	// at is its place among the file's mentions, and line the part of its text that a shell would be given.
	at   int
	line string
}

// stated judges the mention at an index of c.mentions, in the light of the commands before it.
func (c *checker) stated(at int) {
	s := statement{c.mentions[at], at, commandOf(c.mentions[at])}
	if s.line == "" {
		return
	}
	before := len(c.Findings)
	if c.trail.enter(s.Mention, c.home); !c.trail.lost {
		c.judge(s)
	}
	c.follow(s, len(c.Findings) > before)
}

// judge reports each part of a line that the file claims to work, and that works in no folder which the file could mean.
func (c *checker) judge(s statement) {
	dir, resolution := c.placed(s)
	if resolution.Verdict != tasks.No && len(resolution.Problems) == 0 {
		return
	}
	if c.work += proseWork; !c.isClaim(s) {
		c.disown(s, resolution.Dead)
		return
	}
	c.note(resolution.Problems)
	for _, dead := range resolution.Dead {
		if c.isRealName(s, dead) && !c.worksElsewhere(s, dir, dead) {
			c.report(s.line, c.clearest(s, dir, dead), s.Range(dead.Word))
		}
	}
}

// written returns a dead word as the line has it, without its quotes.
func (s statement) written(dead tasks.Dead) string {
	return strings.Trim(s.line[dead.Word.Start:dead.Word.End], `"'`)
}

// remarkStarts open the words that people write after a command without a "#".
var remarkStarts = []string{" - ", " – ", " — ", " → ", " -> ", " => ", " // ", " / ", " (", "   ", "\t"}

// unfinished matches a command that goes on, whatever comes next: in a quote or a subshell, after "&&", or as "cd -".
var unfinished = text.Pattern(`["'(]|(?:&&|\bcd)$`)

var choiceList = text.Pattern(` \S*\w\|\w`)

// commandOf returns the start of a mention that may be a command line, or "".
func commandOf(m mention.Mention) string {
	line := m.Text
	for _, start := range remarkStarts {
		if before, _, found := strings.Cut(line, start); found && !unfinished().MatchString(before) {
			line = strings.TrimSpace(before)
		}
	}
	// A bar with no space beside it parts choices, as in "-t bug|task", and what follows is no command.
	if choices := choiceList().FindStringIndex(line); choices != nil {
		line = line[:choices[0]]
	}
	if !isCommand(m, line) {
		return ""
	}
	return line
}

// runs ends the words that ask for a script to be run.
var runs = text.Pattern(`(?i)\b(?:run|running|execute|invoke):?$`)

// isCommand tells a command from a name or a path, which may stand in code too.
func isCommand(m mention.Mention, line string) bool {
	program, _, hasArguments := strings.Cut(line, " ")
	fromHere := strings.HasPrefix(program, "./")
	switch {
	case m.Fence != nil && !slices.Contains(plainLanguages, m.Fence.Language):
		return true
	case !strings.Contains(program, "/") || strings.Contains(program, "="):
		return hasArguments
	case hasArguments:
		return fromHere || m.Fence == nil
	}
	isShellScript := slices.Contains([]string{"", ".sh", ".bash", ".ps1"}, path.Ext(program))
	isLabelled := m.Fence == nil && m.After == "" && (strings.HasSuffix(m.Before, ":") || m.Before == "" && m.IsInCommandColumn())
	return isShellScript && (fromHere || isLabelled || runs().MatchString(m.Before))
}

// plainLanguages mark a block that may as well hold prose or a listing.
var plainLanguages = []string{"", "text", "txt", "plain", "plaintext"}
