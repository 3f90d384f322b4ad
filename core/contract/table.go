package contract

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// What a column's header says about it.
var (
	bindingHeader = text.Pattern(`(?i)\b(bind|binding|bound|value)\b`)
	commandHeader = text.Pattern(`(?i)\b(cmd|runs?|script|invocation)\b|` + wordForCommand)
	nameHeader    = text.Pattern(`(?i)^(slot|name|task|action|goal|key|label|step|check|adapter|(template )?placeholder)s?$`)
	notesHeader   = text.Pattern(`(?i)note|example|e\.g\.|description|purpose|resolves|used by|when|why|what|time|usage|tier`)
	emptyRow      = text.Pattern(`(?i)^(\PL|none|n/a|todo)*$`)
)

// table is a Markdown table whose rows can be keyed.
type table struct {
	doc    *markdown.Doc
	node   *east.Table
	header row
	rows   []row
	// keys are the columns that name the slot, and valueColumn the one that binds it.
	keys        []int
	valueColumn int
}

type row struct {
	line  text.Range
	cells []cell
}

// cell's range has no padding. A cell that its row leaves out is missing, at the end of the line.
type cell struct {
	text.Range
	text    string
	spans   []markdown.Span
	missing bool
}

func (f *File) readTable(node *east.Table) {
	t := &table{doc: f.Doc, node: node}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		t.rows = append(t.rows, readRow(f.Doc, child))
	}
	t.header, t.rows = t.rows[0], t.rows[1:]
	if !t.findColumns() {
		return
	}
	f.groups = append(f.groups, t)
	for _, r := range t.rows {
		if slot, label, ok := t.slotOf(r); ok {
			f.addEntry(slot, label.Range, t.valueOf(r, t.valueColumn), t)
		}
	}
}

func readRow(doc *markdown.Doc, node ast.Node) row {
	r := row{line: text.LineAt(doc.Source, doc.BlockStart(node))}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Lines().Len() == 0 {
			r.cells = append(r.cells, cell{Range: text.Range{Start: r.line.End, End: r.line.End}, missing: true})
			continue
		}
		segment := child.Lines().At(0)
		r.cells = append(r.cells, cell{Range: text.Range{Start: segment.Start, End: segment.Stop}, text: doc.Text(child), spans: doc.Spans(child)})
	}
	return r
}

// findColumns goes by content before headers: a column headed "Command" may hold the slot's name.
func (t *table) findColumns() bool {
	labels, values := make([]int, len(t.header.cells)), make([]int, len(t.header.cells))
	for _, r := range t.rows {
		for column, c := range r.cells {
			if _, ok := FromLabel(c.text); ok {
				labels[column]++
			} else if v := t.valueOf(r, column); !v.prose && c.text != "" && (v.State != Bound || len(c.spans) > 0 || statesWork(v.Command)) {
				values[column]++
			}
		}
	}
	key := slices.Index(labels, slices.Max(labels))
	if labels[key] == 0 {
		if key = slices.IndexFunc(t.header.cells, func(c cell) bool { return nameHeader().MatchString(c.text) }); key < 0 {
			return false
		}
	}
	best := 0
	for column, header := range t.header.cells {
		score := 0
		switch {
		case column == key:
		case bindingHeader().MatchString(header.text):
			score = 3
		case commandHeader().MatchString(header.text) && !example().MatchString(header.text):
			score = 2
		case labels[key] > 0 && 2*values[column] > len(t.rows) && !notesHeader().MatchString(header.text):
			score = 1
		}
		if score > best || score == best && score > 0 && values[column] > values[t.valueColumn] {
			best, t.valueColumn = score, column
		}
	}
	t.keys = []int{key}
	for column, header := range t.header.cells {
		names := nameHeader().MatchString(header.text) && len(t.rows) == 0 || labels[column] > 0 && 2*labels[column] >= labels[key] && !notesHeader().MatchString(header.text)
		if column != key && column != t.valueColumn && (names || strings.EqualFold(header.text, "name")) {
			t.keys = append(t.keys, column)
		}
	}
	return best > 0
}

func (t *table) slotOf(r row) (Slot, cell, bool) {
	for _, column := range t.keys {
		if slot, ok := FromLabel(r.cells[column].text); ok {
			return slot, r.cells[column], true
		}
	}
	return "", cell{}, false
}

func (t *table) valueOf(r row, column int) value {
	c := r.cells[column]
	// A bare pipe in backticks splits the cell for Markdown, but an agent reads the raw line.
	if rest := t.doc.Source[c.Start:r.line.End]; len(c.spans) == 0 && bytes.HasPrefix(rest, []byte("`")) {
		if code, _, closed := bytes.Cut(rest[1:], []byte("`")); closed {
			c.End = c.Start + len(code) + 2
			c.spans = []markdown.Span{{Code: strings.ReplaceAll(string(code), `\|`, "|"), Range: c.Range}}
		}
	}
	return readValue(t.doc.Source, c.Range, c.spans, true)
}
