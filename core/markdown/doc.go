// Package markdown reads Markdown and its front matter. Every offset is a byte
// offset in the file as saved, BOM and front matter included.
package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Doc is one Markdown file. The body is parsed on first use, which costs far more than
// searching Source, so look for a cheap sign first. It is safe for concurrent use.
type Doc struct {
	Path   string
	Source []byte
	// Front is nil where the file has no front matter.
	Front *FrontMatter
	// BodyStart is the offset after the BOM and front matter.
	BodyStart int

	parse, index sync.Once
	root         ast.Node
	lines        *text.Lines
}

// Read reads and opens a file. The error is one of repo.Read's.
func Read(r *repo.Repo, name string) (*Doc, error) {
	source, err := r.Read(name)
	if err != nil {
		return nil, err
	}
	return Open(name, source)
}

// Open splits source into front matter and body. The error is a *repo.RefusedError.
func Open(name string, source []byte) (*Doc, error) {
	doc := &Doc{Path: name, Source: source, BodyStart: text.BOMLength(source)}
	if doc.Front = findFrontMatter(source, doc.BodyStart); doc.Front != nil {
		doc.BodyStart = doc.Front.End
	}
	if reason := doc.refusal(); reason != "" {
		return nil, &repo.RefusedError{Path: name, Reason: reason}
	}
	return doc, nil
}

// Body is the source after the front matter.
func (d *Doc) Body() []byte { return d.Source[d.BodyStart:] }

// Has reports whether the body holds the text anywhere.
func (d *Doc) Has(sign string) bool { return bytes.Contains(d.Body(), []byte(sign)) }

// Lines converts between offsets and lines.
func (d *Doc) Lines() *text.Lines {
	d.index.Do(func() { d.lines = text.IndexLines(d.Source) })
	return d.lines
}

// Place returns the file and line of an offset.
func (d *Doc) Place(offset int) text.Place {
	return text.Place{File: d.Path, Line: d.Lines().Line(offset)}
}

// The table extension's inline pass is left out: it takes quadratic time, and only unescapes pipes.
var bodyParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithInlineParsers(parser.DefaultInlineParsers()...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	)
})

// Root returns the body's goldmark tree: CommonMark with tables.
func (d *Doc) Root() ast.Node {
	d.parse.Do(func() {
		reader := gmtext.NewReader(d.Source)
		reader.SetPosition(0, gmtext.NewSegment(d.BodyStart, text.NextLine(d.Source, d.BodyStart)))
		d.root = bodyParser().Parse(reader)
	})
	return d.root
}
