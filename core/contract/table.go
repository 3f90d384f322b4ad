package contract

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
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
