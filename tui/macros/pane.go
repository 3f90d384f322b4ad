// Package macros is the Macros pane: the registry, a form for a macro's arguments, and the turn
// that they render.
package macros

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/macro"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/needs"
	"skillbench/tui/ui"
)

// Pane is the registry beside, or above, the selected macro.
type Pane struct {
	// snap is the latest snapshot, and listed the one that the list was read from.
	snap, listed *snapshot.Snapshot
	err          error
	frame        ui.Frame
	list         ui.List[*macro.Macro]
	form         form
	// open gives the keys to the selected macro: to its form, or to its turn if it has no arguments.
	open bool

	turn      turn
	rendering bool
	pager     ui.Pager
}

// New returns the pane, which fills in when it is given a snapshot.
func New() *Pane {
	p := &Pane{form: form{fields: map[fieldKey]*ui.Field{}}}
	p.list = ui.List[*macro.Macro]{
		ID:   func(m *macro.Macro) string { return m.Path },
		Text: func(m *macro.Macro) string { return m.Name + " " + m.Path + " " + m.Description },
		Name: func(m *macro.Macro) string { return m.Name },
		Row:  drawRow,
	}
	return p
}

// Title names the tab.
func (p *Pane) Title() string {
	if count := len(p.list.Items()); count > 0 {
		return fmt.Sprintf("Macros (%d)", count)
	}
	return "Macros"
}

func (p *Pane) filling() bool { return p.open && len(p.form.params()) > 0 }

// Keymap lists the keys of the list, or of the macro that is open.
func (p *Pane) Keymap() ui.Keymap {
	selected, ok := p.list.Selected()
	none := ui.Unless(ok, "no macro is selected")
	enter, copyKeys := "read", ui.Keys("y", "ctrl+y")
	switch {
	case len(p.turn.Unbound) > 0:
		enter = "bind"
	case len(p.form.params()) > 0:
		enter = "arguments"
	}
	return ui.Keymap{Typing: p.list.Typing() || p.filling(), Actions: slices.Concat(
		ui.When(!p.open && !p.list.Typing(),
			ui.Action{Keys: ui.Keys("enter"), Label: enter, Help: "open the macro, first binding a slot that it lacks",
				Disabled: none, Run: p.enter},
			ui.Action{Keys: ui.Keys("right", "l"), Help: "open the macro", Disabled: none, Run: ui.Do(func() { p.open = true })}),
		ui.When(!p.open, p.list.Actions()...),
		ui.When(p.filling(), p.form.actions(p.close)...),
		ui.When(!p.list.Typing(), slices.Concat(
			[]ui.Action{
				{Keys: copyKeys, Label: "copy", Help: "copy the turn to the clipboard", Disabled: none, Run: p.copyTurn},
				{Keys: ui.Keys("e"), Label: "edit", Help: "open the macro in your editor, at its fault if it has one", Disabled: none,
					Run: func() tea.Cmd { return ui.Send(ui.Edit{Place: place(selected)}) }},
				{Keys: ui.Keys("b"), Help: "bind a slot that the macro needs",
					Disabled: ui.Unless(len(p.turn.needs) > 0, "this macro needs no slot"), Run: p.bind},
			},
			ui.When(p.open, append(p.pager.Actions(),
				ui.Action{Keys: ui.Keys("esc", "left", "h"), Label: "back", Help: "go back to the list", Run: ui.Do(p.close)})...),
			p.pager.SideActions(),
		)...),
	)}
}

func (p *Pane) close() { p.open = false }

func (p *Pane) bind() tea.Cmd { return needs.Bind(p.turn.needs, p.listed.Dir) }

func place(m *macro.Macro) text.Place {
	if len(m.Faults) > 0 {
		return text.Place{File: m.Path, Line: m.Faults[0].Line}
	}
	return text.Place{File: m.Path, Line: max(m.BodyLine, 1)}
}

// Update takes new snapshots and input, then renders again if anything that the turn depends on has changed.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Reloaded:
		return p.reload(msg.Snapshot)
	case ui.Resized:
		p.frame = msg.Frame
	case ui.Click:
		return tea.Batch(p.click(msg), p.sync())
	case ui.Wheel:
		if p.split().InList(msg.X, msg.Y) {
			p.list.Update(msg)
		} else {
			p.pager.Scroll(msg.Lines)
		}
	case tea.KeyPressMsg, tea.PasteMsg:
		p.list.Update(msg)
		if p.filling() {
			p.form.update(msg)
		}
	}
	return p.sync()
}

func (p *Pane) click(at ui.Click) tea.Cmd {
	split := p.split()
	if split.InList(at.X, at.Y) {
		p.close()
		p.list.Update(at)
		return nil
	}
	x, y := split.InDetail(at.X, at.Y)
	if p.form.macro == nil || p.list.Typing() || x < 0 || y < 0 {
		return nil
	}
	about, slots := len(describe(split.Detail, p.form.macro)), len(needs.Lines(split.Detail, p.turn.needs))
	if y >= about && y < about+slots {
		return p.bind()
	}
	p.open = true
	p.form.click(y - about - slots)
	return nil
}

type listing struct {
	registry macro.Registry
	err      error
}

func (p *Pane) reload(s *snapshot.Snapshot) tea.Cmd {
	p.snap = s
	read := func() listing {
		registry, err := macro.Open(s)
		return listing{registry, err}
	}
	return ui.Load(read, func(l listing) tea.Cmd {
		if s != p.snap {
			return nil
		}
		p.listed, p.err = s, l.err
		p.list.SetItems(l.registry)
		return p.sync()
	})
}

func (p *Pane) split() ui.Split { return ui.ReadingSplit(p.frame, p.list.Rows(), p.open) }

// View draws the registry and the selected macro.
func (p *Pane) View(f ui.Frame) []string {
	switch {
	case p.err != nil:
		return ui.Notice(f, f.Theme.Error, p.err.Error(), "Mend the file and this pane will reload.")
	case p.listed == nil:
		return ui.Notice(f, f.Theme.Muted, "Looking for macros…", "")
	case len(p.list.Items()) == 0:
		return ui.Notice(f, f.Theme.Bold, "No macros yet",
			"A macro is a prompt with arguments, which you copy or push into an agent's run. Run `skillbench new macro NAME` to start one.")
	}
	split := p.split()
	return split.Join(p.list.View(split.List), p.detail(split.Detail))
}

func (p *Pane) detail(f ui.Frame) []string {
	if p.form.macro == nil {
		return nil
	}
	lines := slices.Concat(describe(f, p.form.macro), needs.Lines(f, p.turn.needs), p.form.view(f.Sized(f.Width, max(f.Height/3, 2)), p.open))
	lines = append(lines, p.turn.heading(f)...)
	return append(lines, p.pager.View(f.Sized(f.Width, f.Height-len(lines)), p.turn.lines)...)
}

func describe(f ui.Frame, m *macro.Macro) []string {
	name := f.Theme.Title.Render(ui.Safe(m.Name))
	lines := []string{ui.Spread(name, f.Theme.Muted.Render(ui.CutLeft(ui.Safe(m.Path), f.Width-ui.Width(name)-2)), f.Width)}
	if m.Description != "" {
		description := ui.Paragraph(f.Theme.Text, text.Shorten(text.Squish(m.Description), f.Width*f.Height/8), f.Width)
		lines = append(lines, description...)
	}
	if m.ShadowedBy != "" {
		lines = append(lines, ui.Paragraph(f.Theme.Warning, "Shadowed: this name runs "+m.ShadowedBy, f.Width)...)
	}
	if m.Hint != "" && len(m.Params) == 0 {
		lines = append(lines, ui.Cut(f.Theme.Muted.Render("Takes  ")+ui.Safe(m.Hint), f.Width))
	}
	return lines
}

func drawRow(f ui.Frame, m *macro.Macro) string {
	name, note := ui.Safe(m.Name), ""
	switch {
	case len(m.Faults) > 0:
		note = f.Theme.Error.Render("✗ broken")
	case m.ShadowedBy != "":
		name, note = f.Theme.Muted.Render(name), f.Theme.Warning.Render("shadowed")
	case m.Dialect != macro.Liquid:
		note = f.Theme.Muted.Render(string(m.Dialect))
	}
	return ui.Described(f, name, m.Description, note)
}
