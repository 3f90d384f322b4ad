package mdview

import (
	"slices"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
	"skillbench/tui/ui"
)

const maxLabelWidth = 16

// card adds the front matter: a field for each key, or the YAML as written where it is not a
// plain list of keys.
func (o *outliner) card() {
	front := o.doc.Front
	if front == nil {
		return
	}
	o.add(o.done, front.YAML.Start, cardEdge{o.done, "╭"})
	if fields := o.fields(); len(fields) > 0 {
		o.verbatim(lineRanges(o.doc.Source, front.YAML.Start, fields[0].Start), verbatim{kind: code})
		for _, f := range fields {
			o.add(f.Start, f.End, f)
		}
	} else {
		o.verbatim(lineRanges(o.doc.Source, front.YAML.Start, front.YAML.End), verbatim{kind: code})
	}
	o.add(front.YAML.End, front.End, cardEdge{front.YAML.End, "╰"})
}

func (o *outliner) fields() []field {
	root, err := o.doc.Front.Fields()
	if err != nil || !root.Is(tree.Map) || root.Flow {
		return nil
	}
	var fields []field
	end, labelWidth := o.doc.Front.YAML.End, 0
	for _, member := range slices.Backward(root.Members()) {
		span := text.Range{Start: o.doc.Lines().Range(member.KeyLine).Start, End: end}
		written, ok := strings.CutPrefix(string(o.doc.Source[min(span.Start, end):end]), member.Key+":")
		if !ok {
			return nil
		}
		value, scalar := fieldValue(member, written)
		fields = append(fields, field{Range: span, key: ui.Shown(member.Key), value: ui.Shown(value), scalar: scalar})
		end, labelWidth = span.Start, max(labelWidth, min(ui.Width(member.Key), maxLabelWidth))
	}
	for i := range fields {
		fields[i].labelWidth = labelWidth
	}
	slices.Reverse(fields)
	return fields
}

// fieldValue is a scalar as a host reads it. Anything else, or a scalar beside a comment, stays as written.
func fieldValue(member *tree.Node, written string) (value string, scalar bool) {
	if member.Is(tree.String) && strings.Count(written, "#") == strings.Count(member.Value, "#") {
		return strings.TrimSpace(member.Value), true
	}
	written = strings.TrimRight(written, " \t\r\n")
	first, rest, _ := strings.Cut(written, "\n")
	if strings.TrimSpace(first) != "" {
		return strings.TrimSpace(written), false
	}
	indent := rest[:len(rest)-len(strings.TrimLeft(rest, " "))]
	return strings.ReplaceAll(rest[len(indent):], "\n"+indent, "\n"), false
}

// field is one key of the front matter.
type field struct {
	text.Range
	key, value string
	scalar     bool
	labelWidth int
}

func (f field) rows(p *painter, width int) []row {
	labelWidth := min(f.labelWidth, width/3)
	var rows []row
	label := p.theme.Muted.Render(ui.Fit(f.key, labelWidth)) + "  "
	if ui.Width(f.key) > labelWidth {
		rows, label = rowsAt(f.Start, wrap(p.theme.Muted.Render(f.key), width-2)), ui.Spaces(labelWidth+2)
	}
	for _, r := range f.valueRows(p.doc.Source, width-labelWidth-4) {
		r.text, label = label+r.text, ui.Spaces(labelWidth+2)
		rows = append(rows, r)
	}
	for i := range rows {
		rows[i].text = p.theme.Border.Render("│ ") + rows[i].text
	}
	return rows
}

// valueRows keeps a value that is shown as written to its own lines. A scalar is one run of text.
func (f field) valueRows(source []byte, width int) []row {
	lines := strings.Split(f.value, "\n")
	written := lineRanges(source, f.Start, f.Start+len(strings.TrimRight(f.Of(source), " \t\r\n")))
	if f.scalar || len(lines) > len(written) {
		rows := flow([]string{f.value}, []text.Range{f.Range}, width)
		for i := 1; i < len(rows); i++ {
			rows[i].joined = true
		}
		return rows
	}
	var rows []row
	for i, line := range lines {
		rows = append(rows, flow([]string{line}, written[len(written)-len(lines)+i:], width)...)
	}
	return rows
}

// cardEdge is the top or the bottom of the card.
type cardEdge struct {
	start  int
	corner string
}

func (e cardEdge) rows(p *painter, width int) []row {
	return []row{rowAt(e.start, p.theme.Border.Render(e.corner+strings.Repeat("─", max(width-1, 0))))}
}
