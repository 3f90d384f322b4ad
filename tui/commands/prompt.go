package commands

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/snapshot"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// The prompt's rows that follow the suggestions, whose rows count from 0.
const (
	typeRow = -1 - iota
	naRow
	skipRow
)

// promptListTop is the row at which the choices start, below the headline and a blank one.
const promptListTop = 2

// Prompt asks what one slot should hold: a suggestion, a typed command, n/a, or nothing for now.
type Prompt struct {
	snap  *snapshot.Snapshot
	table core.Table
	row   core.Row
	// answer takes the choice, which is Unbound for a skip. The prompt stays open until something closes it.
	answer func(contract.Binding) tea.Cmd

	list    ui.List[int]
	fields  map[int]*ui.Field
	editing bool
	pager   ui.Pager
}

func newPrompt(s *snapshot.Snapshot, table core.Table, row core.Row, answer func(*Prompt, contract.Binding) tea.Cmd) *Prompt {
	p := &Prompt{snap: s, table: table, row: row, fields: map[int]*ui.Field{}}
	p.answer = func(b contract.Binding) tea.Cmd { return answer(p, b) }
	p.list = ui.List[int]{ID: strconv.Itoa, Row: p.drawRow}
	var rows []int
	for i := range row.Suggestions {
		rows = append(rows, i)
	}
	p.list.SetItems(append(rows, typeRow, naRow, skipRow))
	if len(row.Suggestions) == 0 {
		p.edit(typeRow)
	}
	return p
}

// edit puts the cursor in a row's field. A new field starts from what there is to change.
func (p *Prompt) edit(row int) *Prompt {
	if from := p.selected(); row == typeRow && from >= 0 {
		p.fields[row] = ui.NewField(p.row.Suggestions[from].Command)
	} else if p.fields[row] == nil {
		p.fields[row] = ui.NewField(p.prefill(row))
	}
	p.list.Select(strconv.Itoa(row))
	p.editing = true
	return p
}

// typing opens the prompt in its command field, which holds the slot's own command if it has one.
func (p *Prompt) typing() *Prompt {
	p.list.Select(strconv.Itoa(typeRow))
	return p.edit(typeRow)
}

func (p *Prompt) prefill(row int) string {
	switch {
	case row == typeRow:
		return p.row.Command
	case p.row.Reason != "":
		return p.row.Reason
	}
	return p.row.NotApplicable
}

func (p *Prompt) selected() int {
	row, _ := p.list.Selected()
	return row
}

// choice is the selected row's value.
func (p *Prompt) choice() contract.Binding {
	row := p.selected()
	switch {
	case row >= 0:
		return contract.Runs(p.row.Suggestions[row].Command)
	case p.fields[row] == nil:
		return contract.Nothing()
	case row == typeRow:
		return contract.Runs(p.fields[row].Value())
	}
	return contract.DoesNotApply(p.fields[row].Value())
}

func (p *Prompt) accept() tea.Cmd {
	if row := p.selected(); !p.editing && (row == typeRow || row == naRow) {
		p.edit(row)
		return nil
	}
	if err := p.choice().Validate(); err != nil {
		return ui.Fail(err)
	}
	return p.answer(p.choice())
}

func (p *Prompt) move(by int) {
	p.editing = false
	p.list.Move(by)
	p.pager.Reset()
}

// Title names the slot and the file.
func (p *Prompt) Title() string { return "Bind " + string(p.row.Slot) + " in " + p.table.File }

// Floats makes it a ui.Popup.
func (p *Prompt) Floats() {}

// Keymap lists the prompt's keys.
func (p *Prompt) Keymap() ui.Keymap {
	choice := p.choice()
	try := ui.Action{Keys: ui.Keys("t", "ctrl+t"), Label: "try", Help: "run the command first",
		Disabled: ui.Unless(choice.Command != "", "there is no command here to try"),
		Run: func() tea.Cmd {
			return ui.Show(dialog.NewTry(p.snap, p.table.Dir, choice.Command, func() tea.Cmd { return p.answer(choice) }))
		}}
	return ui.Keymap{Typing: p.editing, Actions: slices.Concat(
		[]ui.Action{
			{Keys: ui.Keys("enter"), Label: "choose", Help: "take the selected row", Run: p.accept},
			try,
			{Keys: ui.Keys("c"), Label: "type", Help: "type a command, starting from the selected one",
				Run: ui.Do(func() { p.edit(typeRow) })},
			{Keys: ui.Keys("n", "ctrl+n"), Label: "n/a", Help: "mark the slot n/a, with a reason",
				Disabled: ui.Unless(!p.editing || p.selected() != naRow, "type the reason, then press enter"), Run: ui.Do(func() { p.edit(naRow) })},
			{Keys: ui.Keys("s", "ctrl+s"), Label: "skip", Help: "leave the slot as it is",
				Run: func() tea.Cmd { return p.answer(contract.Nothing()) }},
			{Keys: ui.Keys("esc"), Label: "back", Help: "go back", Run: ui.Dismiss(p)},
		},
		p.numberActions(), ui.Movement(p.move, p.list.Len(), p.list.Len()), p.pager.SideActions(),
	)}
}

func (p *Prompt) numberActions() []ui.Action {
	const numberKeys = 9
	var actions []ui.Action
	for i := range numberKeys {
		actions = append(actions, ui.Action{Keys: ui.Keys(strconv.Itoa(i + 1)), Help: "take the suggestion with that number",
			Off: i >= len(p.row.Suggestions),
			Run: func() tea.Cmd { return p.answer(contract.Runs(p.row.Suggestions[i].Command)) }})
	}
	return actions
}

// Update takes text and the mouse. A paste starts a typed command.
func (p *Prompt) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if p.editing {
			p.fields[p.selected()].Update(msg)
		}
	case tea.PasteMsg:
		return p.paste(strings.TrimSpace(msg.Content))
	case ui.Click:
		p.editing = false
		p.list.Update(ui.Below(msg, promptListTop))
	case ui.Wheel:
		p.editing = false
		p.list.Update(msg)
	}
	return nil
}

// paste refuses several lines of shell: joined by spaces, they would mean something else.
func (p *Prompt) paste(content string) tea.Cmd {
	if !p.editing {
		p.fields[typeRow] = ui.NewField("")
		p.typing()
	}
	if p.selected() == typeRow && strings.ContainsAny(content, "\r\n") {
		return ui.Fail(contract.Runs(content).Validate())
	}
	p.fields[p.selected()].Update(tea.PasteMsg{Content: content})
	return nil
}

// View draws the choices over what is known about the selected one.
func (p *Prompt) View(f ui.Frame) []string {
	top := []string{ui.Cut(headline(f.Sized(f.Width*2, 1), p.row.Slot)[0], f.Width), ""}
	p.list.Plain = p.editing
	top = append(top, p.list.View(f.Sized(f.Width, min(p.list.Rows(), max(f.Height-detailRows, 1))))...)
	below := f.Sized(f.Width, f.Height-len(top)-1)
	return slices.Concat(top, []string{ui.Rule(f)}, p.pager.SideView(below, ui.Sections(p.explain(below), p.present(below))))
}

func (p *Prompt) drawRow(f ui.Frame, row int) string {
	key := func(k string) string {
		if p.editing {
			return "  "
		}
		return f.Theme.Key.Render(k) + " "
	}
	if row >= 0 {
		s := p.row.Suggestions[row]
		return ui.Spread(key(strconv.Itoa(row+1))+f.Theme.Code.Render(ui.Safe(s.Command)), confidence(f.Theme, s.Confidence)+" ", f.Width)
	}
	if row == skipRow {
		return key("s") + "Skip for now"
	}
	label, invitation := key("c")+"Command: ", key("c")+"Type a command…"
	if row == naRow {
		label, invitation = key("n")+"n/a because: ", key("n")+"Mark it n/a…"
	}
	switch field := p.fields[row]; {
	case p.editing && row == p.selected():
		return label + field.Line(f.Width-ui.Width(label))
	case field != nil && field.Value() != "":
		return ui.Cut(label+ui.Safe(field.Value()), f.Width)
	}
	return invitation
}

func (p *Prompt) explain(f ui.Frame) []string {
	var advice string
	switch row := p.selected(); row {
	case typeRow:
		advice = "One line of shell, which runs in " + folderName(p.table.Dir) + "."
		if len(p.row.Suggestions) == 0 {
			advice = nothingFound(p.row) + " " + advice
		}
	case naRow:
		advice = "Say why there is no such command, so that an agent does not guess one."
	case skipRow:
		advice = "Nothing is written for " + string(p.row.Slot) + "."
	default:
		s := p.row.Suggestions[row]
		return append(ui.Paragraph(f.Theme.Code, s.Command, f.Width), evidence(f, s)...)
	}
	return ui.Paragraph(f.Theme.Text, advice, f.Width)
}

func (p *Prompt) present(f ui.Frame) []string {
	const label = "Now "
	return ui.Indent(f.Theme.Muted.Render(label), standing(f.Sized(f.Width-len(label), f.Height), p.row))
}

func folderName(dir string) string {
	if dir == "." {
		return "the repository's root"
	}
	return dir
}
