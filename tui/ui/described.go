package ui

import "strings"

// Described draws a row of a list: a styled name, the first line of a description if there is room, and a note.
func Described(f Frame, name, description, note string) string {
	const nameColumn = 28
	if f.Width >= 2*nameColumn {
		line, _, _ := strings.Cut(strings.TrimSpace(description), "\n")
		name += Spaces(nameColumn-Width(name)) + "  " + f.Theme.Muted.Render(Safe(line))
	}
	return Spread(name, note, f.Width)
}
