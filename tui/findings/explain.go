package findings

import (
	"fmt"
	"slices"
	"strings"

	"skillbench/core/lint"
	"skillbench/tui/ui"
)

// explain draws a finding: what is wrong, its source, each fix, and why it matters.
func (p *Pane) explain(f ui.Frame, finding *lint.Finding) []string {
	mark, style := ui.Severity(f.Theme, finding.Severity)
	what := slices.Concat(
		ui.Bullet(style.Render(mark+" "+string(finding.Severity))+" ", f.Theme.Bold, finding.Message, f.Width),
		ui.Paragraph(f.Theme.Muted, strings.TrimSpace(finding.Place().String()+"  "+finding.Rule), f.Width),
	)
	var help, why []string
	// The help is for the command line, where no fix is on show.
	if finding.Help != "" && len(finding.Fixes) == 0 {
		help = ui.Bullet(f.Theme.Accent.Render("Help "), f.Theme.Text, finding.Help, f.Width)
	}
	if rule := lint.Lookup(finding.Rule); rule != nil {
		why = ui.Bullet(f.Theme.Accent.Render("Why  "), f.Theme.Text, rule.Why, f.Width)
	}
	return ui.Stack(f, what, excerpt(f, finding), help, p.fixes(f, finding), why)
}

// excerpt draws the finding's line with the fault underlined, shifted so that the fault shows.
func excerpt(f ui.Frame, finding *lint.Finding) []string {
	if finding.Excerpt == (lint.Excerpt{}) {
		return nil
	}
	_, style := ui.Severity(f.Theme, finding.Severity)
	gutter := fmt.Sprintf("%4d │ ", finding.Line)
	room := f.Width - ui.Width(gutter)
	fault := ui.Safe(finding.Excerpt.Fault)
	const keptAfter = 8
	before := ui.CutLeft(ui.Safe(finding.Excerpt.Before), max(room-ui.Width(fault)-keptAfter, room/3))
	fault = ui.Cut(fault, room-ui.Width(before))
	return []string{
		f.Theme.Muted.Render(gutter) + ui.Cut(before+style.Render(fault)+ui.Safe(finding.Excerpt.After), room),
		ui.Spaces(ui.Width(gutter+before)) + style.Render(strings.Repeat("^", max(ui.Width(fault), 1))),
	}
}

func (p *Pane) fixes(f ui.Frame, finding *lint.Finding) []string {
	if len(finding.Fixes) == 0 {
		return ui.Bullet(f.Theme.Accent.Render("Fix  "), f.Theme.Text, "This one needs your own edit: press e to open the file at the line.", f.Width)
	}
	var groups [][]string
	for i, fix := range finding.Fixes {
		label := "Fix  "
		if i > 0 {
			label = "Or   "
		}
		lines := ui.Bullet(f.Theme.Accent.Render(label), f.Theme.Bold, fix.Title, f.Width)
		if fix.Kind == lint.Safe {
			lines[len(lines)-1] += f.Theme.Success.Render(" (safe)")
		}
		if p.preview.id == finding.Fingerprint && i < len(p.preview.options) {
			o := p.preview.options[i]
			lines = append(lines, ui.Indent(ui.Spaces(len(label)), drawOption(f.Sized(f.Width-len(label), f.Height), o, o.brief))...)
		}
		groups = append(groups, lines)
	}
	return slices.Concat(groups...)
}

// drawOption shows what a fix would change, or what it will ask.
func drawOption(f ui.Frame, o option, diff *ui.Diff) []string {
	switch {
	case o.err != nil:
		return ui.Paragraph(f.Theme.Error, o.err.Error(), f.Width)
	case o.Kind == lint.Words:
		return ui.Paragraph(f.Theme.Muted, "Asks you: "+o.Prompt, f.Width)
	case o.Kind == lint.Bind:
		return ui.Paragraph(f.Theme.Muted, "Opens the bind prompt for "+string(o.Slot)+".", f.Width)
	}
	return diff.Lines(f)
}
