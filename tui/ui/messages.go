package ui

import (
	tea "charm.land/bubbletea/v2"

	"skillbench/core/contract"
	"skillbench/core/edit"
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

	// Write applies a plan and records it for undo.
	Write struct{ Plan edit.Plan }
)

// Fail returns the command that shows an error on the status line.
func Fail(err error) tea.Cmd {
	return Send(Status{Text: err.Error(), Failed: true})
}
