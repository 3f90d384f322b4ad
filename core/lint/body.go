package lint

import (
	"bytes"
	"iter"
	"slices"
	"sort"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// occurrences yields the offset of each sign in the file's body.
func occurrences(p *Pass, sign string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := p.Doc.BodyStart; ; at += len(sign) {
			next := bytes.Index(p.Source[at:], []byte(sign))
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

// nearby returns the text before and after a range on its line, bounded so that one long line stays cheap.
func nearby(source []byte, at text.Range) (before, after string) {
	const reach = 200
	head, tail := source[max(at.Start-reach, 0):at.Start], source[at.End:min(at.End+reach, len(source))]
	tail, _, _ = bytes.Cut(tail, []byte("\n"))
	return string(head[bytes.LastIndexByte(head, '\n')+1:]), string(tail)
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// inAll says, for the end of a message, how many places one finding stands for.
func inAll(places int) string {
	if places == 1 {
		return ""
	}
	return " (" + text.Count(places, "place") + " in all)"
}

// codeRegion is the content of a code span or a code block.
type codeRegion struct {
	text.Range
	fence    bool
	language string
}

// isShell reports whether the region is a code block that could hold shell commands.
func (r codeRegion) isShell() bool {
	return r.fence && slices.Contains([]string{"", "sh", "bash", "shell", "zsh", "console", "powershell"}, r.language)
}

// outline is where the code and the links are, in the body up to end.
type outline struct {
	end          int
	code         []codeRegion
	destinations map[string]bool
}

var outlineOf = perFile(func(*Pass) *outline { return &outline{} })

// outlineTo parses the body, so ask only about a place that would otherwise be a finding. Blocks
// do not depend on what follows a blank line, so the first question parses no further than that.
func outlineTo(p *Pass, offset int) *outline {
	o := outlineOf(p)
	if offset < o.end {
		return o
	}
	doc := p.Doc
	if gap := blankLine().FindIndex(p.Source[offset:]); gap != nil && o.end == 0 {
		if opening, err := markdown.Open(doc.Path, p.Source[:offset+gap[1]]); err == nil {
			doc = opening
		}
	}
	*o = newOutline(doc)
	return o
}

var blankLine = text.Pattern(`\n\r?\n`)

func newOutline(doc *markdown.Doc) outline {
	o := outline{end: len(doc.Source), destinations: map[string]bool{}}
	for node := range markdown.Nodes[ast.Node](doc.Root()) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			o.code = append(o.code, codeRegion{Range: doc.Span(node).Inner})
		case *ast.Link:
			o.destinations[string(node.Destination)] = true
		case *ast.Image:
			o.destinations[string(node.Destination)] = true
		default:
			if fence, ok := doc.Fence(node); ok && len(fence.Lines) > 0 {
				o.code = append(o.code, codeRegion{text.Range{Start: fence.Lines[0].Start, End: fence.Lines[len(fence.Lines)-1].End}, true, fence.Language})
			}
		}
	}
	return o
}

// codeAt returns the code around an offset.
func codeAt(p *Pass, offset int) (codeRegion, bool) {
	regions := outlineTo(p, offset).code
	if index := sort.Search(len(regions), func(i int) bool { return regions[i].End > offset }); index < len(regions) && regions[index].Holds(offset) {
		return regions[index], true
	}
	return codeRegion{}, false
}

// isLink reports whether the parser sees a link's destination there, which it does not in code or a comment.
func isLink(p *Pass, destination text.Range) bool {
	_, inCode := codeAt(p, destination.Start)
	// A definition can come before the links that use it.
	return !inCode && (outlineOf(p).destinations[destination.Of(p.Source)] || outlineTo(p, len(p.Source)-1).destinations[destination.Of(p.Source)])
}

func inFence(p *Pass, offset int) bool {
	region, _ := codeAt(p, offset)
	return region.fence
}
