package ui

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"skillbench/core/contract"
	"skillbench/core/lint"
	"skillbench/themes"
)

// Paragraph wraps text from a file to width cells, in one style.
func Paragraph(style lipgloss.Style, s string, width int) []string {
	lines := Wrap(s, width)
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// Bullet is a Paragraph that hangs from a styled mark.
func Bullet(mark string, style lipgloss.Style, s string, width int) []string {
	return Indent(mark, Paragraph(style, s, width-Width(mark)))
}

// Sections joins groups of lines with a blank line between those that have any.
func Sections(groups ...[]string) []string {
	var lines []string
	for _, group := range groups {
		if len(lines) > 0 && len(group) > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, group...)
	}
	return lines
}

// Stack is Sections where the frame has room for the blank lines, and leaves them out where it has not.
func Stack(f Frame, groups ...[]string) []string {
	const tall = 20
	if spaced := Sections(groups...); len(spaced) <= f.Height || f.Height >= tall {
		return spaced
	}
	return slices.Concat(groups...)
}

// Notice fills a pane that has nothing to list: a headline, then what to do next.
func Notice(f Frame, style lipgloss.Style, headline, advice string) []string {
	const widest = 76
	width := min(f.Width-2, widest)
	return append([]string{""}, Indent("  ", Sections(Paragraph(style, headline, width), Paragraph(f.Theme.Text, advice, width)))...)
}

// StateMark is the sign of a slot's state, so that colour is never the only one.
func StateMark(t *themes.Theme, state contract.State) string {
	switch state {
	case contract.Bound:
		return t.Success.Render("✓")
	case contract.Stale:
		return t.Error.Render("✗")
	case contract.NotApplicable:
		return t.Muted.Render("-")
	}
	return t.Warning.Render("?")
}

// Progress draws a bar of width cells.
func Progress(t *themes.Theme, done, total, width int) string {
	filled := min(width*done/max(total, 1), width)
	return t.Accent.Render(strings.Repeat("█", filled)) + t.Border.Render(strings.Repeat("░", width-filled))
}

// Severity returns the sign and the style of a finding. The sign says it without colour.
func Severity(theme *themes.Theme, severity lint.Severity) (string, lipgloss.Style) {
	switch severity {
	case lint.Error:
		return "✗", theme.Error
	case lint.Warning:
		return "!", theme.Warning
	}
	return "i", theme.Note
}

// Described draws a row of a list: a styled name, the first line of a description if there is room, and a note.
func Described(f Frame, name, description, note string) string {
	const nameColumn = 28
	if f.Width >= 2*nameColumn {
		line, _, _ := strings.Cut(strings.TrimSpace(description), "\n")
		name += Spaces(nameColumn-Width(name)) + "  " + f.Theme.Muted.Render(Safe(line))
	}
	return Spread(name, note, f.Width)
}
