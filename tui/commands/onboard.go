package commands

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// Onboarding proposes a command for every slot of the pane's table, and writes them together.
type Onboarding struct {
	pane *Pane
	// chosen holds the user's own choices, which outlast a reload. A skip is an Unbound one.
	chosen map[contract.Slot]contract.Binding
	list   ui.List[core.Proposal]
	detail ui.Detail
	// top is the row at which the list was last drawn.
	top int
}

func newOnboarding(pane *Pane) *Onboarding {
	o := &Onboarding{pane: pane, chosen: map[contract.Slot]contract.Binding{}}
	o.list = ui.List[core.Proposal]{
		ID:    func(p core.Proposal) string { return string(p.Slot) },
		Group: func(p core.Proposal) string { return tierHeading(p.Slot) },
		Row:   o.drawRow,
	}
	o.propose()
	return o
}

func (o *Onboarding) propose() {
	proposals := core.Propose(o.pane.table)
	for i, p := range proposals {
		if choice, ok := o.chosen[p.Slot]; ok {
			proposals[i].Choice = choice
		}
	}
	o.list.SetItems(proposals)
}

func (o *Onboarding) choose(slot contract.Slot, choice contract.Binding) {
	o.chosen[slot] = choice
	o.propose()
}

// unanswered reports whether a proposal needs an answer that the user has not declined to give.
func (o *Onboarding) unanswered(p core.Proposal) bool {
	_, asked := o.chosen[p.Slot]
	return p.NeedsAnswer() && !asked
}

// proceed asks about the next required slot that has no confident proposal, and after the last shows the diff.
func (o *Onboarding) proceed() tea.Cmd {
	o.propose()
	proposals := o.list.Items()
	next := slices.IndexFunc(proposals, o.unanswered)
	if next < 0 {
		return dialog.Confirm(o.pane.snap, core.Onboard(o.pane.table.Dir, proposals).Plan)
	}
	o.list.Select(string(proposals[next].Slot))
	return ui.Show(o.prompt(o.proceed))
}

// prompt asks about the selected row, and goes on with then.
func (o *Onboarding) prompt(then func() tea.Cmd) *Prompt {
	o.propose()
	p, _ := o.list.Selected()
	return newPrompt(o.pane.snap, o.pane.table, p.Row, func(prompt *Prompt, choice contract.Binding) tea.Cmd {
		o.choose(p.Slot, choice)
		return tea.Sequence(ui.Dismiss(prompt)(), then())
	})
}

// Title heads the dialog.
func (o *Onboarding) Title() string { return "Set up the Commands table in " + o.pane.table.File }

// Keymap lists onboarding's keys.
func (o *Onboarding) Keymap() ui.Keymap {
	p, _ := o.list.Selected()
	next := "review"
	if o.pane.offered && slices.ContainsFunc(o.list.Items(), o.unanswered) {
		next = "next"
	}
	command := p.Choice.Command
	if command == "" {
		command = candidate(p.Row)
	}
	stay := func() tea.Cmd { return nil }
	open := func(prepare func(*Prompt) *Prompt) func() tea.Cmd {
		return o.pane.withOffers(func() tea.Cmd { return ui.Show(prepare(o.prompt(stay))) })
	}
	return ui.Keymap{Actions: slices.Concat([]ui.Action{
		{Keys: ui.Keys("enter"), Label: next, Help: "ask about any open required slot, then show the diff",
			Run: o.pane.withOffers(o.proceed)},
		{Keys: ui.Keys("space", "right", "l"), Label: "change", Help: "choose another command for the row", Run: open(asIs)},
		{Keys: ui.Keys("t"), Label: "try", Help: "run the row's command",
			Disabled: ui.Unless(command != "", "this row has no command to try"),
			Run: func() tea.Cmd {
				use := ui.Do(func() { o.choose(p.Slot, contract.Runs(command)) })
				return ui.Show(dialog.NewTry(o.pane.snap, o.pane.table.Dir, command, use))
			}},
		{Keys: ui.Keys("n"), Label: "n/a", Help: "mark the row n/a, with a reason", Run: open(markingNA)},
		{Keys: ui.Keys("s"), Label: "skip", Help: "skip the row, or take its proposal back", Run: ui.Do(func() { o.toggle(p) })},
		{Keys: ui.Keys("esc"), Label: "leave", Help: "leave without writing", Run: ui.Dismiss(o)},
		{Keys: ui.Keys("c"), Label: "type", Help: "type a command for the row", Run: open((*Prompt).typing)},
	}, o.list.Actions(), o.detail.SideActions())}
}

func asIs(p *Prompt) *Prompt      { return p }
func markingNA(p *Prompt) *Prompt { return p.edit(naRow) }

func (o *Onboarding) toggle(p core.Proposal) {
	if choice, ok := o.chosen[p.Slot]; ok && choice.State == contract.Unbound {
		delete(o.chosen, p.Slot)
		o.propose()
		return
	}
	o.choose(p.Slot, contract.Nothing())
}

// Update takes the mouse.
func (o *Onboarding) Update(msg tea.Msg) tea.Cmd {
	o.detail.Route(ui.Below(msg, o.top), o.list.Update)
	return nil
}

// introRows is the opening sentence, and a blank line where there is room.
func introRows(f ui.Frame) int {
	if f.Wide() {
		return 2
	}
	return 1
}

// View draws the proposals, and the evidence for the selected one.
func (o *Onboarding) View(f ui.Frame) []string {
	o.propose()
	o.top = introRows(f)
	body := f.Sized(f.Width, f.Height-o.top)
	p, _ := o.list.Selected()
	split := ui.NewSplit(body, ui.Even, min(o.list.Rows(), max(body.Height-detailRows, body.Height/2)))
	lines := o.detail.View(split, o.list.View(split.List), string(p.Slot), o.explain(split.Detail, p))
	return append(ui.Block(f.Sized(f.Width, o.top), []string{o.intro()}), lines...)
}

func (o *Onboarding) intro() string {
	if !o.pane.offered {
		return "Reading the repository's tasks, CI and docs…"
	}
	var open []contract.Slot
	for _, p := range o.list.Items() {
		if o.unanswered(p) {
			open = append(open, p.Slot)
		}
	}
	if len(open) > 0 {
		return "Enter asks about " + contract.Names(open, "and") + ", then shows the diff."
	}
	return "Agents run what this table says. Enter shows the diff; enter again writes."
}

func (o *Onboarding) drawRow(f ui.Frame, p core.Proposal) string {
	t := f.Theme
	switch {
	case p.Choice.State != contract.Unbound:
		return slotLine(f, t.Added.Render("+"), p.Slot, bindingText(t, p.Choice), basis(f, p))
	case p.State == contract.Stale:
		return drawRow(f, p.Row)
	case p.State != contract.Unbound:
		return slotLine(f, ui.StateMark(t, p.State), p.Slot, bindingText(t, p.Binding), t.Muted.Render("kept"))
	case !o.pane.offered:
		return slotLine(f, " ", p.Slot, t.Muted.Render("…"), "")
	case o.unanswered(p):
		return slotLine(f, ui.StateMark(t, p.State), p.Slot, t.Warning.Render("needs your answer"), hint(f, p.Row))
	}
	return slotLine(f, t.Muted.Render("·"), p.Slot, t.Muted.Render("skip"), hint(f, p.Row))
}

// basis says in a few cells where a choice comes from.
func basis(f ui.Frame, p core.Proposal) string {
	for _, s := range p.Suggestions {
		if s.Command == p.Choice.Command && len(s.Evidence) > 0 {
			return f.Theme.Muted.Render(ui.CutLeft(ui.Safe(s.Evidence[0].String()), f.Width/3))
		}
	}
	return f.Theme.Muted.Render("your choice")
}

// hint says in a few cells what could fill an open slot.
func hint(f ui.Frame, row core.Row) string {
	hint := row.NotApplicable
	if len(row.Suggestions) > 0 {
		hint = "maybe " + row.Suggestions[0].Command
	}
	return f.Theme.Muted.Render(ui.Safe(hint))
}

func (o *Onboarding) explain(f ui.Frame, p core.Proposal) []string {
	var suggestions []string
	if o.pane.offered {
		suggestions = offered(f, p.Row)
	}
	return ui.Stack(f, problems(f, o.pane.table), append(headline(f, p.Slot), standing(f, p.Row)...), suggestions)
}
