// Package needs shows the slots that a skill or a macro needs, and leads to the bind prompt.
package needs

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

const (
	label    = "Needs  "
	maxLines = 2
)

func lacking(row core.Row) bool { return row.State == contract.Unbound || row.State == contract.Stale }

// Lines draws each slot with its state. Where they do not all fit, it counts the rest.
func Lines(f ui.Frame, rows []core.Row) []string {
	if len(rows) == 0 {
		return nil
	}
	lines, room := []string{""}, f.Width-len(label)
	for i, row := range rows {
		chip, last := ui.StateMark(f.Theme, row.State)+" "+ui.Safe(string(row.Slot)), len(lines)-1
		if lacking(row) {
			chip += f.Theme.Muted.Render(" (" + string(row.State) + ")")
		}
		switch {
		case lines[last] == "":
			lines[last] = chip
		case ui.Width(lines[last]+chip)+2 <= room:
			lines[last] += "  " + chip
		case len(lines) < maxLines:
			lines = append(lines, chip)
		default:
			lines[last] = ui.Spread(lines[last], f.Theme.Muted.Render(fmt.Sprintf("+%d", len(rows)-i)), room)
			return ui.Indent(f.Theme.Muted.Render(label), lines)
		}
	}
	return ui.Indent(f.Theme.Muted.Render(label), lines)
}

// Bind opens the bind prompt for the only slot, or first asks which, starting at one that lacks a command.
func Bind(rows []core.Row, dir string) tea.Cmd {
	prompt := func(row core.Row) tea.Cmd { return ui.Send(ui.Bind{Slot: row.Slot, Dir: dir}) }
	if len(rows) == 1 {
		return prompt(rows[0])
	}
	pick := &dialog.Pick[core.Row]{Heading: "Bind which slot?", Verb: "bind", Choose: prompt, Detail: detail}
	pick.List = ui.List[core.Row]{
		ID: func(row core.Row) string { return string(row.Slot) },
		Row: func(f ui.Frame, row core.Row) string {
			return ui.StateMark(f.Theme, row.State) + " " + ui.Safe(string(row.Slot))
		},
	}
	pick.List.SetItems(rows)
	pick.List.Move(slices.IndexFunc(rows, lacking))
	return ui.Show(pick)
}

func detail(f ui.Frame, row core.Row) []string {
	return ui.Paragraph(f.Theme.Text, row.String(), f.Width)
}
