package ui

import tea "charm.land/bubbletea/v2"

// Detail is the scrolling side of a Split. It goes back to the top when another row is selected.
type Detail struct {
	Pager
	split Split
	shown string
}

// View joins a list's lines to those of the detail of the row named id.
func (d *Detail) View(split Split, list []string, id string, detail []string) []string {
	if id != d.shown {
		d.Reset()
	}
	d.split, d.shown = split, id
	return split.Join(list, d.SideView(split.Detail, detail))
}

// Route scrolls for a wheel over the detail, and passes on the messages that are meant for the list.
func (d *Detail) Route(msg tea.Msg, list func(tea.Msg)) {
	switch msg := msg.(type) {
	case Wheel:
		if !d.split.InList(msg.X, msg.Y) {
			d.Scroll(msg.Lines)
			return
		}
	case Click:
		if !d.split.InList(msg.X, msg.Y) {
			return
		}
	}
	list(msg)
}

// Below returns a mouse message as seen from rows further down. Any other is returned as it is.
func Below(msg tea.Msg, rows int) tea.Msg {
	switch msg := msg.(type) {
	case Click:
		return Click{msg.X, msg.Y - rows}
	case Wheel:
		return Wheel{msg.X, msg.Y - rows, msg.Lines}
	}
	return msg
}
