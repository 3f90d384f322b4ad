package tui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/lint"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

const longestStatus = 4

// header names the repository and the scope, and sums up their state.
func (r *root) header(f ui.Frame) string {
	var parts []string
	table := r.commands.Table()
	if len(table.Rows) > 0 {
		missing, all, style := len(table.Missing()), len(contract.RequiredSlots), f.Theme.Success
		if missing > 0 {
			style = f.Theme.Warning
		}
		parts = append(parts, style.Render(fmt.Sprintf("required %d/%d", all-missing, all)))
	}
	for _, severity := range []lint.Severity{lint.Error, lint.Warning, lint.Note} {
		if n := r.counts[severity]; n > 0 {
			_, style := ui.Severity(f.Theme, severity)
			parts = append(parts, style.Render(text.Count(n, string(severity))))
		}
	}
	name, state := " "+f.Theme.Title.Render("skillbench")+"  ", strings.Join(parts, "   ")+" "
	place := ui.Safe(filepath.ToSlash(filepath.Join(filepath.Base(r.snap.Repo.Root()), table.Dir)))
	return ui.Spread(name+f.Theme.Bold.Render(ui.CutLeft(place, f.Width-ui.Width(name+state)-2)), state, f.Width)
}

// tabBar draws the tabs. Brackets mark the active one where there is no colour.
func (r *root) tabBar(f ui.Frame) string {
	var bar string
	for i, tab := range r.tabs {
		number := strconv.Itoa(i + 1)
		label := " " + f.Theme.Muted.Render(number) + " " + f.Theme.Text.Render(tab.Title()) + " "
		if i == r.active {
			label = f.Theme.Selected.Render("[" + number + " " + tab.Title() + "]")
		}
		if len(r.dialogs) == 0 {
			r.targets = append(r.targets, target{area{ui.Width(bar), 1, ui.Width(label), 1}, number})
		}
		bar += label + " "
	}
	return bar
}

// statusLines take the place of the lower rule, and grow upward for a long message. With no message,
// the rule carries the progress of a slow check.
func (r *root) statusLines(f ui.Frame) []string {
	if r.status.Text == "" {
		if progress := r.findings.Progress(f); progress != "" {
			return []string{ui.Rule(f.Sized(f.Width-ui.Width(progress)-2, 1)) + " " + progress}
		}
		return nil
	}
	mark, style := " ", f.Theme.Bold
	if r.status.Failed {
		mark, style = f.Theme.Error.Render(" ✗ "), f.Theme.Error
	}
	lines := ui.Bullet(mark, style, r.status.Text, f.Width-margin)
	return lines[:min(len(lines), longestStatus)]
}

// footer shows the keys that can be pressed now. Where they do not all fit, help and quit stay.
func (r *root) footer(f ui.Frame) string {
	var hints []ui.Action
	width := margin
	for _, action := range r.keymap().Live() {
		if action.Label != "" && action.Disabled == "" {
			hints = append(hints, action)
			width += hintWidth(action)
		}
	}
	for i := len(hints) - 1; i > 0 && width-hintGap > f.Width; i-- {
		if !essential(hints[i]) {
			width -= hintWidth(hints[i])
			hints = slices.Delete(hints, i, i+1)
		}
	}
	line := ui.Spaces(margin)
	for _, hint := range hints {
		r.targets = append(r.targets, target{area{ui.Width(line), f.Height - 1, hintWidth(hint) - hintGap, 1}, hint.Keys[0]})
		line += f.Theme.Key.Render(hint.Keys[0]) + " " + f.Theme.Muted.Render(hint.Label) + ui.Spaces(hintGap)
	}
	return strings.TrimRight(line, " ")
}

const hintGap = 2

func hintWidth(hint ui.Action) int { return ui.Width(hint.Keys[0]+" "+hint.Label) + hintGap }

// essential keys are the ways out and the way to all the others.
func essential(hint ui.Action) bool {
	switch hint.Keys[0] {
	case "esc", "u", "?", "q":
		return true
	}
	return false
}
