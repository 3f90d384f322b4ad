package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"skillbench/core/edit"
	"skillbench/core/text"
	"skillbench/themes"
)

// Diff is a plan's changes, ready to draw. Make it in a command: comparing files takes time.
type Diff struct {
	lines []diffLine
	// drawn is the lines as last wrapped, for a width and a theme.
	drawn []string
	width int
	theme *themes.Theme
}

// diffLine has the sign of a unified diff, or 0 for a file's name.
type diffLine struct {
	sign byte
	text string
	// parts is the text in stretches that are by turns the same as in the line's other version, and different.
	parts []string
}

// NewDiff compares the files of a plan.
func NewDiff(plan edit.Plan) *Diff {
	d := &Diff{}
	for _, change := range plan.Changes {
		d.lines = append(d.lines, diffLine{text: text.OneLine(describe(change))})
		inHunk := false
		for line := range strings.Lines(edit.Plan{Changes: []edit.Change{change}}.Diff()) {
			if inHunk = inHunk || line[0] == '@'; inHunk {
				content := Safe(strings.TrimRight(Untab(line[1:]), "\r\n"))
				d.lines = append(d.lines, diffLine{line[0], content, []string{content}})
			}
		}
	}
	d.markWords()
	return d
}

// Brief returns only the changed lines, without their long unchanged stretches, and the name of any file but the given one.
func (d *Diff) Brief(file string) *Diff {
	brief := &Diff{lines: slices.DeleteFunc(slices.Clone(d.lines), func(line diffLine) bool {
		return line.sign != '+' && line.sign != '-' && (line.sign != 0 || line.text == text.OneLine(file))
	})}
	for i, line := range brief.lines {
		brief.lines[i].parts = elided(line.parts)
	}
	return brief
}

func describe(change edit.Change) string {
	switch {
	case change.Creates:
		return change.Path + " (new file)"
	case change.MoveTo != "":
		return change.Path + " → " + change.MoveTo
	}
	return change.Path
}

// Lines draws the diff in the frame's width. A changed line is wrapped, so that all of it shows.
func (d *Diff) Lines(f Frame) []string {
	if d.width == f.Width && d.theme == f.Theme {
		return d.drawn
	}
	d.width, d.theme, d.drawn = f.Width, f.Theme, nil
	for i, line := range d.lines {
		switch line.sign {
		case 0:
			if i > 0 {
				d.drawn = append(d.drawn, "")
			}
			d.drawn = append(d.drawn, f.Theme.Bold.Render(CutLeft(line.text, f.Width)))
		case '+', '-':
			d.drawChanged(f, line)
		default:
			d.drawn = append(d.drawn, f.Theme.Muted.Render(Cut(string(line.sign)+line.text, f.Width)))
		}
	}
	return d.drawn
}

func (d *Diff) drawChanged(f Frame, line diffLine) {
	style, sign := f.Theme.Added, string(line.sign)
	if line.sign == '-' {
		style = f.Theme.Removed
	}
	parts := slices.Clone(line.parts)
	for row := range strings.SplitSeq(ansi.Hardwrap(strings.Join(parts, ""), max(f.Width-1, 1), true), "\n") {
		drawn, left := style.Render(sign), len(row)
		for i, part := range parts {
			if taken := min(left, len(part)); taken > 0 {
				drawn += style.Reverse(i%2 == 1).Render(part[:taken])
				parts[i], left = part[taken:], left-taken
			}
		}
		d.drawn, sign = append(d.drawn, drawn), "↪"
	}
}
