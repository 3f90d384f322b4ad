package ui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// List is rows with a cursor and a filter. It draws only the rows that show,
// and the cursor stays on its item when the items are replaced.
type List[T any] struct {
	// ID tells items apart across reloads.
	ID func(T) string
	// Text is what the filter searches. A list without it has no filter.
	Text func(T) string
	// Name, if set, is the part of Text that counts most: typing selects the first item whose name matches.
	Name func(T) string
	// Group, if set, is the heading of an item. Items of a group must be next to each other.
	Group func(T) string
	// Row draws an item in the frame's width.
	Row func(Frame, T) string
	// Plain leaves the selected row its own styles, for a row that holds a text field.
	Plain bool

	items    []T
	searched []string
	// shown indexes the items that pass the filter, and lines holds each one's row, counting headings.
	shown, lines []int
	cursor       int
	top, height  int
	filter       *Field
	typing       bool
}

// SetItems replaces the items. If the selected one has gone, the cursor keeps its row.
func (l *List[T]) SetItems(items []T) {
	l.rearrange(func() { l.items, l.searched = items, nil })
}

// Items returns every item, whatever the filter.
func (l *List[T]) Items() []T { return l.items }

// Len counts the items that pass the filter.
func (l *List[T]) Len() int { return len(l.shown) }

// Selected returns the item under the cursor, if there is one.
func (l *List[T]) Selected() (item T, ok bool) {
	if len(l.shown) == 0 {
		return item, false
	}
	return l.items[l.shown[l.cursor]], true
}

// Select moves the cursor to an item, and reports whether it is among those that pass the filter.
func (l *List[T]) Select(id string) bool {
	at := slices.IndexFunc(l.shown, func(i int) bool { return l.ID(l.items[i]) == id })
	if at >= 0 {
		l.cursor = at
	}
	return at >= 0
}

// Move moves the cursor, stopping at either end.
func (l *List[T]) Move(by int) { l.cursor = max(min(l.cursor+by, len(l.shown)-1), 0) }

// Typing reports whether the filter has the focus.
func (l *List[T]) Typing() bool { return l.typing }

// Actions are the keys for the filter and for movement. Put them before the pane's own, so that
// enter and esc end the typing.
func (l *List[T]) Actions() []Action {
	actions := slices.Concat(
		When(l.typing, Action{Keys: Keys("enter"), Label: "keep filter", Help: "keep the filter and go back to the list",
			Run: Do(l.endTyping)}),
		When(l.filter != nil, Action{Keys: Keys("esc"), Label: "clear filter", Help: "clear the filter", Run: Do(l.ClearFilter)}),
		[]Action{{Keys: Keys("/"), Label: "filter", Help: "filter the list",
			Disabled: Unless(len(l.items) > 0, "there is nothing to filter"),
			Run:      Do(l.startTyping)}},
	)
	if l.Text == nil {
		actions = nil
	}
	return append(actions, Movement(l.Move, max(l.height-1, 1), len(l.shown))...)
}

// Around returns a pane's own actions with the list's: while the filter has the focus, only the list's count.
func (l *List[T]) Around(own []Action) []Action {
	if l.typing {
		return l.Actions()
	}
	return slices.Concat(own, l.Actions())
}

// Update takes the filter's text, and clicks and the wheel in the list's own cells.
func (l *List[T]) Update(msg tea.Msg) {
	switch msg := msg.(type) {
	case Click:
		if at, found := slices.BinarySearch(l.lines, l.top+msg.Y); found && msg.Y >= 0 && msg.Y < l.height {
			l.cursor = at
		}
	case Wheel:
		l.Move(max(min(msg.Lines, 1), -1))
	case tea.KeyPressMsg, tea.PasteMsg:
		if l.typing && l.filter.Update(msg) {
			l.rearrange(func() { l.cursor = 0 })
			l.preferName()
		}
	}
}

func (l *List[T]) preferName() {
	typed := strings.ToLower(strings.TrimSpace(l.filter.Value()))
	named := func(item int) bool { return strings.Contains(strings.ToLower(l.Name(l.items[item])), typed) }
	if l.Name != nil && len(l.shown) > 0 && !named(l.shown[l.cursor]) {
		l.cursor = max(slices.IndexFunc(l.shown, named), 0)
	}
}

// ClearFilter shows every item again.
func (l *List[T]) ClearFilter() {
	l.rearrange(func() { l.filter, l.typing = nil, false })
}

func (l *List[T]) startTyping() {
	l.typing = true
	if l.filter == nil {
		l.filter = NewField("")
	}
}

func (l *List[T]) endTyping() {
	l.typing = false
	if l.filter.Value() == "" {
		l.filter = nil
	}
}

// rearrange makes a change, filters again and finds the selected item again.
func (l *List[T]) rearrange(change func()) {
	selected, had := l.Selected()
	change()
	l.shown, l.lines = l.shown[:0], l.lines[:0]
	passes, line, group := l.matcher(), 0, ""
	for i, item := range l.items {
		if !passes(i) {
			continue
		}
		if l.Group != nil && l.Group(item) != group {
			group = l.Group(item)
			line++
		}
		l.shown, l.lines = append(l.shown, i), append(l.lines, line)
		line++
	}
	if !had || !l.Select(l.ID(selected)) {
		l.Move(0)
	}
}

// matcher passes the items that hold every word of the filter, in any letter case.
func (l *List[T]) matcher() func(item int) bool {
	if l.filter == nil {
		return func(int) bool { return true }
	}
	for i := len(l.searched); i < len(l.items); i++ {
		l.searched = append(l.searched, strings.ToLower(l.Text(l.items[i])))
	}
	words := strings.Fields(strings.ToLower(l.filter.Value()))
	return func(item int) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(l.searched[item], word) })
	}
}

// Rows is the height at which the whole list would show.
func (l *List[T]) Rows() int {
	rows := 1
	if len(l.lines) > 0 {
		rows += l.lines[len(l.lines)-1]
	}
	if l.filter != nil {
		rows++
	}
	return rows
}

// View draws the rows that show. The last row has the filter and the cursor's place, where there is
// a filter or the list is longer than the frame.
func (l *List[T]) View(f Frame) []string {
	footed := f.Height > 1 && (l.filter != nil || l.Rows() > f.Height)
	l.height = f.Height
	if footed {
		l.height--
	}
	lines := make([]string, l.height)
	if len(l.shown) > 0 && l.height > 0 {
		l.drawRows(f, lines)
	} else if footed {
		lines[0] = f.Theme.Muted.Render("  Nothing matches. Press esc to clear the filter.")
	}
	if footed {
		lines = append(lines, l.foot(f))
	}
	return lines
}

func (l *List[T]) drawRows(f Frame, lines []string) {
	// The row above the cursor stays in view, since it may be its heading.
	at, last := l.lines[l.cursor], l.lines[len(l.lines)-1]
	l.top = max(min(l.top, at-1, last+1-l.height), at+1-l.height, 0)
	first, _ := slices.BinarySearch(l.lines, l.top)
	for i := first; i < len(l.shown) && l.lines[i] <= l.top+l.height; i++ {
		item, y := l.items[l.shown[i]], l.lines[i]-l.top
		if y > 0 && lines[y-1] == "" {
			lines[y-1] = f.Theme.Title.Render(CutLeft(Safe(l.Group(item)), f.Width))
		}
		if y == l.height {
			break
		}
		row := l.Row(f.Sized(f.Width-2, 1), item)
		switch {
		case i != l.cursor:
			lines[y] = "  " + row
		case l.Plain:
			lines[y] = f.Theme.Key.Render("> ") + row
		default:
			lines[y] = f.Theme.Selected.Render(Fit("> "+ansi.Strip(row), f.Width))
		}
	}
}

func (l *List[T]) foot(f Frame) string {
	place := f.Theme.Muted.Render(fmt.Sprintf("%d of %d", min(l.cursor+1, len(l.shown)), len(l.shown)))
	switch {
	case l.typing:
		return Spread(f.Theme.Accent.Render("/")+l.filter.Line(f.Width-Width(place)-2), place, f.Width)
	case l.filter != nil:
		return Spread(f.Theme.Accent.Render("/"+Safe(l.filter.Value())), place, f.Width)
	}
	return Spread("", place, f.Width)
}
