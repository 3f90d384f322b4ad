// Package mention finds the shell commands that a Markdown file states, with the
// words around each. It does not judge them: any code span may be a command.
package mention

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// Mention is one stated command line.
type Mention struct {
	// Text is one line, without its prompt or trailing comment, and with continuations joined.
	Text  string
	Place text.Place
	// Label names the command: the rest of its table row, the words before a colon, or the comment above it in a fence.
	Label string
	// Comment is the shell comment after the command, without its "#".
	Comment string
	// Before and After are the rest of the sentence around a code span, with code in backticks.
	Before, After string
	// Intro is the paragraph that leads into the fence, list or table around the command.
	Intro string
	// Column is the header of the command's table column.
	Column string
	// Headings are the titles above the command, outermost first.
	Headings []string
	// Fence is shared by the lines of one code block, and nil elsewhere.
	Fence *markdown.Fence

	pieces []piece
}

// piece says that Text from at onward stands at offset in the file.
type piece struct{ at, offset int }

// Offset returns where the byte at index of Text stands in the file.
func (m Mention) Offset(index int) int {
	after, _ := slices.BinarySearchFunc(m.pieces, index+1, func(p piece, at int) int { return p.at - at })
	found := m.pieces[max(after-1, 0)]
	return found.offset + index - found.at
}

// Range returns where a part of Text stands in the file.
func (m Mention) Range(part text.Range) text.Range {
	return text.Range{Start: m.Offset(part.Start), End: m.Offset(max(part.End-1, part.Start)) + min(part.End-part.Start, 1)}
}

// Find returns a document's mentions in order.
func Find(doc *markdown.Doc) []Mention {
	f := finder{doc: doc}
	f.blocks(doc.Root(), "")
	return f.found
}

type finder struct {
	doc    *markdown.Doc
	found  []Mention
	levels []int
	titles []string
}

// blocks reads parent's children, and returns the words of the last if it ends in a paragraph.
// A child that follows no paragraph is introduced by outer.
func (f *finder) blocks(parent ast.Node, outer string) (ending string) {
	intro := outer
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		previous, next := ending, outer
		ending = ""
		switch node := node.(type) {
		case *ast.Heading:
			f.enter(node)
			f.prose(node, Mention{})
		case *ast.Paragraph, *ast.TextBlock:
			ending = f.prose(node, Mention{Intro: outer})
			next = ending
		case *east.Table:
			f.table(node, intro)
		default:
			if fence, ok := f.doc.Fence(node); ok {
				// The code of a list's last step is often not indented under it.
				f.fence(&fence, cmp.Or(previous, intro))
			} else {
				ending = f.blocks(node, intro)
			}
		}
		intro = next
	}
	return ending
}

func (f *finder) enter(heading *ast.Heading) {
	depth, _ := slices.BinarySearch(f.levels, heading.Level)
	f.levels = append(f.levels[:depth], heading.Level)
	f.titles = append(f.titles[:depth:depth], f.doc.Text(heading))
}

// add records the command in source, once its prompt and comment are taken off.
func (f *finder) add(m Mention, source line) {
	whole := string(source.text)
	start := len(whole) - len(strings.TrimLeft(whole, " \t"))
	start += promptLength(whole[start:])
	end, _ := scan(whole, 0)
	if end < len(whole) && m.Comment == "" {
		m.Comment = commentText(whole[end:])
	}
	if m.Text = strings.TrimRight(whole[start:max(start, end)], " \t"); m.Text == "" {
		return
	}
	for _, p := range source.pieces {
		m.pieces = append(m.pieces, piece{p.at - start, p.offset})
	}
	m.Place, m.Headings = f.doc.Place(m.Offset(0)), f.titles
	f.found = append(f.found, m)
}

// line is text gathered from several places in a file.
type line struct {
	text   []byte
	pieces []piece
}

func (l *line) add(content string, offset int) {
	l.pieces = append(l.pieces, piece{len(l.text), offset})
	l.text = append(l.text, content...)
}
