package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"skillbench/tui/ui"
)

const keyColumn = 16

// help lists the keys that worked when it was opened.
type help struct {
	sections []section
	pager    ui.Pager
}

type section struct {
	title   string
	actions []ui.Action
}

// merged joins neighbouring actions that are described alike, such as the number keys.
func (s section) merged() []ui.Action {
	var merged []ui.Action
	for _, action := range s.actions {
		if last := len(merged) - 1; last >= 0 && merged[last].Help == action.Help {
			merged[last].Keys = slices.Concat(merged[last].Keys, action.Keys)
			continue
		}
		merged = append(merged, action)
	}
	return merged
}

func (h *help) Title() string { return "Keys" }

func (h *help) Keymap() ui.Keymap {
	back := ui.Action{Keys: ui.Keys("esc", "?", "enter"), Label: "back", Help: "close the help", Run: ui.Dismiss(h)}
	return ui.Keymap{Actions: append(h.pager.Actions(), back)}
}

func (h *help) Update(msg tea.Msg) tea.Cmd {
	if wheel, ok := msg.(ui.Wheel); ok {
		h.pager.Scroll(wheel.Lines)
	}
	return nil
}

func (h *help) View(f ui.Frame) []string {
	if !f.Wide() {
		return h.pager.View(f, ui.Sections(h.sections[0].draw(f), h.sections[1].draw(f)))
	}
	split := ui.NewSplit(f, ui.Even, 0)
	left, right := h.sections[0].draw(split.List), h.sections[1].draw(split.Detail)
	tall := ui.NewSplit(f.Sized(f.Width, max(len(left), len(right))), ui.Even, 0)
	return h.pager.View(f, tall.Join(left, right))
}

func (s section) draw(f ui.Frame) []string {
	lines := []string{f.Theme.Title.Render(ui.Safe(s.title))}
	for _, action := range s.merged() {
		style, what := f.Theme.Text, action.Help
		if action.Disabled != "" {
			style, what = f.Theme.Muted, what+" ("+action.Disabled+")"
		}
		keys := ui.Fit(f.Theme.Key.Render(strings.Join(action.Keys, " ")), keyColumn-1) + " "
		lines = append(lines, ui.Bullet(keys, style, what, f.Width)...)
	}
	return lines
}
