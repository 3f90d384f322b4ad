package contract

import (
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

var (
	// A label ends at a colon or a dash, or with its bold marks.
	labelled   = text.Pattern("^((?:" + shortcode + ")?(?:`[^`]*`|" + linkTarget + "|[^`:：])+?)(?:[:：][*_]*|\\s+(?:[-–—→=]|->|=>)\\s|$)\\s*")
	boldLabel  = text.Pattern("^(\\*\\*[^*]+\\*\\*) +\\B")
	itemNumber = text.Pattern(`^(\s*)(\d+)`)
	taskItem   = text.Pattern(`^` + checkbox)
)

// lines is a list, or a run of bold-label lines, that holds keyed entries.
type lines struct {
	doc *markdown.Doc
	// node is the list, or the run's last paragraph.
	node ast.Node
	// label and value are those of the last entry that is not prose, which a new one copies.
	label text.Range
	value value
}

func (f *File) readList(list *ast.List) {
	g := &lines{doc: f.Doc, node: list}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		whole, ok := textOf(item.FirstChild())
		if !ok {
			continue
		}
		slot, label, rest, ok := splitLabel(f.Doc.Source, whole)
		if !ok {
			continue
		}
		holder := item.FirstChild()
		if below := holder.NextSibling(); rest.Start == rest.End && below != nil {
			if below.Kind() != ast.KindList {
				continue
			}
			holder = below.FirstChild().FirstChild()
			if rest, ok = textOf(holder); !ok || !opensWithValue(rest.Of(f.Doc.Source)) {
				continue
			}
		}
		g.read(f, slot, label, rest, f.Doc.Spans(holder))
	}
}

// opensWithValue reports whether the item below a bare label is that label's binding, and not a remark on it.
func opensWithValue(item string) bool {
	return strings.HasPrefix(item, "`") || unfilled().MatchString(item) || notApplicable().MatchString(item)
}

func (f *File) readBoldLines(paragraph *ast.Paragraph) {
	g := &lines{doc: f.Doc}
	// A run of bold lines may go on from the paragraph above.
	above := paragraph.PreviousSibling()
	if last := len(f.groups) - 1; last >= 0 && f.groups[last].block() == above && above.Kind() == ast.KindParagraph {
		g = f.groups[last].(*lines)
	}
	spans := sync.OnceValue(func() []markdown.Span { return f.Doc.Spans(paragraph) })
	for i := range paragraph.Lines().Len() {
		line := trimmed(f.Doc.Source, paragraph.Lines().At(i).Start, paragraph.Lines().At(i).Stop)
		if raw := line.Of(f.Doc.Source); !strings.HasPrefix(raw, "**") && !strings.HasPrefix(raw, "__") {
			continue
		}
		// A bold line with nothing after it titles the fence or list below.
		if slot, label, rest, ok := splitLabel(f.Doc.Source, line); ok && rest.Start < rest.End {
			g.node = paragraph
			g.read(f, slot, label, rest, spans())
		}
	}
}

func (g *lines) read(f *File, slot Slot, label, rest text.Range, spans []markdown.Span) {
	source := f.Doc.Source
	v := readValue(source, rest, spans, false)
	// "`build` - compiles with `tsc`" describes a script; "- Test" alone is a word in a list.
	describes := source[label.Start] == '`' && (v.prose || v.State == Bound && v.core.Start > rest.Start)
	if describes || label.End == rest.End {
		return
	}
	f.addEntry(slot, label, v, g)
	if v.prose {
		return
	}
	if !g.hasModel() {
		f.groups = append(f.groups, g)
	}
	g.label, g.value = label, v
}

func (g *lines) hasModel() bool { return g.label.End > 0 }

// textOf returns the range of a list item's opening text.
func textOf(block ast.Node) (text.Range, bool) {
	if block == nil || block.Kind() != ast.KindTextBlock && block.Kind() != ast.KindParagraph || block.Lines().Len() == 0 {
		return text.Range{}, false
	}
	return text.Range{Start: block.Lines().At(0).Start, End: block.Lines().At(block.Lines().Len() - 1).Stop}, true
}

// trimmed leaves out the line's ending and hard break.
func trimmed(source []byte, start, end int) text.Range {
	raw := strings.TrimRight(string(source[start:end]), " \t\r\n")
	// Of the backslashes that end it, only an odd one out is a break.
	hardBreak := (len(raw) - len(strings.TrimRight(raw, `\`))) % 2
	return text.Range{Start: start, End: start + len(raw) - hardBreak}
}

func splitLabel(source []byte, whole text.Range) (slot Slot, label, rest text.Range, ok bool) {
	raw := strings.TrimRight(whole.Of(source), " \t\r\n")
	for _, at := range [][]int{labelled().FindStringSubmatchIndex(raw), boldLabel().FindStringSubmatchIndex(raw)} {
		if at == nil {
			continue
		}
		if slot, ok = FromLabel(raw[:at[3]]); ok {
			label = text.Range{Start: whole.Start, End: whole.Start + at[3]}
			return slot, label, text.Range{Start: whole.Start + at[1], End: whole.Start + len(raw)}, true
		}
	}
	return "", label, rest, false
}

func (g *lines) block() ast.Node { return g.node }

func (g *lines) replace(v value, span text.Range, written string) edit.Edit {
	if v.whole.Start == v.whole.End {
		written = " " + written
	}
	return edit.Replace(span, written)
}

func (g *lines) add(slot Slot, b Binding) edit.Edit {
	source := g.doc.Source
	model := text.LineAt(source, g.label.Start)
	marker := string(source[model.Start:g.label.Start])
	if taskItem().MatchString(g.label.Of(source)) {
		marker += "[ ] "
	}
	separator := text.LF(string(source[g.label.End:g.value.whole.Start]))
	if g.value.whole.Start == g.value.whole.End {
		separator += " "
	}
	entry := spell(slot, g.label.Of(source), false) + separator + written(b, false, false)
	end := g.doc.BlockEnd(g.node)

	if list, ok := g.node.(*ast.List); ok {
		if list.IsOrdered() {
			marker = itemNumber().ReplaceAllString(marker, "${1}"+strconv.Itoa(list.Start+list.ChildCount()))
		}
		added := strings.Split(marker+entry, "\n")
		if !list.IsTight {
			added = append([]string{""}, added...)
		}
		return edit.InsertLines(source, end, added...)
	}
	// Only a hard break keeps bold-label lines apart. Without one to follow, a blank line does.
	if strings.HasSuffix(text.LineAt(source, end-1).Of(source), "  ") {
		return edit.InsertLines(source, end, marker+entry+"  ")
	}
	return edit.InsertLines(source, end, "", marker+entry)
}
