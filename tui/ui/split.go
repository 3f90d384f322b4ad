package ui

import "strings"

// wideFrom is the width from which a list and its detail stand side by side.
const wideFrom = 96

// Even is the percent of a Split whose two sides matter alike.
const Even = 50

// dividerWidth is the rule between the two sides of a wide Split, with a blank column on either side of it.
const dividerWidth = 3

// Wide reports whether the frame has room for two columns.
func (f Frame) Wide() bool { return f.Width >= wideFrom }

// Split divides a frame between a list and the detail of its selected row.
type Split struct {
	List, Detail Frame
	whole        Frame
}

// NewSplit puts the two side by side in a wide frame, with percent of the width
// for the list. In a narrow one the list has the top rows and the detail the
// rest, so rows of 0 shows only the detail, and the frame's height only the list.
func NewSplit(f Frame, percent, rows int) Split {
	if f.Wide() {
		width := f.Width * percent / 100
		return Split{List: f.Sized(width, f.Height), Detail: f.Sized(f.Width-width-dividerWidth, f.Height), whole: f}
	}
	rows = min(rows, f.Height)
	return Split{List: f.Sized(f.Width, rows), Detail: f.Sized(f.Width, f.Height-rows-min(rows, 1)), whole: f}
}

// OnlyDetail gives the detail the whole frame, however wide.
func OnlyDetail(f Frame) Split { return Split{List: f.Sized(0, 0), Detail: f, whole: f} }

// ReadingSplit gives most of the room to a long detail, and all of a narrow frame while that is being read.
func ReadingSplit(f Frame, listRows int, reading bool) Split {
	const percent, fewestRows = 30, 4
	if reading {
		listRows = 0
	}
	return NewSplit(f, percent, min(listRows, max(f.Height/3, fewestRows)))
}

// Join draws the two parts with a rule between them.
func (s Split) Join(list, detail []string) []string {
	lines := Block(s.List, list)
	if s.Detail.Width == s.whole.Width {
		if s.List.Height > 0 && s.Detail.Height > 0 {
			lines = append(lines, Rule(s.whole))
		}
		return append(lines, detail[:min(len(detail), s.Detail.Height)]...)
	}
	bar := " " + s.whole.Theme.Border.Render("│") + " "
	for i := range lines {
		lines[i] += bar
		if i < len(detail) {
			lines[i] += detail[i]
		}
	}
	return lines
}

// InList reports whether a cell belongs to the list, which starts at the frame's corner.
func (s Split) InList(x, y int) bool { return x < s.List.Width && y < s.List.Height }

// InDetail converts a cell of the frame to one of the detail.
func (s Split) InDetail(x, y int) (int, int) {
	return x - (s.whole.Width - s.Detail.Width), y - (s.whole.Height - s.Detail.Height)
}

// Rule draws a line across the frame.
func Rule(f Frame) string { return f.Theme.Border.Render(strings.Repeat("─", f.Width)) }
