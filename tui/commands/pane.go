// Package commands is the Commands pane, with the bind prompt, onboarding and the scope picker.
package commands

import (
	"context"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// Pane shows one scope's table by tier, and what is known about the selected slot.
type Pane struct {
	snap *snapshot.Snapshot
	// dir is the scope that is wanted, and table the one that has been read.
	dir   string
	table core.Table
	err   error
	// offered is set once the table has its suggestions, which take longer than its rows.
	offered   bool
	referrers map[contract.Slot][]core.Referrer
	// stopSearch ends the search for the last snapshot's referrers.
	stopSearch context.CancelFunc

	list   ui.List[core.Row]
	detail ui.Detail
}

// New returns the pane for the scope around the snapshot's working folder.
func New(s *snapshot.Snapshot) *Pane {
	p := &Pane{snap: s, dir: core.NearestScope(s), stopSearch: func() {}}
	p.list = ui.List[core.Row]{
		ID:    func(r core.Row) string { return string(r.Slot) },
		Text:  func(r core.Row) string { return string(r.Slot) + " " + r.String() },
		Group: func(r core.Row) string { return tierHeading(r.Slot) },
		Row:   drawRow,
	}
	return p
}

// Table is the table on show. It has no rows until it has been read.
func (p *Pane) Table() core.Table { return p.table }

// Title names the tab.
func (p *Pane) Title() string { return "Commands" }

// Keymap lists the pane's keys.
func (p *Pane) Keymap() ui.Keymap {
	row, ok := p.list.Selected()
	ok = ok && p.err == nil
	none := ui.Unless(ok, "no slot is selected")
	unread := ui.Unless(p.err == nil && len(p.table.Rows) > 0, "the table has not been read")
	open := func(prepare func(*Prompt) *Prompt) func() tea.Cmd {
		return p.withOffers(func() tea.Cmd { return ui.Show(prepare(bindPrompt(p.snap, p.table, row.Slot))) })
	}
	own := []ui.Action{
		{Keys: ui.Keys("enter"), Label: "bind", Help: "choose the slot's command", Disabled: none, Run: open(asIs)},
		{Keys: ui.Keys("t"), Label: "try", Help: "run the slot's command, or its best suggestion",
			Disabled: ui.Unless(ok && candidate(row) != "", "this slot has no command to try"), Run: func() tea.Cmd { return p.try(row) }},
		{Keys: ui.Keys("n"), Label: "n/a", Help: "mark the slot n/a, with a reason", Disabled: none, Run: open(markingNA)},
		{Keys: ui.Keys("c"), Help: "type the slot's command", Disabled: none, Run: open((*Prompt).typing)},
		{Keys: ui.Keys("x"), Help: "unbind the slot", Disabled: ui.Unless(ok && row.State != contract.Unbound, "this slot is not bound"),
			Run: func() tea.Cmd { return confirm(p.snap, p.table.Dir, row.Slot, contract.Nothing()) }},
		{Keys: ui.Keys("a"), Help: "add a slot of your own", Disabled: unread, Run: p.askSlot},
		{Keys: ui.Keys("e"), Label: "edit", Help: "open AGENTS.md in your editor, at the slot's line",
			Disabled: ui.Unless(p.table.Exists || row.Source.File != "", "there is no AGENTS.md yet; bind a slot to start one"),
			Run:      func() tea.Cmd { return ui.Send(ui.Edit{Place: p.place(row)}) }},
		{Keys: ui.Keys("s"), Label: "scope", Help: "pick another package or folder", Run: p.pickScope},
		{Keys: ui.Keys("o"), Label: ui.Unless(len(p.table.Missing()) == 0, "onboard"), Help: "propose a command for every slot",
			Disabled: unread, Run: func() tea.Cmd { return ui.Show(newOnboarding(p)) }},
	}
	return ui.Keymap{Typing: p.list.Typing(), Actions: p.list.Around(append(own, p.detail.SideActions()...))}
}

func (p *Pane) place(row core.Row) text.Place {
	if row.Source.File != "" && p.err == nil {
		return row.Source
	}
	return text.Place{File: p.table.File, Line: 1}
}

// try runs a bound command where it is bound, and a suggestion in the scope.
func (p *Pane) try(row core.Row) tea.Cmd {
	if row.Command != "" {
		return ui.Show(dialog.NewTry(p.snap, path.Dir(row.Source.File), row.Command, nil))
	}
	command, dir := candidate(row), p.table.Dir
	return ui.Show(dialog.NewTry(p.snap, dir, command, func() tea.Cmd { return confirm(p.snap, dir, row.Slot, contract.Runs(command)) }))
}

func (p *Pane) askSlot() tea.Cmd {
	return ui.Show(dialog.NewAsk("Add a slot", "Name it with a capital, such as TestIos. Skills and templates can then refer to it.", "",
		func(name string) tea.Cmd {
			slot, err := contract.ParseSlot(name)
			if err != nil {
				return ui.Fail(err)
			}
			return ui.Show(bindPrompt(p.snap, p.table, slot))
		}))
}

// Bind returns the command that opens the bind prompt for another pane.
func (p *Pane) Bind(request ui.Bind) tea.Cmd {
	s := p.snap
	return func() tea.Msg {
		table, err := core.Commands(s, core.NearestScope(s.In(path.Clean(request.Dir))), request.Slot)
		if err != nil {
			return ui.Fail(err)()
		}
		return ui.Open{Dialog: bindPrompt(s, table.WithOffers(s), request.Slot)}
	}
}

// bindPrompt asks about one slot, then shows the diff.
func bindPrompt(s *snapshot.Snapshot, table core.Table, slot contract.Slot) *Prompt {
	return newPrompt(s, table, table.Row(slot), func(prompt *Prompt, choice contract.Binding) tea.Cmd {
		if choice.State == contract.Unbound {
			return ui.Dismiss(prompt)()
		}
		return confirm(s, table.Dir, slot, choice)
	})
}

func confirm(s *snapshot.Snapshot, dir string, slot contract.Slot, choice contract.Binding) tea.Cmd {
	return dialog.Confirm(s, core.Bind{Dir: dir, Assignments: []contract.Assignment{{Slot: slot, Binding: choice}}}.Plan)
}

// Update reloads, and takes the filter's text and the mouse.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	if reloaded, ok := msg.(ui.Reloaded); ok {
		p.snap = reloaded.Snapshot
		return p.reload()
	}
	p.detail.Route(msg, p.list.Update)
	return nil
}

// View draws the table and the selected slot.
func (p *Pane) View(f ui.Frame) []string {
	if p.err != nil {
		return ui.Notice(f, f.Theme.Error, p.err.Error(), "Mend the file and this pane will reload. Press s to look at another scope.")
	}
	if len(p.table.Rows) == 0 {
		return nil
	}
	split := ui.NewSplit(f, ui.Even, min(p.list.Rows(), f.Height*3/5))
	row, ok := p.list.Selected()
	var detail []string
	if ok {
		detail = p.explain(split.Detail, row)
	}
	return p.detail.View(split, p.list.View(split.List), string(row.Slot), detail)
}

func drawRow(f ui.Frame, row core.Row) string {
	mark, note := ui.StateMark(f.Theme, row.State), ""
	switch {
	case row.State == contract.Stale:
		note = f.Theme.Error.Render("stale")
		if row.Inherited {
			note = f.Theme.Muted.Render("inherited, ") + note
		}
	case row.Inherited:
		note = f.Theme.Muted.Render("inherited")
		if len(row.Suggestions) > 0 && row.Suggestions[0].Command != row.Command {
			note += f.Theme.Muted.Render("; here ") + hint(f, row)
		}
	case row.State == contract.Unbound:
		note = hint(f, row)
	}
	if row.State == contract.Unbound && row.Slot.Tier() != contract.Required {
		mark = f.Theme.Muted.Render("·")
	}
	return slotLine(f, mark, row.Slot, bindingText(f.Theme, row.Binding), note)
}

func (p *Pane) explain(f ui.Frame, row core.Row) []string {
	suggestions := []string{f.Theme.Muted.Render("Looking for commands…")}
	if p.offered {
		suggestions = offered(f, row)
	}
	summary, places := referredBy(f, p.referrers[row.Slot])
	return ui.Stack(f, problems(f, p.table), slices.Concat(headline(f, row.Slot), standing(f, row), summary), suggestions, places)
}
