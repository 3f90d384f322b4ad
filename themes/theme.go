// Package themes holds colours by role, and the styles that the workbench and the subcommands
// derive from them. Nothing here asks the terminal a question.
package themes

import (
	"image/color"

	"charm.land/lipgloss/v2"
)

// Color is a terminal colour by number, "0" to "255", or "#rrggbb". The empty Color is the
// terminal's own.
type Color string

// Value returns the colour as Lip Gloss takes it.
func (c Color) Value() color.Color { return lipgloss.Color(string(c)) }

// Palette gives each role its colour.
type Palette struct {
	// Text is ordinary text, Muted what matters less, and Border the lines between areas.
	Text, Muted, Border Color
	// Accent marks where the user is and what they can press.
	Accent                        Color
	Success, Warning, Error, Note Color
	// Code is commands and code spans, and Link is link targets.
	Code, Link Color
	// Selection is the selected row's background. Without one the row is drawn in reverse.
	Selection Color
	// Background is what the workbench paints the terminal, so that Text can be read on it.
	Background Color
}

// Theme is a palette with a ready style for each role. It is never changed once made, so
// goroutines may share it.
type Theme struct {
	Name    string
	Palette Palette

	Text, Muted, Border, Accent   lipgloss.Style
	Success, Warning, Error, Note lipgloss.Style
	Code, Link                    lipgloss.Style
	// Bold is emphasis within text, Title a heading, and Key the name of a key to press.
	Bold, Title, Key lipgloss.Style
	// Selected is the row under the cursor, and Match a search hit. Give both plain text.
	Selected, Match lipgloss.Style
	// Added and Removed are the lines of a diff.
	Added, Removed lipgloss.Style
}

// New derives the styles of a palette.
func New(name string, p Palette) *Theme {
	selected := ink(p.Text).Bold(true).Reverse(true)
	if p.Selection != "" {
		selected = selected.UnsetReverse().Background(p.Selection.Value())
	}
	return &Theme{
		Name:     name,
		Palette:  p,
		Text:     ink(p.Text),
		Muted:    quiet(p.Muted),
		Border:   quiet(p.Border),
		Accent:   ink(p.Accent),
		Success:  ink(p.Success),
		Warning:  ink(p.Warning),
		Error:    ink(p.Error).Bold(true),
		Note:     ink(p.Note),
		Code:     ink(p.Code),
		Link:     ink(p.Link),
		Bold:     ink(p.Text).Bold(true),
		Title:    ink(p.Accent).Bold(true),
		Key:      ink(p.Accent).Bold(true),
		Selected: selected,
		Match:    ink(p.Warning).Reverse(true),
		Added:    ink(p.Success),
		Removed:  ink(p.Error),
	}
}

func ink(c Color) lipgloss.Style {
	if c == "" {
		return lipgloss.NewStyle()
	}
	return lipgloss.NewStyle().Foreground(c.Value())
}

// quiet falls back on faint text: of the 16 colours, no grey shows on every background.
func quiet(c Color) lipgloss.Style {
	if c == "" {
		return lipgloss.NewStyle().Faint(true)
	}
	return ink(c)
}
