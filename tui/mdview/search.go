package mdview

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/tui/ui"
)

// maxHits bounds the work of searching a huge file for one letter.
const maxHits = 100_000

// search looks in the source, in any letter case, so it needs no row to have been drawn.
type search struct {
	field  *ui.Field
	typing bool
	// origin is where the cursor was when the typing began.
	origin  spot
	query   string
	hits    []int
	current int
}

// fold lowers letter case without moving any byte.
func fold(s string) string {
	folded := []byte(s)
	for i, r := range s {
		if lower := unicode.ToLower(r); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
			utf8.EncodeRune(folded[i:], lower)
		}
	}
	return string(folded)
}

func occurrences(folded, query string) []int {
	var found []int
	for at := 0; len(found) < maxHits; at += len(query) {
		next := strings.Index(folded[at:], query)
		if next < 0 {
			break
		}
		at += next
		found = append(found, at)
	}
	return found
}

func (s *search) find(p *page) {
	s.hits = nil
	if s.query != "" {
		s.hits = occurrences(p.folded(), s.query)
	}
	s.current = max(min(s.current, len(s.hits)-1), 0)
}

// beyond returns the first of the sorted places past from, in the direction of step, going round at the end.
func beyond(places []int, from, step int) int {
	if step > 0 {
		return sort.SearchInts(places, from+1) % len(places)
	}
	return (sort.SearchInts(places, from) + len(places) - 1) % len(places)
}

func (m *Model) nextHit(from, step int) {
	m.search.current = beyond(m.search.hits, from, step)
	m.jump(m.search.hits[m.search.current])
}

func (m *Model) typeSearch(msg tea.Msg) {
	s := &m.search
	if !s.typing || !s.field.Update(msg) {
		return
	}
	s.query = fold(s.field.Value())
	s.find(m.look.page)
	if len(s.hits) > 0 {
		m.nextHit(s.origin.offset-1, 1)
	} else {
		m.cursor = s.origin
	}
}

func (m *Model) searchActions() []ui.Action {
	s := &m.search
	none := ui.Unless(len(s.hits) > 0, "nothing matches")
	return slices.Concat(
		ui.When(s.typing, ui.Action{Keys: ui.Keys("enter"), Label: "keep search", Help: "keep the search and go back to the text",
			Run: ui.Do(func() { s.typing = false })}),
		ui.When(s.field != nil,
			ui.Action{Keys: ui.Keys("n"), Label: "next", Help: "go to the next match", Disabled: none,
				Run: ui.Do(func() { m.nextHit(m.cursor.offset, 1) })},
			ui.Action{Keys: ui.Keys("N"), Label: "previous", Help: "go to the previous match", Disabled: none,
				Run: ui.Do(func() { m.nextHit(m.cursor.offset, -1) })},
			ui.Action{Keys: ui.Keys("esc"), Label: "clear search", Help: "clear the search", Run: ui.Do(m.ClearSearch)}),
		[]ui.Action{{Keys: ui.Keys("/"), Label: "search", Help: "search the file",
			Run: ui.Do(func() { *s = search{field: ui.NewField(""), typing: true, origin: m.cursor} })}},
	)
}

// ClearSearch ends a search.
func (m *Model) ClearSearch() { m.search = search{} }

func (s *search) highlight(line string, style lipgloss.Style) string {
	if len(s.hits) == 0 {
		return line
	}
	bare := ansi.Strip(line)
	var ranges []lipgloss.Range
	for _, at := range occurrences(fold(bare), s.query) {
		ranges = append(ranges, lipgloss.NewRange(ui.Width(bare[:at]), ui.Width(bare[:at+len(s.query)]), style))
	}
	return lipgloss.StyleRanges(line, ranges...)
}

func (s *search) line(f ui.Frame) string {
	count := ""
	switch {
	case len(s.hits) > 0:
		count = f.Theme.Muted.Render(fmt.Sprintf("  match %d of %d", s.current+1, len(s.hits)))
	case s.query != "":
		count = f.Theme.Warning.Render("  no match")
	}
	room := f.Width - 1 - ui.Width(count)
	if s.typing {
		return f.Theme.Accent.Render("/") + s.field.Line(room) + count
	}
	return f.Theme.Accent.Render(ui.Cut("/"+ui.Safe(s.field.Value()), room+1)) + count
}
