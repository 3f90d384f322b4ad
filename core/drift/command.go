package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/mention"
)

// remarkStarts open the words that people write after a command without a "#".
var remarkStarts = []string{" - ", " – ", " — ", " → ", " -> ", " => ", " // ", " / ", " (", "   ", "\t"}

// commandOf returns the start of a mention that may be a command line, or "".
func commandOf(m mention.Mention) string {
	line := m.Text
	for _, start := range remarkStarts {
		if before, _, found := strings.Cut(line, start); found && !strings.HasSuffix(before, "&&") && !strings.ContainsAny(before, `"'(`) {
			line = strings.TrimSpace(before)
		}
	}
	program, _, hasArguments := strings.Cut(line, " ")
	inShell := m.Fence != nil && !isPlain(m)
	switch {
	case !strings.Contains(program, "/") || strings.Contains(program, "="):
		if !hasArguments && !inShell {
			return ""
		}
	// A path by itself names a file. It is a command in a shell block, or as ./script.
	case !inShell && !hasArguments && (!strings.HasPrefix(program, "./") || !slices.Contains([]string{"", ".sh", ".bash", ".ps1"}, path.Ext(program))):
		return ""
	case !inShell && m.Fence != nil && !strings.HasPrefix(program, "./"):
		return ""
	}
	return line
}

// isPlain reports whether m stands in a block that is not marked as shell, and may as well be prose or a listing.
func isPlain(m mention.Mention) bool {
	return m.Fence != nil && slices.Contains([]string{"", "text", "txt", "plain", "plaintext"}, m.Fence.Language)
}
