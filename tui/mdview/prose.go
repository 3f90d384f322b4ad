package mdview

import (
	"bytes"
	"strings"

	glamour "charm.land/glamour/v2/ansi"
	"charm.land/lipgloss/v2"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"skillbench/core/text"
	"skillbench/themes"
	"skillbench/tui/ui"
)

// wrappedFrom is the length from which a line is taken to have been broken by its author's editor.
const wrappedFrom = 60

const maxRepeatedTarget = 60

// prose is a heading or a paragraph.
type prose struct {
	node  ast.Node
	lines []text.Range
}

func (b prose) rows(p *painter, width int) []row {
	lines := strings.SplitN(p.inline(b.node), "\n", len(b.lines))
	var rows []row
	from := 0
	for i := range lines {
		if i+1 == len(lines) || !runsOn(b.lines[i].Of(p.doc.Source), b.lines[i+1].Of(p.doc.Source)) {
			rows = append(rows, flow(lines[from:i+1], b.lines[from:i+1], width)...)
			from = i + 1
		}
	}
	return rows
}

// runsOn reports whether a line break is only there to keep the source narrow. Authors of
// prompts mean the others, though Markdown would join them.
func runsOn(line, next string) bool {
	return len(line) >= wrappedFrom && !strings.HasSuffix(line, "  ") && !strings.HasSuffix(line, `\`) &&
		!strings.HasPrefix(next, "**") && !strings.HasPrefix(next, "<")
}

func newGlamour(theme *themes.Theme) renderer.Renderer {
	options := glamour.Options{Styles: theme.Markdown(), PreserveNewLines: true}
	return renderer.NewRenderer(renderer.WithNodeRenderers(util.Prioritized(glamour.NewRenderer(options), 0)))
}

// inline has Glamour style a block's text, unwrapped, with a line for each line of source.
func (p *painter) inline(block ast.Node) string {
	var twin ast.Node = ast.NewTextBlock()
	if heading, ok := block.(*ast.Heading); ok {
		twin = ast.NewHeading(heading.Level)
	}
	c := copier{painter: p}
	c.children(block, twin)
	document := ast.NewDocument()
	document.AppendChild(document, twin)
	var out strings.Builder
	if err := p.glamour.Render(&out, c.source, document); err != nil {
		return ui.Shown(p.doc.Text(block))
	}
	return out.String()
}

// copier makes the tree that Glamour is given. Left to itself, Glamour drops HTML and anchors,
// turns entities into control codes and writes link targets into escape sequences. So the copy
// has only text, emphasis and code, all of it printable, with entities left as they are written.
type copier struct {
	*painter
	source []byte
}

func (c *copier) children(from, to ast.Node) {
	for node := from.FirstChild(); node != nil; node = node.NextSibling() {
		c.node(node, to)
	}
}

func (c *copier) node(node, to ast.Node) {
	source := c.doc.Source
	switch node := node.(type) {
	case *ast.Text:
		words := ui.Shown(string(node.Segment.Value(source)))
		if node.SoftLineBreak() || node.HardLineBreak() {
			words += "\n"
		}
		c.text(to, words)
	case *ast.Emphasis:
		emphasis := ast.NewEmphasis(node.Level)
		to.AppendChild(to, emphasis)
		c.children(node, emphasis)
	case *ast.CodeSpan:
		span := ast.NewCodeSpan()
		to.AppendChild(to, span)
		c.children(node, span)
	case *ast.RawHTML:
		c.literal(to, c.theme.Note, string(node.Segments.Value(source)))
	case *ast.AutoLink:
		c.literal(to, c.theme.Link, string(node.Label(source)))
	case *ast.Link:
		c.link(node, to, node.Destination, node.Title, node.Reference)
	case *ast.Image:
		c.literal(to, c.theme.Muted, "image: ")
		c.link(node, to, node.Destination, node.Title, node.Reference)
	}
}

func (c *copier) link(node, to ast.Node, destination, title []byte, reference *ast.ReferenceLink) {
	if reference == nil && len(title) == 0 && node.ChildCount() == 1 && isText(node.FirstChild(), c.doc.Source, destination) {
		c.literal(to, c.theme.Link, string(destination))
		return
	}
	c.children(node, to)
	target := string(destination)
	if len(title) > 0 {
		target += ` "` + string(title) + `"`
	}
	// A definition is shown in full where it stands, and may be used thousands of times.
	if reference != nil {
		target = text.Shorten(target, maxRepeatedTarget)
	}
	c.text(to, " ")
	c.literal(to, c.theme.Link, "("+text.OneLine(target)+")")
}

func isText(node ast.Node, source, want []byte) bool {
	words, ok := node.(*ast.Text)
	return ok && bytes.Equal(words.Segment.Value(source), want)
}

// literal adds text in which a backslash escapes nothing.
func (c *copier) literal(to ast.Node, style lipgloss.Style, s string) {
	lines := strings.Split(ui.Shown(s), "\n")
	for i, line := range lines {
		lines[i] = styled(style, strings.ReplaceAll(line, `\`, `\\`))
	}
	c.text(to, strings.Join(lines, "\n"))
}

func (c *copier) text(to ast.Node, s string) {
	start := len(c.source)
	c.source = append(c.source, strings.ReplaceAll(s, "&", "&amp;")...)
	to.AppendChild(to, ast.NewTextSegment(gmtext.NewSegment(start, len(c.source))))
}
