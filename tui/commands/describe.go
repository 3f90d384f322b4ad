package commands

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/text"
	"skillbench/themes"
	"skillbench/tui/ui"
)

const (
	// slotColumn fits the longest standard name, ValidateDeps, and a gap.
	slotColumn = 14
	// detailRows is what a dialog's list leaves for the selected row's detail, rule included.
	detailRows = 5
	// shortestNote is the least of a cut note that still says something.
	shortestNote = 16
)

// purposes tell a newcomer what to put in a slot.
var purposes = map[contract.Slot]string{
	contract.Validation:    "The one check that a change must pass before it is done.",
	contract.Test:          "Runs the tests once, with no watch mode.",
	contract.Format:        "Formats the code in place.",
	contract.Install:       "Installs the dependencies.",
	contract.Typecheck:     "Checks types without building.",
	contract.Lint:          "Runs the linters.",
	contract.Build:         "Builds the project.",
	contract.ValidateDeps:  "Checks the dependencies and the rules between modules.",
	contract.Benchmark:     "Runs the benchmarks.",
	contract.MarkdownLint:  "Lints the Markdown files.",
	contract.LinkCheck:     "Checks the links in the docs.",
	contract.CitationCheck: "Checks the citations in the docs.",
}

func tierHeading(slot contract.Slot) string {
	return ui.Capital(strings.ReplaceAll(string(slot.Tier()), "-", " "))
}

// slotLine draws one row of a table: a mark, the slot, its value, and a note at the right if that fits.
func slotLine(f ui.Frame, mark string, slot contract.Slot, value, note string) string {
	line := fmt.Sprintf("%s %-*s %s", mark, slotColumn-1, ui.Safe(string(slot)), value)
	room := f.Width - ui.Width(line) - 3
	if room < min(ui.Width(note), shortestNote) {
		return ui.Cut(line, f.Width)
	}
	return ui.Spread(line, ui.Cut(note, room)+" ", f.Width)
}

func bindingStyle(t *themes.Theme, b contract.Binding) lipgloss.Style {
	if b.Command == "" {
		return t.Muted
	}
	return t.Code
}

func bindingText(t *themes.Theme, b contract.Binding) string {
	return bindingStyle(t, b).Render(ui.Safe(b.String()))
}

func confidence(t *themes.Theme, c detect.Confidence) string {
	style := t.Muted
	switch c {
	case detect.High:
		style = t.Success
	case detect.Medium:
		style = t.Warning
	}
	return style.Render(string(c))
}

// headline names a slot and says what it is for.
func headline(f ui.Frame, slot contract.Slot) []string {
	return ui.Bullet(f.Theme.Title.Render(ui.Safe(string(slot)))+"  ", f.Theme.Muted, purposes[slot], f.Width)
}

// standing says what a slot holds now, where that is written, and why it is stale.
func standing(f ui.Frame, row core.Row) []string {
	if row.State == contract.Unbound {
		return nil
	}
	lines := ui.Bullet(ui.StateMark(f.Theme, row.State)+" ", bindingStyle(f.Theme, row.Binding), row.String(), f.Width)
	source := row.Source.String()
	if row.Inherited {
		source = "inherited from " + source
	}
	if beside := lines[0] + "  " + f.Theme.Link.Render(ui.Safe(source)); len(lines) == 1 && ui.Width(beside) <= f.Width {
		lines[0] = beside
	} else {
		lines = append(lines, ui.Bullet("  ", f.Theme.Link, source, f.Width)...)
	}
	for _, dead := range row.Dead {
		lines = append(lines, ui.Bullet("  ", f.Theme.Error, dead.Message, f.Width)...)
	}
	return lines
}

// evidence lists what speaks for a suggestion, and what it leaves out.
func evidence(f ui.Frame, s detect.Suggestion) []string {
	var lines []string
	for _, e := range s.Evidence {
		place := f.Theme.Link.Render(ui.CutLeft(ui.Safe(e.String()), f.Width-2))
		note := ui.Safe(text.Shorten(e.Note, 2*f.Width))
		if ui.Width(place)+ui.Width(note)+4 <= f.Width || note == "" {
			lines = append(lines, "  "+place+"  "+f.Theme.Muted.Render(note))
			continue
		}
		lines = append(append(lines, "  "+place), ui.Bullet("    ", f.Theme.Muted, note, f.Width)...)
	}
	if s.Caveat != "" {
		lines = append(lines, ui.Bullet(f.Theme.Warning.Render("  ! "), f.Theme.Warning, s.Caveat, f.Width)...)
	}
	return lines
}

// offered lists a slot's suggestions with their evidence, or says that there are none.
func offered(f ui.Frame, row core.Row) []string {
	if len(row.Suggestions) == 0 {
		if row.State != contract.Unbound {
			return nil
		}
		return ui.Paragraph(f.Theme.Text, nothingFound(row)+" Press c to type a command, or n to mark it n/a.", f.Width)
	}
	var lines []string
	for i, s := range row.Suggestions {
		lead := "Suggested "
		if i > 0 {
			lead = "Or "
		}
		command := ui.Bullet(f.Theme.Accent.Render(lead), f.Theme.Code, s.Command, f.Width-len("  "+detect.Medium))
		command[len(command)-1] += "  " + confidence(f.Theme, s.Confidence)
		lines = append(append(lines, command...), evidence(f, s)...)
	}
	return lines
}

func nothingFound(row core.Row) string {
	if row.NotApplicable != "" {
		return "Nothing to suggest: " + row.NotApplicable + "."
	}
	return "Nothing to suggest."
}

// problems names the manifests that could not be read, since suggestions may be missing for them.
func problems(f ui.Frame, table core.Table) []string {
	var lines []string
	for _, p := range table.Problems {
		lines = append(lines, ui.Bullet(f.Theme.Warning.Render("! "), f.Theme.Warning, p.Source.String()+": "+p.Message, f.Width)...)
	}
	return lines
}

// candidate is the command that the try key runs for a row: its own, else the best suggestion.
func candidate(row core.Row) string {
	if row.State == contract.Unbound && len(row.Suggestions) > 0 {
		return row.Suggestions[0].Command
	}
	return row.Command
}
