package mdview

import (
	"math"
	"slices"
	"sort"
	"sync"

	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/themes"
)

// headBytes is how much of a long file is parsed for its first screens.
const headBytes = 16 << 10

// page is a file with its outlines, each made when a job first needs it.
type page struct {
	doc                 *markdown.Doc
	head, whole, source func() []piece
	folded              func() string
}

func newPage(doc *markdown.Doc) *page {
	return &page{
		doc:    doc,
		head:   sync.OnceValue(func() []piece { return headOutline(doc) }),
		whole:  sync.OnceValue(func() []piece { return outline(doc) }),
		source: sync.OnceValue(func() []piece { return sourceOutline(doc) }),
		folded: sync.OnceValue(func() string { return fold(string(doc.Source)) }),
	}
}

// headOutline returns the first pieces of a long file, or nil for a short one.
func headOutline(doc *markdown.Doc) []piece {
	if len(doc.Body()) < 2*headBytes {
		return nil
	}
	head, err := markdown.Open(doc.Path, doc.Source[:text.NextLine(doc.Source, doc.BodyStart+headBytes)])
	if err != nil {
		return nil
	}
	return outline(head)
}

// look is all that decides what the rows are. Rows drawn for another look are stale.
type look struct {
	page   *page
	width  int
	theme  *themes.Theme
	source bool
	marks  *marks
}

// window is the rows around one place in a file.
type window struct {
	look look
	rows []row
	// The rows cover the offsets from start to before end. Either is unbounded at the file's own end.
	start, end int
}

func (w *window) atStart() bool { return w.start == math.MinInt }
func (w *window) atEnd() bool   { return w.end == math.MaxInt }

func (w *window) holds(at spot) bool { return w.start <= at.offset && at.offset < w.end }

// index finds the row that holds a spot. A bare offset means the text there, and not a finding below it.
func (w *window) index(at spot) int {
	i := max(sort.Search(len(w.rows), func(i int) bool { return w.rows[i].compare(at) > 0 })-1, 0)
	for at.rank == 0 && i > 0 && w.rows[i].note {
		i--
	}
	return i
}

// render draws the piece at offset, and at least reach rows on either side.
func (l look) render(offset, reach int) window {
	if l.source {
		return l.around(l.page.source(), offset, reach)
	}
	if head := l.page.head(); len(head) > 0 && offset < head[len(head)-1].start {
		// The cut may have changed the last piece.
		if w := l.around(head, offset, reach); !w.atEnd() {
			return w
		}
	}
	return l.around(l.page.whole(), offset, reach)
}

func (l look) around(pieces []piece, offset, reach int) window {
	if len(pieces) == 0 {
		pieces = []piece{{body: verbatim{lines: []text.Range{{}}}}}
	}
	p := newPainter(l.page.doc, l.theme)
	boundary := func(i int) int {
		switch i {
		case 0:
			return math.MinInt
		case len(pieces):
			return math.MaxInt
		}
		return pieces[i].start
	}
	draw := func(i int) []row {
		rows := l.marks.weave(p, p.piece(pieces[i], l.width), text.Range{Start: boundary(i), End: boundary(i + 1)}, l.width)
		return ranked(pieces[i], rows)
	}
	first := max(sort.Search(len(pieces), func(i int) bool { return pieces[i].start > offset })-1, 0)
	rows, end := draw(first), first+1
	here := (&window{rows: rows}).index(spot{offset, math.MaxInt})
	for ; end < len(pieces) && len(rows)-here <= reach; end++ {
		rows = append(rows, draw(end)...)
	}
	for above := (&window{rows: rows}).index(spot{offset, -1}); first > 0 && above < reach; first-- {
		earlier := draw(first - 1)
		rows, above = append(earlier, rows...), above+len(earlier)
	}
	return window{look: l, rows: rows, start: boundary(first), end: boundary(end)}
}

// ranked gives each row of a piece a spot of its own, and puts the piece's gap above them.
func ranked(pc piece, rows []row) []row {
	for i := 1; i < len(rows); i++ {
		if above := rows[i-1]; rows[i].offset <= above.offset {
			rows[i].spot = spot{above.offset, above.rank + 1}
		}
	}
	if pc.gap {
		rows = slices.Insert(rows, 0, row{spot: spot{pc.start, -1}})
	}
	return rows
}
