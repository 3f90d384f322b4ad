package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/text"
)

// remarkStarts open the words that people write after a command without a "#".
var remarkStarts = []string{" - ", " – ", " — ", " → ", " -> ", " => ", " // ", " / ", " (", "   ", "\t"}

var choiceList = text.Pattern(` \S*\w\|\w`)

// commandOf returns the start of a mention that may be a command line, or "".
func commandOf(m mention.Mention) string {
	line := m.Text
	for _, start := range remarkStarts {
		if before, _, found := strings.Cut(line, start); found && !strings.HasSuffix(before, "&&") && !strings.ContainsAny(before, `"'(`) {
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
