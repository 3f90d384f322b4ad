package tui

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"skillbench/tui/ui"
)

// keymap is the top pane's actions, then the root's.
func (r *root) keymap() ui.Keymap {
	keymap := r.top().Keymap()
	keymap.Actions = slices.Concat(keymap.Actions, r.actions(keymap.Typing))
	return keymap
}

// actions are the keys that work in every pane. Some work in dialogs too.
func (r *root) actions(typing bool) []ui.Action {
	_, helping := r.top().(*help)
	return slices.Concat(
		ui.When(len(r.dialogs) == 0, r.tabActions()...),
		ui.When(len(r.dialogs) == 0,
			ui.Action{Keys: ui.Keys("u"), Label: "undo", Help: "undo the last write",
				Disabled: ui.Unless(r.undoable, "there is nothing to undo"), Run: r.undo},
			ui.Action{Keys: ui.Keys("U", "ctrl+r"), Label: "redo", Help: "redo the last undone write",
				Disabled: ui.Unless(r.redoable, "there is nothing to redo"), Run: r.redo},
		),
		[]ui.Action{
			{Keys: ui.Keys("R"), Help: "read every file again", Run: func() tea.Cmd { return ui.Send(ui.Loaded(r.reload)) }},
			{Keys: ui.Keys("T"), Help: "switch to the next theme",
				Disabled: ui.Unless(len(r.themes) > 1, "NO_COLOR is set, so there is one theme"), Run: r.nextTheme},
			{Keys: ui.Keys("M"), Help: "switch the mouse off, to select text, or on", Run: ui.Do(r.toggleMouse)},
			{Keys: ui.Keys("ctrl+z"), Help: "suspend to the shell", Run: func() tea.Cmd { return tea.Suspend }},
			{Keys: ui.Keys("?", "f1"), Label: ui.Unless(typing, "help"), Help: "list the keys", Off: helping, Run: r.showHelp},
			{Keys: ui.Keys("q", "ctrl+c"), Label: ui.Unless(typing, "quit"), Help: "quit, and print what was changed",
				Run: func() tea.Cmd { return tea.Quit }},
		},
	)
}

func (r *root) tabActions() []ui.Action {
	show := func(tab int) func() tea.Cmd { return ui.Do(func() { r.active = (tab + len(r.tabs)) % len(r.tabs) }) }
	var actions []ui.Action
	for i := range r.tabs {
		actions = append(actions, ui.Action{Keys: ui.Keys(strconv.Itoa(i + 1)), Help: "go to the pane with that number", Run: show(i)})
	}
	return append(actions,
		ui.Action{Keys: ui.Keys("tab"), Help: "go to the next pane", Run: show(r.active + 1)},
		ui.Action{Keys: ui.Keys("shift+tab"), Help: "go to the previous pane", Run: show(r.active - 1)},
	)
}

// paneName is a tab's title without its count.
func paneName(pane ui.Pane) string {
	name, _, _ := strings.Cut(pane.Title(), " (")
	return name
}

func (r *root) nextTheme() tea.Cmd {
	r.themes = append(r.themes[1:], r.themes[0])
	r.status = ui.Status{Text: "Theme: " + r.themes[0].Name}
	return r.resized()
}

func (r *root) toggleMouse() {
	r.status = ui.Status{Text: "The mouse is off, so the terminal can select text."}
	r.mouse = !r.mouse
	if r.mouse {
		r.status = ui.Status{Text: "The mouse is on."}
	}
}

func (r *root) showHelp() tea.Cmd {
	keymap := r.top().Keymap()
	own, all := keymap.Live(), r.keymap().Live()
	return ui.Show(&help{sections: []section{{paneName(r.top()), own}, {"Everywhere", all[len(own):]}}})
}
