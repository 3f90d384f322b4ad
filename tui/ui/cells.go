package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"skillbench/core/text"
)

// Width is the number of cells that styled text takes.
func Width(s string) int { return ansi.StringWidth(s) }

// Cut shortens styled text to width cells, ending in an ellipsis if it cut.
func Cut(s string, width int) string {
	if width <= 0 {
		return ""
	}
	return ansi.Truncate(s, width, "…")
}

// CutLeft is Cut from the other end, for paths.
func CutLeft(s string, width int) string {
	over := Width(s) - width
	if over <= 0 || width <= 0 {
		return Cut(s, width)
	}
	cut := ansi.TruncateLeft(s, over+1, "…")
	if Width(cut) > width {
		// The cut fell inside a wide character, which was kept.
		cut = ansi.TruncateLeft(s, over+2, "…")
	}
	return cut
}

// Fit cuts or pads styled text to exactly width cells.
func Fit(s string, width int) string {
	cells := Width(s)
	if cells > width {
		s = Cut(s, width)
		cells = Width(s)
	}
	return s + Spaces(width-cells)
}

// Spread puts left and right at the two ends of width cells. Left gives way.
func Spread(left, right string, width int) string {
	if right == "" {
		return Cut(left, width)
	}
	return Cut(Fit(left, width-Width(right)-1)+" "+right, width)
}

// Spaces returns n spaces, or none if n is negative.
func Spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

// Safe makes one line of text from a file fit to show. Only its start is kept,
// so that a huge line costs no more than a screenful.
func Safe(s string) string {
	const longest = 2000
	return text.OneLine(text.Shorten(s, longest))
}

// Capital starts a phrase of our own with a capital.
func Capital(s string) string {
	if s == "" {
		return s
	}
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

// Untab puts spaces for tabs, whose width a terminal would choose by the column.
func Untab(s string) string { return strings.ReplaceAll(s, "\t", "    ") }

// Shown makes any number of lines from a file fit to show.
func Shown(s string) string { return Untab(text.Printable(s)) }

// Wrap makes text from a file fit to show, and breaks it into lines of at most width cells.
func Wrap(s string, width int) []string {
	return strings.Split(WrapWords(Shown(s), max(width, 1)), "\n")
}

// WrapWords breaks styled text at spaces, and within a word only if it is wider than a line.
func WrapWords(s string, width int) string {
	// Wrap would split a --flag at its hyphens, so they pass through it as non-breaking ones.
	const nonBreaking = "\u2011"
	if strings.Contains(s, nonBreaking) {
		s = ansi.Wrap(s, width, "")
	} else {
		s = strings.ReplaceAll(ansi.Wrap(strings.ReplaceAll(s, "-", nonBreaking), width, ""), nonBreaking, "-")
	}
	// Wrap lets a deep indent run over.
	return ansi.Hardwrap(s, width, true)
}

// Indent puts first before the first line, and as many spaces before the others.
func Indent(first string, lines []string) []string {
	indented := make([]string, len(lines))
	for i, line := range lines {
		indented[i] = first + line
		first = Spaces(Width(first))
	}
	return indented
}

// Block cuts or pads lines to exactly the frame's size.
func Block(f Frame, lines []string) []string {
	block := make([]string, f.Height)
	for i := range block {
		if i < len(lines) {
			block[i] = Fit(lines[i], f.Width)
		} else {
			block[i] = Spaces(f.Width)
		}
	}
	return block
}
