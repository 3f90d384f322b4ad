package tasks

import (
	"strings"

	"skillbench/core/text"
)

// People write command lines that a shell would misread. Each rewrite here keeps the length, and so the offsets.

var standIn = text.Pattern(`<[\pL.][^<>|&;\n]*[^<>\s]>|<\pL>|\{\{[^{}\n]*\}\}`)

// maskStandIns turns <name> and {{name}} into variables. A shell would take the first for redirections.
func maskStandIns(line string) string {
	if !strings.ContainsAny(line, "<{") {
		return line
	}
	return standIn().ReplaceAllStringFunc(line, func(found string) string { return "$" + strings.Repeat("_", len(found)-1) })
}

var windowsSeparator = text.Pattern(`[\w.]+(?:\\[\w.-]+)+`)

// withSlashes rewrites the paths of a line for Windows. A shell would drop their backslashes.
func withSlashes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	return windowsSeparator().ReplaceAllStringFunc(line, func(found string) string { return strings.ReplaceAll(found, `\`, "/") })
}
