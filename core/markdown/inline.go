package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/text"
)

// Text returns a node's words without markup. Code spans keep their content, blocks are joined by a space,
// and a space that does not break is a plain one.
func (d *Doc) Text(node ast.Node) string {
	var out strings.Builder
	d.writeText(&out, node)
	return strings.TrimSpace(strings.ReplaceAll(out.String(), "\u00a0", " "))
}

func (d *Doc) writeText(out *strings.Builder, node ast.Node) {
	switch node := node.(type) {
	case *ast.CodeSpan:
		out.WriteString(d.Span(node).Code)
		return
	case *ast.Text:
		out.Write(node.Segment.Value(d.Source))
		if node.SoftLineBreak() || node.HardLineBreak() {
			out.WriteByte(' ')
		}
	case *ast.AutoLink:
		out.Write(node.Label(d.Source))
	case *ast.RawHTML:
		out.Write(node.Segments.Value(d.Source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		d.writeText(out, child)
	}
	if node.Type() == ast.TypeBlock {
		out.WriteByte(' ')
	}
}

// Span is a code span.
type Span struct {
	Node *ast.CodeSpan
	// Code is the content as a reader sees it: a line break is a space, and \| in a table is a pipe.
	Code string
	// Range includes the backticks, and Inner is the content alone.
	text.Range
	Inner text.Range
}

// Spans returns the code spans under node, in document order.
func (d *Doc) Spans(node ast.Node) []Span {
	var spans []Span
	for span := range Nodes[*ast.CodeSpan](node) {
		spans = append(spans, d.Span(span))
	}
	return spans
}

// Span describes one code span.
func (d *Doc) Span(node *ast.CodeSpan) Span {
	span := Span{Node: node}
	var code strings.Builder
	for part := range Nodes[*ast.Text](node) {
		if part == node.FirstChild() {
			span.Inner.Start = part.Segment.Start
		}
		span.Inner.End = part.Segment.Stop
		code.Write(part.Segment.Value(d.Source))
	}
	span.Code = joinLines.Replace(code.String())
	if Block(node).Kind() == east.KindTableCell {
		span.Code = strings.ReplaceAll(span.Code, `\|`, "|")
	}
	span.Start, span.End = span.Inner.Start, span.Inner.End
	for span.Start > 0 && d.Source[span.Start-1] != '`' {
		span.Start--
	}
	for span.End < len(d.Source) && d.Source[span.End] != '`' {
		span.End++
	}
	for span.Start > 0 && span.End < len(d.Source) && d.Source[span.Start-1] == '`' && d.Source[span.End] == '`' {
		span.Start, span.End = span.Start-1, span.End+1
	}
	return span
}

var joinLines = strings.NewReplacer("\r\n", " ", "\n", " ")

// Block returns the paragraph, heading or table cell that holds an inline node.
func Block(node ast.Node) ast.Node {
	for node.Type() == ast.TypeInline {
		node = node.Parent()
	}
	return node
}

// CodeSpan writes code, which is one trimmed line, as a code span.
func CodeSpan(code string) string {
	ticks := "`"
	for strings.Contains(code, ticks) {
		ticks += "`"
	}
	if strings.HasPrefix(code, "`") || strings.HasSuffix(code, "`") {
		code = " " + code + " "
	}
	return ticks + code + ticks
}
