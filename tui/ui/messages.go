package ui

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// Send returns the command that delivers msg.
func Send(msg tea.Msg) tea.Cmd {
	return func() tea.Msg { return msg }
}

// Messages from the root to panes.
type (
	// Reloaded brings a new snapshot: at the start, after a write, and when files change on disk.
	// A pane reads it in a command, and drops a result that belongs to an earlier snapshot.
	Reloaded struct{ Snapshot *snapshot.Snapshot }

	// Checked brings the findings of the latest snapshot, in order of file and place.
	Checked struct{ Findings []lint.Finding }

	// Opened tells a dialog that it is on the screen, so that it can start slow work.
	Opened struct{}

	// Settled goes to the pane on top after every message, so that it can load what a new selection needs.
	Settled struct{}

	// Resized gives a tab its frame, at the start and whenever the size or the theme changes.
	Resized struct{ Frame Frame }

	// Click is a press of the left button, from the pane's top left corner.
	Click struct{ X, Y int }

	// Wheel is a turn of the wheel by Lines, which is negative upward.
	Wheel struct{ X, Y, Lines int }
)

// Messages from a pane to the root.
type (
	// Bind opens the bind prompt for a slot of the scope that covers the folder Dir.
	Bind struct {
		Slot contract.Slot
		Dir  string
	}

	// Edit opens the user's editor at a line.
	Edit struct{ Place text.Place }

	// Status shows a line of text until the next key.
	Status struct {
		Text   string
		Failed bool
	}

	// Open puts a dialog over the screen.
	Open struct{ Dialog Pane }

	// Close takes a dialog away, with any that lie over it.
	Close struct{ Dialog Pane }

	// Write applies a plan, records it for undo and closes every dialog.
	Write struct{ Plan edit.Plan }

	// Watch asks for a reload when something changes in the folder of one of these files.
	Watch struct{ Files []string }

	// Resume continues an action on the event loop, after the slow part of it.
	// Keys typed meanwhile wait for the command that it returns, as they do for an action's.
	Resume func() tea.Cmd
)

// Fail returns the command that shows an error on the status line.
func Fail(err error) tea.Cmd {
	return Send(Status{Text: err.Error(), Failed: true})
}

// Show returns the command that opens a dialog.
func Show(dialog Pane) tea.Cmd { return Send(Open{dialog}) }

// Dismiss returns the Run function that closes a dialog.
func Dismiss(dialog Pane) func() tea.Cmd {
	return func() tea.Cmd { return Send(Close{dialog}) }
}

// Loaded is the end of a Load. The root calls it on the event loop.
type Loaded func() tea.Cmd

// Load does slow work off the event loop, then hands its result to done on the loop.
// Work must not touch the pane; done may.
func Load[T any](work func() T, done func(T) tea.Cmd) tea.Cmd {
	return func() tea.Msg {
		result := work()
		return Loaded(func() tea.Cmd { return done(result) })
	}
}

// Redraw returns the command that draws a frame ten times a second, for as long as going holds.
// Going is asked on the event loop.
func Redraw(going func() bool) tea.Cmd {
	return func() tea.Msg {
		return Loaded(func() tea.Cmd {
			if !going() {
				return nil
			}
			return tea.Tick(100*time.Millisecond, func(time.Time) tea.Msg { return Redraw(going)() })
		})
	}
}
