package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/tui/ui"
)

// Pick chooses one item of a list, and shows the detail of the selected one below it.
type Pick[T any] struct {
	Heading string
	List    ui.List[T]
	Detail  func(ui.Frame, T) []string
	// Verb is the footer's word for enter, which calls Choose. The dialog stays open until something closes it.
	Verb   string
	Choose func(T) tea.Cmd
	// Start, if set, finds the items once the dialog is open. Moved, if set, is told of each newly selected item.
	Start func() tea.Cmd
	Moved func(T) tea.Cmd

	pager ui.Pager
	shown string
}

// Title heads the dialog.
func (p *Pick[T]) Title() string { return p.Heading }

// Floats makes it a ui.Popup.
func (p *Pick[T]) Floats() {}

// Keymap lists the picker's keys.
func (p *Pick[T]) Keymap() ui.Keymap {
	item, ok := p.List.Selected()
	return ui.Keymap{Typing: p.List.Typing(), Actions: slices.Concat(
		[]ui.Action{{Keys: ui.Keys("enter"), Label: p.Verb, Help: "take the selected one", Disabled: ui.Unless(ok, "nothing is selected"),
			Run: func() tea.Cmd { return p.Choose(item) }}},
		p.List.Actions(),
		[]ui.Action{{Keys: ui.Keys("esc"), Label: "back", Help: "go back", Run: ui.Dismiss(p)}},
		p.pager.SideActions(),
	)}
}

// Update takes the filter's text and the mouse, and notices a new selection.
func (p *Pick[T]) Update(msg tea.Msg) tea.Cmd {
	if _, opened := msg.(ui.Opened); opened && p.Start != nil {
		return p.Start()
	}
	p.List.Update(msg)
	item, ok := p.List.Selected()
	if !ok || p.List.ID(item) == p.shown {
		return nil
	}
	p.shown = p.List.ID(item)
	p.pager.Reset()
	if p.Moved == nil {
		return nil
	}
	return p.Moved(item)
}

// View draws the list over the detail.
func (p *Pick[T]) View(f ui.Frame) []string {
	if len(p.List.Items()) == 0 {
		return []string{f.Theme.Muted.Render("Looking…")}
	}
	const detailRows = 10
	lines := p.List.View(f.Sized(f.Width, min(p.List.Rows(), max(f.Height-detailRows, f.Height/3))))
	item, ok := p.List.Selected()
	if !ok {
		return lines
	}
	below := f.Sized(f.Width, f.Height-len(lines)-1)
	return slices.Concat(lines, []string{ui.Rule(f)}, p.pager.SideView(below, p.Detail(below, item)))
}
