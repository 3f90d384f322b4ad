package ui

import (
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/core/text"
)

// Field is one line of text being typed. A paste goes in as text, with its line breaks as spaces.
type Field struct{ input textinput.Model }

// NewField returns a field that holds value, with the cursor at its end.
func NewField(value string) *Field {
	input := textinput.New()
	input.SetVirtualCursor(false)
	// The terminal's own paste is enough; this one would start a clipboard program.
	input.KeyMap.Paste.SetEnabled(false)
	input.Focus()
	input.SetValue(value)
	return &Field{input}
}

// Value is the text typed so far.
func (f *Field) Value() string { return f.input.Value() }

// Update takes a key or a paste, and reports whether the text changed.
func (f *Field) Update(msg tea.Msg) bool {
	before := f.Value()
	f.input, _ = f.input.Update(msg)
	return f.Value() != before
}

// Line draws the field in width cells, scrolled so that the cursor shows.
func (f *Field) Line(width int) string {
	before, under, after := f.parts()
	return Cut(CutLeft(before, width-Width(under)-min(Width(after), 1))+under+after, width)
}

// Lines draws the field on up to height lines, among them the cursor's.
func (f *Field) Lines(width, height int) []string {
	wrap := func(s string) []string { return strings.Split(ansi.Hardwrap(s, max(width, 1), true), "\n") }
	before, under, after := f.parts()
	lines := wrap(before + under + after)
	first := max(len(wrap(before+under))-max(height, 1), 0)
	return lines[first:min(first+max(height, 1), len(lines))]
}

func (f *Field) parts() (before, under, after string) {
	runes, at := []rune(f.Value()+" "), f.input.Position()
	cursor := lipgloss.NewStyle().Reverse(true)
	return text.OneLine(string(runes[:at])), cursor.Render(text.OneLine(string(runes[at]))),
		strings.TrimSuffix(text.OneLine(string(runes[at+1:])), " ")
}
