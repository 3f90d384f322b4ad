// Package mdview shows a Markdown file as an agent reads it: styled, but with nothing left out.
// It draws only the rows near the cursor, in commands, so a file's size never holds up a key.
package mdview

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// gutterWidth holds the cursor or a finding's sign.
const gutterWidth = 2

// Model is a viewer. Its methods only note what is wanted: call Sync after any of them.
type Model struct {
	// Focused shows the cursor.
	Focused bool

	look   look
	height int
	// window is what is on screen, which lags behind look and cursor while a job runs.
	window window
	top    int
	// drawing is the page of the job that is running, if one is.
	drawing *page

	cursor spot
	// cursorY is the cursor's row on screen, and owed the rows that it has yet to move.
	cursorY, owed int
	search        search
}

// drawn is the result of a job.
type drawn struct{ window window }

// Show displays a file, or nothing if doc is nil. A new version of the same file keeps its position.
func (m *Model) Show(doc *markdown.Doc) {
	old := m.Doc()
	switch {
	case doc == nil || old == nil || doc.Path != old.Path:
		m.window, m.cursor, m.cursorY, m.owed = window{}, spot{}, 0, 0
		m.look.page, m.search = nil, search{}
	case bytes.Equal(doc.Source, old.Source):
		return
	default:
		m.cursor.offset = follow(old, doc, m.cursor.offset)
	}
	if doc != nil {
		m.look.page = newPage(doc)
		m.search.find(m.look.page)
	}
}

// follow finds an offset again in a changed file: with its text if the change is all above it,
// else by its line.
func follow(old, changed *markdown.Doc, offset int) int {
	if offset > 0 && bytes.HasSuffix(changed.Source, old.Source[offset:]) {
		return offset + len(changed.Source) - len(old.Source)
	}
	return changed.Lines().Offset(old.Lines().Position(offset))
}

// Doc returns the file that is displayed, or nil.
func (m *Model) Doc() *markdown.Doc {
	if m.look.page == nil {
		return nil
	}
	return m.look.page.doc
}

// Place returns the file and line under the cursor. There must be a file.
func (m *Model) Place() text.Place {
	doc := m.Doc()
	return doc.Place(max(min(m.cursor.offset, len(doc.Source)-1), 0))
}

// Resize sets the viewer's room, whose last row says where the cursor is.
func (m *Model) Resize(f ui.Frame) {
	m.look.width, m.look.theme, m.height = max(f.Width-gutterWidth, 1), f.Theme, max(f.Height-1, 0)
}

// GoTo puts the cursor on a line of the file.
func (m *Model) GoTo(line int) {
	if doc := m.Doc(); doc != nil {
		m.jump(doc.Lines().Range(line).Start)
	}
}

// Update takes finished jobs, the text of a search, and clicks and the wheel in the viewer's own cells.
func (m *Model) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case drawn:
		if msg.window.look.page == m.drawing {
			m.drawing = nil
		}
		if msg.window.look == m.look && msg.window.holds(m.cursor) {
			m.window = msg.window
		}
	case ui.Wheel:
		m.Scroll(msg.Lines)
	case ui.Click:
		if at := m.top + msg.Y; m.ready() && msg.Y >= 0 && msg.Y < m.height && at < len(m.window.rows) {
			m.cursor, m.cursorY = m.window.rows[at].spot, msg.Y
		}
	case tea.KeyPressMsg, tea.PasteMsg:
		m.typeSearch(msg)
	}
}

// Sync brings the screen in line with the cursor, and returns the job that draws what is missing.
func (m *Model) Sync() tea.Cmd {
	if m.look.page == nil || m.height == 0 {
		return nil
	}
	// A first job draws one screen, to be quick. The next draws ahead of the reader.
	reach := m.height
	if m.ready() {
		m.settle()
		if !m.nearEdge() {
			return nil
		}
		reach *= 3
	}
	if m.drawing == m.look.page {
		return nil
	}
	m.drawing = m.look.page
	l, offset := m.look, m.cursor.offset
	return func() tea.Msg { return drawn{l.render(offset, reach)} }
}

func (m *Model) ready() bool {
	return m.look.page != nil && m.window.look == m.look && m.window.holds(m.cursor)
}

func (m *Model) nearEdge() bool {
	return !m.window.atStart() && m.top < m.height || !m.window.atEnd() && m.top+2*m.height > len(m.window.rows)
}

// settle makes the moves that are owed, as far as the rows allow, and scrolls to the cursor.
func (m *Model) settle() {
	w := &m.window
	at := w.index(m.cursor)
	if m.owed != 0 {
		to := max(min(at+m.owed, len(w.rows)-1), 0)
		at, m.owed, m.cursor = to, m.owed-(to-at), w.rows[to].spot
		if m.owed < 0 && w.atStart() || m.owed > 0 && w.atEnd() {
			m.owed = 0
		}
	}
	m.top = max(min(at-max(min(m.cursorY, m.height-1), 0), len(w.rows)-m.height), 0)
	if !m.nearEdge() {
		m.cursorY = at - m.top
	}
}

// Scroll moves the text by rows, and the cursor with it.
func (m *Model) Scroll(rows int) { m.owed += rows }

// move moves the cursor, and the text too when the cursor comes near the edge.
func (m *Model) move(rows int) {
	edge := m.height / 4
	switch {
	case rows == math.MaxInt:
		m.jump(len(m.Doc().Source))
		m.cursor.rank, m.cursorY = math.MaxInt, m.height
	case rows == -math.MaxInt:
		m.jump(0)
	case rows == 1 && m.cursorY < m.height-1-edge, rows == -1 && m.cursorY > edge:
		m.cursorY += rows
		fallthrough
	default:
		m.Scroll(rows)
	}
}

func (m *Model) jump(offset int) {
	m.cursor, m.cursorY, m.owed = spot{offset: offset}, m.height/3, 0
}

// Typing reports whether a search is being typed.
func (m *Model) Typing() bool { return m.search.typing }

// Actions are the keys of a viewer that has the focus.
func (m *Model) Actions() []ui.Action {
	return ui.When(m.Doc() != nil, slices.Concat(
		m.searchActions(),
		m.markActions(),
		ui.Movement(m.move, max(m.height-1, 2), math.MaxInt),
	)...)
}

// SideActions are the keys that work from a list beside the viewer too.
func (m *Model) SideActions() []ui.Action {
	half, label := max(m.height/2, 1), "source"
	if m.look.source {
		label = "rendered"
	}
	return ui.When(m.Doc() != nil,
		ui.Action{Keys: ui.Keys("s"), Label: label, Help: "switch between the rendered text and the source",
			Run: ui.Do(func() { m.look.source = !m.look.source })},
		ui.Action{Keys: ui.Keys("J", "ctrl+d"), Help: "scroll the preview down", Run: ui.Do(func() { m.Scroll(half) })},
		ui.Action{Keys: ui.Keys("K", "ctrl+u"), Help: "scroll the preview up", Run: ui.Do(func() { m.Scroll(-half) })},
	)
}

// View draws the rows that are ready, and the foot.
func (m *Model) View(f ui.Frame) []string {
	if m.Doc() == nil || f.Height < 1 {
		return nil
	}
	lines := make([]string, f.Height-1, f.Height)
	rows := m.window.rows[min(m.top, len(m.window.rows)):]
	cursor := m.window.index(m.cursor) - m.top
	for y, r := range rows[:min(len(rows), len(lines))] {
		sign := cmp.Or(r.sign, " ")
		if m.Focused && y == cursor {
			sign = f.Theme.Accent.Render("▌")
		}
		lines[y] = sign + " " + m.search.highlight(r.text, f.Theme.Match)
	}
	return append(lines, m.foot(f))
}

func (m *Model) foot(f ui.Frame) string {
	place := m.Place()
	right := f.Theme.Muted.Render(fmt.Sprintf("line %d of %d", place.Line, max(m.Doc().Lines().Count(), 1)))
	room := f.Width - ui.Width(right) - 2
	left := f.Theme.Muted.Render(ui.CutLeft(ui.Safe(place.File), room))
	if m.search.field != nil {
		left = m.search.line(f.Sized(room, 1))
	}
	return ui.Spread(left, right, f.Width)
}
