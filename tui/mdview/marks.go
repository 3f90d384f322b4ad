package mdview

import (
	"cmp"
	"slices"
	"sort"

	"skillbench/core/lint"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// maxNotes bounds the findings spelt out in one piece.
const maxNotes = 50

// marks are one file's findings, in order of line. A nil *marks has none.
type marks struct{ findings []lint.Finding }

// Mark shows findings under the lines that they are about.
func (m *Model) Mark(findings []lint.Finding) {
	findings = slices.SortedStableFunc(slices.Values(findings), func(a, b lint.Finding) int { return cmp.Compare(a.Line, b.Line) })
	same := func(a, b lint.Finding) bool {
		return a.Line == b.Line && a.Severity == b.Severity && a.Message == b.Message && a.Help == b.Help
	}
	if !slices.EqualFunc(findings, m.look.marks.all(), same) {
		m.look.marks = &marks{findings}
	}
}

func (k *marks) all() []lint.Finding {
	if k == nil {
		return nil
	}
	return k.findings
}

// weave puts the findings whose lines end within span among a piece's rows.
func (k *marks) weave(p *painter, rows []row, span text.Range, width int) []row {
	findings, lines := k.all(), p.doc.Lines()
	endingFrom := func(offset int) int {
		return sort.Search(len(findings), func(i int) bool { return lines.Range(findings[i].Line).End >= offset })
	}
	findings = findings[endingFrom(span.Start):endingFrom(span.End)]
	for _, finding := range slices.Backward(findings[:min(len(findings), maxNotes)]) {
		line := lines.Range(finding.Line)
		at := 0
		for at+1 < len(rows) && !rows[at+1].note && (rows[at+1].joined || rows[at+1].offset <= line.End) {
			at++
		}
		sign, style := ui.Severity(p.theme, finding.Severity)
		rows[at].sign = style.Render(sign)
		var notes []row
		for _, words := range ui.Indent(style.Render("╰ "), wrap(style.Render(ui.Safe(finding.Message))+help(p, finding), width-2)) {
			notes = append(notes, row{spot: spot{max(rows[at].offset, line.Start), 1}, text: words, note: true})
		}
		rows = slices.Insert(rows, at+1, notes...)
	}
	return rows
}

func help(p *painter, finding lint.Finding) string {
	if finding.Help == "" {
		return ""
	}
	return "\n" + p.theme.Muted.Render(ui.Safe(finding.Help))
}

func (m *Model) markActions() []ui.Action {
	findings := m.look.marks.all()
	step := func(by int) func() {
		return func() {
			lines := make([]int, len(findings))
			for i := range findings {
				lines[i] = findings[i].Line
			}
			m.GoTo(lines[beyond(lines, m.Place().Line, by)])
		}
	}
	none := ui.Unless(len(findings) > 0, "this file has no findings")
	next := ui.Action{Keys: ui.Keys("]"), Help: "go to the next finding", Disabled: none, Run: ui.Do(step(1))}
	if len(findings) > 0 {
		next.Label = "next finding"
	}
	return []ui.Action{next, {Keys: ui.Keys("["), Help: "go to the previous finding", Disabled: none, Run: ui.Do(step(-1))}}
}
