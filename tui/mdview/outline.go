package mdview

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// Bounds on one piece, so that no block costs more to draw than a few screens do.
const (
	maxPieceBytes = 8 << 10
	maxPieceLines = 60
)

// piece is the least of a file that can be drawn by itself: a paragraph, a table row, a run of code.
type piece struct {
	start int
	// gap asks for a blank row above.
	gap bool
	margin
	body body
}

// margin is what lists and quotes put before a piece's first row, and before its others.
type margin struct{ first, rest string }

// body draws a piece's own text, in rows of at most width cells.
type body interface {
	rows(p *painter, width int) []row
}

// outliner flattens a document into pieces. What the Markdown tree leaves out, such as a link
// definition, is put back as written, since an agent reads that too.
type outliner struct {
	doc    *markdown.Doc
	pieces []piece
	margin margin
	// done is the offset up to which the source has been dealt with.
	done int
	gap  bool
}

func outline(doc *markdown.Doc) []piece {
	o := outliner{doc: doc, done: text.BOMLength(doc.Source)}
	o.card()
	o.children(doc.Root())
	o.catchUp(len(doc.Source))
	return o.pieces
}

func sourceOutline(doc *markdown.Doc) []piece {
	o := outliner{doc: doc}
	o.verbatim(lineRanges(doc.Source, text.BOMLength(doc.Source), len(doc.Source)), verbatim{kind: numbered})
	return o.pieces
}

func (o *outliner) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		o.block(node)
	}
}

func (o *outliner) block(node ast.Node) {
	switch node := node.(type) {
	case *ast.List:
		o.list(node)
	case *ast.Blockquote:
		o.nested(node, margin{"> ", "> "})
	case *ast.Heading, *ast.Paragraph, *ast.TextBlock:
		o.prose(node)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		o.code(node)
	case *ast.HTMLBlock:
		o.html(node)
	case *ast.ThematicBreak:
		start := o.doc.BlockStart(node)
		o.catchUp(start)
		o.add(start, text.NextLine(o.doc.Source, start), rule{start})
	case *east.Table:
		o.table(node)
	}
}

func (o *outliner) list(list *ast.List) {
	number := list.Start
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "• "
		if list.IsOrdered() {
			marker = strconv.Itoa(number) + ". "
			number++
		}
		o.nested(item, margin{marker, ui.Spaces(ui.Width(marker))})
	}
}

func (o *outliner) nested(container ast.Node, inner margin) {
	outer, before := o.margin, len(o.pieces)
	o.margin = margin{outer.first + inner.first, outer.rest + inner.rest}
	o.children(container)
	o.margin = outer
	if len(o.pieces) > before {
		o.margin.first = outer.rest
	}
}

func (o *outliner) prose(node ast.Node) {
	lines := segments(o.doc.Source, node)
	// Text, a table and then "---" parse as the table and then a heading, whose lines have been shown.
	if len(lines) == 0 || lines[0].Start < o.done {
		return
	}
	start, end := o.doc.BlockStart(node), lines[len(lines)-1].End
	o.catchUp(start)
	if end-start > maxPieceBytes {
		o.verbatim(lines, verbatim{kind: plain})
		return
	}
	o.add(start, text.NextLine(o.doc.Source, end), prose{node, lines})
}

func (o *outliner) code(node ast.Node) {
	fence, _ := o.doc.Fence(node)
	start := o.doc.BlockStart(node)
	o.catchUp(start)
	if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		info := fenced.Info.Segment
		o.verbatim([]text.Range{{Start: info.Start, End: info.Stop}}, verbatim{kind: caption})
	}
	o.verbatim(fence.Lines, verbatim{kind: code, language: fence.Language})
}

func (o *outliner) html(node *ast.HTMLBlock) {
	lines := segments(o.doc.Source, node)
	if node.HasClosure() {
		lines = append(lines, lineRanges(o.doc.Source, node.ClosureLine.Start, node.ClosureLine.Stop)...)
	}
	o.catchUp(o.doc.BlockStart(node))
	o.verbatim(lines, verbatim{kind: markup})
}

// catchUp shows the lines before offset that no piece has taken, unless they are only markers.
func (o *outliner) catchUp(offset int) {
	inner := o.margin
	for _, line := range lineRanges(o.doc.Source, o.done, offset) {
		content := bytes.Trim(o.doc.Source[line.Start:line.End], " \t>")
		if len(content) == 0 {
			o.gap = true
		} else if len(bytes.Trim(content, " \t`~=-*+|:")) > 0 {
			o.margin = margin{}
			o.verbatim([]text.Range{line}, verbatim{kind: markup})
		}
	}
	o.margin, o.done = inner, max(o.done, offset)
}

// verbatim adds lines as they are written, in as many pieces like model as they need.
func (o *outliner) verbatim(lines []text.Range, model verbatim) {
	size := 0
	flush := func() {
		if n := len(model.lines); n > 0 {
			o.add(model.lines[0].Start, model.lines[n-1].End, model)
		}
		model.lines, size = nil, 0
	}
	for _, line := range lines {
		for more := true; more; {
			part := text.Range{Start: line.Start, End: min(line.End, line.Start+maxPieceBytes)}
			for part.End < line.End && !utf8.RuneStart(o.doc.Source[part.End]) && part.End < line.Start+maxPieceBytes+utf8.UTFMax {
				part.End++
			}
			model.lines, size = append(model.lines, part), size+part.End-part.Start
			if size >= maxPieceBytes || len(model.lines) == maxPieceLines {
				flush()
			}
			line.Start, more = part.End, part.End < line.End
		}
	}
	flush()
	if len(lines) > 0 {
		o.done = text.NextLine(o.doc.Source, lines[len(lines)-1].End)
	}
}

func (o *outliner) add(start, end int, b body) {
	o.pieces = append(o.pieces, piece{start: start, gap: o.gap && len(o.pieces) > 0, margin: o.margin, body: b})
	o.margin.first, o.done, o.gap = o.margin.rest, end, false
}

// lineRanges returns the lines between two offsets, without their endings.
func lineRanges(source []byte, start, end int) []text.Range {
	var lines []text.Range
	for line := range bytes.Lines(source[min(start, end):end]) {
		lines = append(lines, text.Range{Start: start, End: start + len(bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r")))})
		start += len(line)
	}
	return lines
}

// segments returns a block's lines, without their endings or what its containers put before them.
func segments(source []byte, block ast.Node) []text.Range {
	var lines []text.Range
	for i := range block.Lines().Len() {
		segment := block.Lines().At(i)
		lines = append(lines, lineRanges(source, segment.Start, segment.Stop)...)
	}
	return lines
}
