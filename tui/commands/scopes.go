package commands

import (
	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// scopePicker lists the repository's packages, with the table of the selected one.
type scopePicker struct {
	dialog.Pick[core.Scope]
	pane *Pane
	// tables has an entry for each scope that was selected, which is nil while it is being read.
	tables map[string]*reading
}

// pickScope opens the picker at once, since finding the scopes walks the tree.
func (p *Pane) pickScope() tea.Cmd { return ui.Show(&newScopePicker(p).Pick) }

func newScopePicker(pane *Pane) *scopePicker {
	sp := &scopePicker{pane: pane, tables: map[string]*reading{}}
	dir := func(s core.Scope) string { return s.Dir }
	sp.Pick = dialog.Pick[core.Scope]{
		Heading: "Pick a scope",
		List:    ui.List[core.Scope]{ID: dir, Text: dir, Row: drawScope},
		Detail:  sp.drawTable,
		Verb:    "open",
		Choose:  sp.open,
		Moved:   sp.read,
	}
	sp.Start = sp.find
	return sp
}

func (sp *scopePicker) find() tea.Cmd {
	s := sp.pane.snap
	return ui.Load(func() []core.Scope { return core.Scopes(s) }, func(scopes []core.Scope) tea.Cmd {
		sp.List.SetItems(scopes)
		sp.List.Select(sp.pane.dir)
		return nil
	})
}

func (sp *scopePicker) read(scope core.Scope) tea.Cmd {
	if _, begun := sp.tables[scope.Dir]; begun {
		return nil
	}
	sp.tables[scope.Dir] = nil
	return ui.Load(sp.pane.reader(scope.Dir, true), func(r reading) tea.Cmd {
		sp.tables[scope.Dir] = &r
		return nil
	})
}

func (sp *scopePicker) open(scope core.Scope) tea.Cmd {
	sp.pane.dir = scope.Dir
	return tea.Sequence(sp.pane.load(), ui.Dismiss(&sp.Pick)())
}

func drawScope(f ui.Frame, scope core.Scope) string {
	name, note := ui.Safe(scope.Dir), ""
	if scope.Dir == "." {
		name = ". (the root)"
	}
	if scope.HasFile {
		note = "has " + contract.FileName + " "
	}
	return ui.Spread(ui.CutLeft(name, f.Width-len(note)-1), f.Theme.Muted.Render(note), f.Width)
}

// drawTable shows a scope's own, inherited and suggested commands.
func (sp *scopePicker) drawTable(f ui.Frame, scope core.Scope) []string {
	r := sp.tables[scope.Dir]
	if r == nil {
		return []string{f.Theme.Muted.Render("Reading…")}
	}
	if r.err != nil {
		return ui.Paragraph(f.Theme.Error, r.err.Error(), f.Width)
	}
	var lines []string
	for _, row := range r.table.Rows {
		lines = append(lines, drawRow(f, row))
	}
	return lines
}
