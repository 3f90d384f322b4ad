package contract

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/width"

	"skillbench/core/edit"
	"skillbench/core/text"
)

func (t *table) block() ast.Node { return t.node }

// replace keeps an aligned cell's width if the value fits, and lets that one row overflow if not.
func (t *table) replace(v value, span text.Range, written string) edit.Edit {
	source := t.doc.Source
	r := t.rows[slices.IndexFunc(t.rows, func(r row) bool { return r.line.End >= v.whole.Start })]
	if r.cells[t.valueColumn].missing {
		return t.completeRow(r, written)
	}
	content := string(source[v.whole.Start:span.Start]) + written + string(source[span.End:v.whole.End])
	padded := t.padded(v.whole)
	before, after := string(source[padded.Start:v.whole.Start]), string(source[v.whole.End:padded.End])
	if v.whole.Start == v.whole.End {
		before, after = t.gap(), t.gap()
	}
	if t.aligned() && padded.End < r.line.End {
		return edit.Replace(padded, t.pad(before+content, t.valueColumn))
	}
	return edit.Replace(padded, before+content+after)
}

// completeRow adds the cells that a short row leaves out, up to the value's.
func (t *table) completeRow(r row, written string) edit.Edit {
	absent := t.valueColumn - slices.IndexFunc(r.cells, func(c cell) bool { return c.missing })
	addition := strings.Repeat(" |", absent) + " " + written + " |"
	if !strings.HasSuffix(strings.TrimSpace(r.line.Of(t.doc.Source)), "|") {
		addition = " |" + addition
	}
	return edit.Insert(r.line.End, addition)
}

func (t *table) add(slot Slot, b Binding) edit.Edit {
	source := t.doc.Source
	cells := make([]string, len(t.header.cells))
	for column := range cells {
		cells[column] = t.gap() + t.content(column, slot, b)
		if t.aligned() {
			cells[column] = t.pad(cells[column], column)
		} else if cells[column] != t.gap() {
			cells[column] += t.gap()
		}
	}
	indent := string(source[t.header.line.Start:t.padded(t.header.cells[0].Range).Start])
	line := strings.Join(cells, "|")
	indent, outerPipes := strings.CutSuffix(indent, "|")
	// An empty cell at either end would be lost without them.
	if outerPipes || t.content(0, slot, b) == "" || t.content(len(cells)-1, slot, b) == "" {
		line = strings.Repeat(" ", len(indent)) + "|" + line + "|"
	} else {
		line = strings.TrimSpace(line)
	}
	if len(t.rows) == 1 && t.isEmpty(t.rows[0]) {
		return edit.Replace(t.rows[0].line, line)
	}
	return edit.InsertLines(source, t.end(), line)
}

// end is the offset after the last row.
func (t *table) end() int {
	last := text.NextLine(t.doc.Source, t.header.line.End)
	// Prose that touches a table is parsed as rows of it.
	for _, r := range t.rows {
		if bytes.Contains(t.doc.Source[r.line.Start:r.line.End], []byte("|")) {
			last = r.line.End
		}
	}
	return text.NextLine(t.doc.Source, last)
}

var emptyRow = text.Pattern(`(?i)^(\PL|none|n/a|todo)*$`)

// isEmpty reports whether a row only says that the table has no rows yet.
func (t *table) isEmpty(r row) bool {
	return emptyRow().MatchString(r.cells[t.keys[0]].text) && emptyRow().MatchString(r.cells[t.valueColumn].text)
}

func (t *table) content(column int, slot Slot, b Binding) string {
	switch header := strings.ToLower(t.header.cells[column].text); {
	case column == t.valueColumn:
		return written(b, true, false)
	case slices.Contains(t.keys, column):
		return spell(slot, t.model(column), slices.ContainsFunc(t.keys, t.holdsPlaceholders))
	case header == "tier":
		return string(slot.Tier())
	}
	return ""
}

// model returns a label to copy the style of.
func (t *table) model(column int) string {
	for _, r := range t.rows {
		if _, ok := FromLabel(r.cells[column].text); ok {
			return r.cells[column].Of(t.doc.Source)
		}
	}
	if header := strings.ToLower(t.header.cells[column].text); strings.Contains(header, "placeholder") {
		return "`{{cmdTest}}`"
	} else if header == "slot" {
		return "cmdTest"
	}
	return "Test"
}

func (t *table) holdsPlaceholders(column int) bool {
	_, words, _ := splitMarkup(t.model(column))
	_, ok := FromPlaceholder(words)
	return ok
}

// padded widens a cell's range over the spaces around it.
func (t *table) padded(content text.Range) text.Range {
	source := t.doc.Source
	return text.Range{
		Start: len(bytes.TrimRight(source[:content.Start], " \t")),
		End:   len(source) - len(bytes.TrimLeft(source[content.End:], " \t")),
	}
}

// gap is what the table puts between a pipe and a cell's text.
func (t *table) gap() string {
	if bytes.Contains(t.doc.Source[t.header.line.Start:t.header.line.End], []byte("| ")) {
		return " "
	}
	return ""
}

func (t *table) width(r row, column int) int {
	return displayWidth(t.padded(r.cells[column].Range).Of(t.doc.Source))
}

// aligned reports whether cells are padded to their columns: the first column is even, and some cell has spare room.
func (t *table) aligned() bool {
	even, spare := 0, false
	for _, r := range append([]row{t.header}, t.rows...) {
		if t.width(r, 0) == t.width(t.header, 0) {
			even++
		}
		spare = spare || slices.ContainsFunc(r.cells, func(c cell) bool { return c.text != "" && t.padded(c.Range).End > c.End+1 })
	}
	return spare && 2*even > len(t.rows)+1
}

func (t *table) pad(content string, column int) string {
	return content + strings.Repeat(" ", max(t.width(t.header, column)-displayWidth(content), len(t.gap())))
}

func displayWidth(s string) (cells int) {
	for _, r := range s {
		switch width.LookupRune(r).Kind() {
		case width.EastAsianWide, width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
