package mdview

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/text"
	"skillbench/tui/ui"
)

const (
	// sampledRows are the rows that set a table's columns. Later ones wrap to fit.
	sampledRows = 50
	// minColumn is the least that a column is squeezed to before the table turns into records.
	minColumn = 10
	columnGap = " │ "
)

// table adds a piece for each row, so that only the rows in view are drawn.
func (o *outliner) table(table *east.Table) {
	for node := table.FirstChild(); node != nil; node = node.NextSibling() {
		line := text.LineAt(o.doc.Source, node.Pos())
		o.catchUp(line.Start)
		if line.End-line.Start > maxPieceBytes || hasExtraCells(o.doc.Source, node, line) {
			o.verbatim([]text.Range{{Start: node.Pos(), End: line.End}}, verbatim{kind: plain})
		} else {
			o.add(line.Start, text.NextLine(o.doc.Source, line.End), tableRow{node, line.Start})
		}
	}
}

// hasExtraCells reports whether the row goes on past the header's columns, where Markdown drops it.
func hasExtraCells(source []byte, node ast.Node, line text.Range) bool {
	last := node.LastChild().Lines()
	return last.Len() > 0 && strings.Trim(string(source[min(last.At(0).Stop, line.End):line.End]), " \t|") != ""
}

type tableRow struct {
	node  ast.Node
	start int
}

// grid is a table's layout at one width. Without widths it is drawn as records.
type grid struct {
	headers []string
	widths  []int
}

func (t tableRow) rows(p *painter, width int) []row {
	g, cells := p.grid(t.node.Parent(), width), p.cells(t.node)
	var lines []string
	switch header := t.node.Kind() == east.KindTableHeader; {
	case g.widths == nil && header:
		lines = wrap(strings.Join(cells, p.theme.Border.Render(columnGap)), width)
	case g.widths == nil:
		lines = g.record(p, cells, width)
	case header:
		lines = append(g.columns(p, cells), g.underline(p))
	default:
		lines = g.columns(p, cells)
	}
	return rowsAt(t.start, lines)
}

func (p *painter) cells(node ast.Node) []string {
	if cells, ok := p.cellsOf[node]; ok {
		return cells
	}
	var cells []string
	for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
		switch {
		case cell.Lines().Len() == 0 || cell.Lines().At(0).Stop-node.Pos() > maxPieceBytes:
			cells = append(cells, "")
		case node.Kind() == east.KindTableHeader:
			cells = append(cells, p.theme.Bold.Render(ansi.Strip(p.inline(cell))))
		default:
			cells = append(cells, p.inline(cell))
		}
	}
	p.cellsOf[node] = cells
	return cells
}

func (p *painter) grid(table ast.Node, width int) grid {
	if g, ok := p.gridOf[table]; ok {
		return g
	}
	g := grid{headers: p.cells(table.FirstChild())}
	wanted := make([]int, len(g.headers))
	sampleEnd := table.FirstChild().Pos() + maxPieceBytes
	for node, n := table.FirstChild(), 0; node != nil && n < sampledRows && node.Pos() < sampleEnd; node, n = node.NextSibling(), n+1 {
		for i, cell := range p.cells(node) {
			wanted[i] = max(wanted[i], ui.Width(cell), 2)
		}
	}
	g.widths = share(wanted, width-(len(wanted)-1)*ui.Width(columnGap))
	p.gridOf[table] = g
	return g
}

// share lets narrow columns have what they want and divides the rest evenly. It returns nil
// where that leaves too little.
func share(wanted []int, room int) []int {
	limit := max(slices.Max(wanted), minColumn)
	for i, want := range slices.Sorted(slices.Values(wanted)) {
		if even := room / (len(wanted) - i); want > even {
			limit = even
			break
		}
		room -= want
	}
	if limit < minColumn {
		return nil
	}
	widths := make([]int, len(wanted))
	for i, want := range wanted {
		widths[i] = min(want, limit)
	}
	return widths
}

func (g grid) columns(p *painter, cells []string) []string {
	wrapped, height := make([][]string, len(cells)), 0
	for i, cell := range cells {
		wrapped[i] = wrap(cell, g.widths[i])
		height = max(height, len(wrapped[i]))
	}
	for i := range wrapped {
		wrapped[i] = ui.Block(ui.Frame{Width: g.widths[i], Height: height}, wrapped[i])
	}
	lines, parts, gap := make([]string, height), make([]string, len(cells)), p.theme.Border.Render(columnGap)
	for y := range lines {
		for i := range parts {
			parts[i] = wrapped[i][y]
		}
		lines[y] = strings.Join(parts, gap)
	}
	return lines
}

func (g grid) underline(p *painter) string {
	parts := make([]string, len(g.widths))
	for i, width := range g.widths {
		parts[i] = strings.Repeat("─", width)
	}
	return p.theme.Border.Render(strings.Join(parts, "─┼─"))
}

func (g grid) record(p *painter, cells []string, width int) []string {
	lines := []string{ui.Rule(ui.Frame{Width: width, Theme: p.theme})}
	for i, cell := range cells {
		if cell != "" {
			lines = append(lines, wrap(ui.Cut(g.headers[i], width/2)+": "+cell, width)...)
		}
	}
	return lines
}
