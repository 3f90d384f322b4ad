package tui

import (
	tea "charm.land/bubbletea/v2"

	"skillbench/tui/ui"
)

const wheelLines = 3

// finished follows the last message of an awaited command.
type finished struct{}

// await holds input back until cmd has delivered its messages. Keys typed quickly then mean the same as
// keys typed slowly: the second enter reaches the dialog that the first one opens.
func (r *root) await(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	r.busy++
	return tea.Sequence(cmd, ui.Send(finished{}))
}

func (r *root) finish() tea.Cmd {
	r.busy--
	var cmds []tea.Cmd
	for r.busy == 0 && len(r.queue) > 0 {
		msg := r.queue[0]
		r.queue = r.queue[1:]
		cmds = append(cmds, r.input(msg))
	}
	return tea.Batch(cmds...)
}

func (r *root) input(msg tea.Msg) tea.Cmd {
	if r.busy > 0 {
		if key, ok := msg.(tea.KeyPressMsg); ok && key.String() == "ctrl+c" {
			return tea.Quit
		}
		r.queue = append(r.queue, msg)
		return nil
	}
	r.status = ui.Status{}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		if action, ok := r.keymap().Find(msg.String()); ok {
			return r.take(action)
		}
	case tea.MouseClickMsg:
		return r.click(msg.Mouse())
	case tea.MouseWheelMsg:
		return r.wheel(msg.Mouse())
	}
	// A paste is never looked up as keys, so it cannot confirm anything.
	return r.top().Update(msg)
}

func (r *root) take(action ui.Action) tea.Cmd {
	if action.Disabled != "" {
		r.status = ui.Status{Text: ui.Capital(action.Disabled) + "."}
		return nil
	}
	return r.await(action.Run())
}

// area is a rectangle of the screen.
type area struct{ x, y, width, height int }

func (a area) holds(m tea.Mouse) bool {
	return m.X >= a.x && m.X < a.x+a.width && m.Y >= a.y && m.Y < a.y+a.height
}

// target is a part of the frame that stands for a key.
type target struct {
	area
	key string
}

func (r *root) click(m tea.Mouse) tea.Cmd {
	if m.Button != tea.MouseLeft {
		return nil
	}
	// A click is never text, even while a field has the focus.
	keymap := ui.Keymap{Actions: r.keymap().Actions}
	for _, t := range r.targets {
		if action, ok := keymap.Find(t.key); ok && t.holds(m) {
			return r.take(action)
		}
	}
	if !r.content.holds(m) {
		return nil
	}
	return r.top().Update(ui.Click{X: m.X - r.content.x, Y: m.Y - r.content.y})
}

func (r *root) wheel(m tea.Mouse) tea.Cmd {
	wheel := ui.Wheel{X: m.X - r.content.x, Y: m.Y - r.content.y, Lines: wheelLines}
	if m.Button == tea.MouseWheelUp {
		wheel.Lines = -wheelLines
	} else if m.Button != tea.MouseWheelDown {
		return nil
	}
	return r.top().Update(wheel)
}
