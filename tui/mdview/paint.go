package mdview

import (
	"cmp"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"

	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/themes"
	"skillbench/tui/ui"
)

// spot is a place in a file that outlasts any one drawing of it.
type spot struct {
	offset int
	// rank orders the rows of one offset. The blank row above a piece has -1.
	rank int
}

func (s spot) compare(other spot) int {
	return cmp.Or(cmp.Compare(s.offset, other.offset), cmp.Compare(s.rank, other.rank))
}

// row is one line of the screen, and where in the file it starts.
type row struct {
	spot
	text string
	// sign stands in the gutter of a row that has a finding.
	sign string
	// note is set on a row of a finding's message.
	note bool
	// joined keeps a finding from coming between the row and the one above.
	joined bool
}

func rowAt(offset int, text string) row { return row{spot: spot{offset: offset}, text: text} }

func rowsAt(offset int, lines []string) []row {
	rows := make([]row, len(lines))
	for i, line := range lines {
		rows[i] = rowAt(offset, line)
	}
	return rows
}

// painter draws pieces. Its Glamour renderer keeps state, so each job has its own.
type painter struct {
	doc     *markdown.Doc
	theme   *themes.Theme
	glamour renderer.Renderer
	// The rows of a table share the work of laying it out.
	cellsOf map[ast.Node][]string
	gridOf  map[ast.Node]grid
}

func newPainter(doc *markdown.Doc, theme *themes.Theme) *painter {
	return &painter{doc, theme, newGlamour(theme), map[ast.Node][]string{}, map[ast.Node]grid{}}
}

func (p *painter) piece(pc piece, width int) []row {
	// Deep nesting gives up its outer margins before the text gives up its room.
	first, rest := ui.CutLeft(pc.first, width/2), ui.CutLeft(pc.rest, width/2)
	rows := pc.body.rows(p, width-ui.Width(rest))
	rows[0].offset = pc.start
	for i := range rows {
		rows[i].text = styled(p.theme.Muted, first) + rows[i].text
		first = rest
	}
	return rows
}

// styled spares blank text its escape codes.
func styled(style lipgloss.Style, s string) string {
	if strings.TrimSpace(s) == "" {
		return s
	}
	return style.Render(s)
}

// wrap breaks styled text into lines of at most width cells, each of which ends its own styles.
func wrap(s string, width int) []string {
	width = max(width, 2)
	if !strings.Contains(s, "\n") && ui.Width(s) <= width {
		return []string{s}
	}
	return strings.Split(lipgloss.Wrap(ui.WrapWords(s, width), 0, ""), "\n")
}

// flow joins styled lines and wraps them. Each row's offset comes from counting the ink before
// it, since wrapping moves only spaces.
func flow(lines []string, sources []text.Range, width int) []row {
	var rows []row
	line, used, total := 0, 0, ink(lines[0])
	for _, wrapped := range wrap(strings.Join(lines, " "), width) {
		for used >= total && line+1 < len(lines) {
			line, used, total = line+1, used-total, ink(lines[line+1])
		}
		source := sources[line]
		rows = append(rows, rowAt(source.Start+max(source.End-source.Start-1, 0)*min(used, total)/max(total, 1), wrapped))
		used += ink(wrapped)
	}
	return rows
}

func ink(s string) (count int) {
	for _, r := range ansi.Strip(s) {
		if !unicode.IsSpace(r) {
			count++
		}
	}
	return count
}

// rule is a thematic break.
type rule struct{ start int }

func (r rule) rows(p *painter, width int) []row {
	return []row{rowAt(r.start, ui.Rule(ui.Frame{Width: width, Theme: p.theme}))}
}
