// Package ui is what every part of the workbench shares: the pane interface,
// the action record, the messages between a pane and the root, and widgets.
package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/themes"
)

// Pane is a tab or a dialog. It does no I/O outside the commands that it returns.
type Pane interface {
	// Title names the tab or heads the dialog: "Skills (12)".
	Title() string
	// Keymap lists what the keys do now.
	Keymap() Keymap
	// Update takes every message but the input that is meant for another pane or that an action took.
	Update(tea.Msg) tea.Cmd
	// View draws the pane. The root cuts whatever does not fit.
	View(Frame) []string
}

// Popup is a dialog that needs little room, so on a wide screen it floats over what opened it.
type Popup interface {
	Pane
	Floats()
}

// Frame is the room that a view has, and its colours.
type Frame struct {
	Width, Height int
	Theme         *themes.Theme
}

// Sized returns the frame with another size, which is never negative.
func (f Frame) Sized(width, height int) Frame {
	return Frame{Width: max(width, 0), Height: max(height, 0), Theme: f.Theme}
}

// Keymap is a pane's actions in its present state.
type Keymap struct {
	Actions []Action
	// Typing is set while a text field has the focus. Letters are then text, and reach Update.
	Typing bool
}

// Action is one thing that a key does. The same record drives dispatch, the
// footer, the help screen and the keys page of the manual.
type Action struct {
	// Keys are named as tea.KeyPressMsg.String names them. The footer shows the first.
	Keys []string
	// Label is a word or two for the footer. An action without one is only in the help.
	Label string
	// Help says what the action does, in a short phrase.
	Help string
	// Disabled says why the action cannot be taken now. The key then shows this instead.
	Disabled string
	// Off marks an action of another mode: it takes no key, and only the manual lists it.
	Off bool
	Run func() tea.Cmd
}

// Keys lists an action's keys.
func Keys(keys ...string) []string { return keys }

// Do makes a Run function of a change that needs no command.
func Do(change func()) func() tea.Cmd {
	return func() tea.Cmd {
		change()
		return nil
	}
}

// Unless returns reason where ok is false, for Action.Disabled.
func Unless(ok bool, reason string) string {
	if ok {
		return ""
	}
	return reason
}

// When returns the actions, switched off unless on is true.
func When(on bool, actions ...Action) []Action {
	for i := range actions {
		actions[i].Off = actions[i].Off || !on
	}
	return actions
}

// Live returns the actions that have a key now, each with only those keys. An
// earlier action keeps a key from a later one.
func (k Keymap) Live() []Action {
	var live []Action
	taken := map[string]bool{}
	for _, action := range k.Actions {
		if action.Off {
			continue
		}
		action.Keys = slices.DeleteFunc(slices.Clone(action.Keys), func(key string) bool {
			return taken[key] || k.Typing && editsText(key)
		})
		for _, key := range action.Keys {
			taken[key] = true
		}
		if len(action.Keys) > 0 {
			live = append(live, action)
		}
	}
	return live
}

// Find returns the action that a key takes now.
func (k Keymap) Find(key string) (Action, bool) {
	for _, action := range k.Live() {
		if slices.Contains(action.Keys, key) {
			return action, true
		}
	}
	return Action{}, false
}

// editsText reports whether a text field needs the key.
func editsText(key string) bool {
	switch key {
	case "space", "left", "right", "home", "end", "backspace", "delete", "ctrl+u", "ctrl+d":
		return true
	}
	return len(key) == 1
}
