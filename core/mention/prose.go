package mention

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// reach is how many bytes of prose on each side of a command are kept.
const reach = 400

// prose records the code spans of a paragraph, heading or cell, and returns its words.
func (f *finder) prose(block ast.Node, base Mention) string {
	words, spans := f.flatten(block)
	for _, span := range spans {
		m := base
		m.Before, m.After = sentenceAround(words, span.Range)
		if label, ok := strings.CutSuffix(m.Before, ":"); ok && m.Label == "" {
			m.Label = strings.TrimSpace(label)
		}
		var source line
		for part := range markdown.Nodes[*ast.Text](span.node) {
			f.copy(&source, text.Range{Start: part.Segment.Start, End: part.Segment.Stop}, block.Kind() == east.KindTableCell)
		}
		f.add(m, source)
	}
	return strings.TrimSpace(strings.ReplaceAll(words[max(0, len(words)-reach):], "\n", " "))
}

// copy adds a part of the file to a line as a reader sees it: a line break is a space, and \| in a cell is a pipe.
func (f *finder) copy(to *line, part text.Range, inCell bool) {
	content := part.Of(f.doc.Source)
	if trimmed := strings.TrimRight(content, "\r\n"); trimmed != content {
		content = trimmed + " "
	}
	for inCell {
		before, _, escaped := strings.Cut(content, `\|`)
		if !escaped {
			break
		}
		to.add(before, part.Start)
		content, part.Start = content[len(before)+1:], part.Start+len(before)+1
	}
	to.add(content, part.Start)
}

type placedSpan struct {
	node *ast.CodeSpan
	text.Range
}

// flatten returns a block's words, with its line breaks, and where each code span stands in them.
func (f *finder) flatten(block ast.Node) (string, []placedSpan) {
	var words strings.Builder
	var spans []placedSpan
	for node := range markdown.Nodes[ast.Node](block) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			start := words.Len()
			words.WriteString("`" + f.doc.Span(node).Code + "`")
			spans = append(spans, placedSpan{node, text.Range{Start: start, End: words.Len()}})
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				continue
			}
			words.Write(node.Segment.Value(f.doc.Source))
			if node.SoftLineBreak() || node.HardLineBreak() {
				words.WriteByte('\n')
			}
		}
	}
	return words.String(), spans
}

var labelledLine = text.Pattern("\n\\p{Lu}[^\n`:]{0,40}: `")

var sentenceEnds = []string{". ", "! ", "? ", ".\n", "!\n", "?\n"}

func sentenceAround(words string, span text.Range) (before, after string) {
	before, after = words[max(0, span.Start-reach):span.Start], words[span.End:min(len(words), span.End+reach)]
	// Lines of "Label: `command`" stand alone, though Markdown joins them into a paragraph.
	if starts := labelledLine().FindAllStringIndex(before+"`", -1); starts != nil {
		before = before[starts[len(starts)-1][0]:]
	}
	if next := labelledLine().FindStringIndex(after); next != nil {
		after = after[:next[0]]
	}
	before = abbreviations.Replace(before)
	for _, end := range sentenceEnds {
		if at := strings.LastIndex(before, end); at >= 0 {
			before = before[at+len(end):]
		}
		after, _, _ = strings.Cut(after, end)
	}
	tidy := func(s string) string { return text.Squish(strings.ToValidUTF8(s, "")) }
	return tidy(before), tidy(after)
}

// abbreviations end no sentence.
var abbreviations = strings.NewReplacer("e.g. ", "e.g., ", "e.g.\n", "e.g., ", "i.e. ", "i.e., ", "i.e.\n", "i.e., ")

// table records each cell's code spans, and the plain cells of a column of commands.
func (f *finder) table(table *east.Table, intro string) {
	headers := f.cells(table.FirstChild())
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		cells := f.cells(row)
		column := 0
		for cell := row.FirstChild(); cell != nil && column < len(headers); cell, column = cell.NextSibling(), column+1 {
			m := Mention{Intro: intro, Column: headers[column], Label: rowLabel(cells, column)}
			count := len(f.found)
			f.prose(cell, m)
			if len(f.found) == count && cell.Lines().Len() > 0 && m.IsInCommandColumn() {
				var source line
				f.copy(&source, text.Range{Start: cell.Lines().At(0).Start, End: cell.Lines().At(0).Stop}, true)
				f.add(m, source)
			}
		}
	}
}

// IsInCommandColumn reports whether the header of the mention's table column says that it holds commands.
func (m Mention) IsInCommandColumn() bool {
	return text.Among(strings.ToLower(m.Column), "command commands cmd run")
}

func (f *finder) cells(row ast.Node) []string {
	var cells []string
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		cells = append(cells, f.doc.Text(cell))
	}
	return cells
}

// rowLabel is the row's first cell, or its second for a command that stands first.
func rowLabel(cells []string, column int) string {
	switch {
	case column > 0:
		return cells[0]
	case len(cells) > 1:
		return cells[1]
	}
	return ""
}
