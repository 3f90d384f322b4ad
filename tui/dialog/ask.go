package dialog

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/text"
	"skillbench/tui/ui"
)

// Ask asks for a line of words. It stays under whatever its answer opens, so esc returns to the text.
type Ask struct {
	title, question string
	field           *ui.Field
	answer          func(words string) tea.Cmd
}

// NewAsk returns a dialog that starts from draft, and hands the words to answer.
func NewAsk(title, question, draft string, answer func(words string) tea.Cmd) *Ask {
	return &Ask{title: title, question: question, field: ui.NewField(draft), answer: answer}
}

// Title heads the dialog.
func (a *Ask) Title() string { return a.title }

// Floats makes it a ui.Popup.
func (a *Ask) Floats() {}

// Keymap lists the keys that are not text.
func (a *Ask) Keymap() ui.Keymap {
	words := strings.TrimSpace(a.field.Value())
	return ui.Keymap{Typing: true, Actions: []ui.Action{
		{Keys: ui.Keys("enter"), Label: "continue", Help: "go on with these words",
			Disabled: ui.Unless(words != "", "type something first"),
			Run:      func() tea.Cmd { return a.answer(words) }},
		{Keys: ui.Keys("esc"), Label: "back", Help: "go back", Run: ui.Dismiss(a)},
	}}
}

// Update takes text.
func (a *Ask) Update(msg tea.Msg) tea.Cmd {
	a.field.Update(msg)
	return nil
}

// View draws the question and the field.
func (a *Ask) View(f ui.Frame) []string {
	question := ui.Paragraph(f.Theme.Text, a.question, f.Width)
	field := ui.Indent(f.Theme.Accent.Render("> "), a.field.Lines(f.Width-2, f.Height-len(question)-2))
	if len(field) > 1 {
		length := text.Count(utf8.RuneCountInString(a.field.Value()), "character")
		field = append(field, ui.Spread("", f.Theme.Muted.Render(length), f.Width))
	}
	return ui.Sections(question, field)
}
