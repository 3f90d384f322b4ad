package markdown

import (
	"bytes"
	"iter"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/text"
)

// Nodes yields every node of type T under root, root included, in document order.
func Nodes[T ast.Node](root ast.Node) iter.Seq[T] {
	return func(yield func(T) bool) {
		_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
			if typed, ok := node.(T); ok && entering && !yield(typed) {
				return ast.WalkStop, nil
			}
			return ast.WalkContinue, nil
		})
	}
}

// Section is a heading and all that follows it, sub-headings included.
type Section struct {
	Heading *ast.Heading
	Level   int
	Title   string
	// Range runs from the heading's line to the next heading of the same or a higher rank.
	text.Range
}

// Blocks yields the top-level blocks of the section after its heading.
func (s Section) Blocks() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for node := s.Heading.NextSibling(); node != nil; node = node.NextSibling() {
			if heading, ok := node.(*ast.Heading); ok && heading.Level <= s.Level || !yield(node) {
				return
			}
		}
	}
}

// Sections returns one section for each heading that is not inside a list or quote.
func (d *Doc) Sections() []Section {
	var sections []Section
	var open []int
	for node := d.Root().FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok {
			continue
		}
		start := d.BlockStart(heading)
		for len(open) > 0 && sections[open[len(open)-1]].Level >= heading.Level {
			sections[open[len(open)-1]].End = start
			open = open[:len(open)-1]
		}
		open = append(open, len(sections))
		sections = append(sections, Section{heading, heading.Level, d.Text(heading), text.Range{Start: start, End: len(d.Source)}})
	}
	return sections
}

// BlockStart returns the start of a block's first line.
func (d *Doc) BlockStart(block ast.Node) int {
	at := block.Pos()
	// A table takes the position of the paragraph that it was cut from; its header row has the right one.
	if first := block.FirstChild(); first != nil && block.Kind() == east.KindTable {
		at = first.Pos()
	}
	if at < 0 && block.Lines().Len() > 0 {
		at = block.Lines().At(0).Start
	}
	return text.LineAt(d.Source, min(max(at, d.BodyStart), len(d.Source))).Start
}

// BlockEnd returns the offset after a block's last line that is not blank, line ending included.
func (d *Doc) BlockEnd(block ast.Node) int {
	end := len(d.Source)
	for node := block; node != nil; node = node.Parent() {
		if next := node.NextSibling(); next != nil {
			end = d.BlockStart(next)
			break
		}
	}
	return text.NextLine(d.Source, max(len(bytes.TrimRight(d.Source[:end], " \t\r\n")), d.BlockStart(block)))
}

// Fence is a fenced or indented code block.
type Fence struct {
	Node ast.Node
	// Language is the first word of the info string, in lower case.
	Language string
	// Lines are the content's lines, without their endings or the container's indent.
	Lines []text.Range
}

// Fences returns the code blocks in document order.
func (d *Doc) Fences() []Fence {
	var fences []Fence
	for node := range Nodes[ast.Node](d.Root()) {
		if fence, ok := d.Fence(node); ok {
			fences = append(fences, fence)
		}
	}
	return fences
}

// Fence describes node, if it is a code block.
func (d *Doc) Fence(node ast.Node) (Fence, bool) {
	fence := Fence{Node: node}
	switch block := node.(type) {
	case *ast.FencedCodeBlock:
		fence.Language = strings.ToLower(strings.TrimSpace(string(block.Language(d.Source))))
	case *ast.CodeBlock:
	default:
		return fence, false
	}
	for i := range node.Lines().Len() {
		line := node.Lines().At(i)
		length := len(bytes.TrimRight(d.Source[line.Start:line.Stop], "\r\n"))
		fence.Lines = append(fence.Lines, text.Range{Start: line.Start, End: line.Start + length})
	}
	return fence, true
}

// Comment is an HTML comment outside code.
type Comment struct {
	// Text is what stands between the markers, trimmed.
	Text string
	Node ast.Node
	text.Range
}

// Comments returns the HTML comments in document order.
func (d *Doc) Comments() []Comment {
	if !d.Has("<!--") {
		return nil
	}
	var comments []Comment
	for node := range Nodes[ast.Node](d.Root()) {
		var html text.Range
		switch node := node.(type) {
		case *ast.HTMLBlock:
			html = text.Range{Start: node.Lines().At(0).Start, End: max(node.Lines().At(node.Lines().Len()-1).Stop, node.ClosureLine.Stop)}
		case *ast.RawHTML:
			html = text.Range{Start: node.Segments.At(0).Start, End: node.Segments.At(node.Segments.Len() - 1).Stop}
		}
		for at := html.Start; at < html.End; {
			before, rest, opened := bytes.Cut(d.Source[at:html.End], []byte("<!--"))
			if !opened {
				break
			}
			inside, after, _ := bytes.Cut(rest, []byte("-->"))
			span := text.Range{Start: at + len(before), End: html.End - len(after)}
			comments, at = append(comments, Comment{string(bytes.TrimSpace(inside)), node, span}), span.End
		}
	}
	return comments
}
