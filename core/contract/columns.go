package contract

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

// What a column's header says about it.
var (
	bindingHeader = text.Pattern(`(?i)\b(bind|binding|bound|value)\b`)
	commandHeader = text.Pattern(`(?i)\b(cmd|runs?|script|invocation)\b|` + wordForCommand)
	nameHeader    = text.Pattern(`(?i)^(slot|name|task|action|goal|key|label|step|check|adapter|(template )?placeholder)s?$`)
	notesHeader   = text.Pattern(`(?i)note|example|e\.g\.|description|purpose|resolves|used by|when|why|what|time|usage|tier`)
)

// tally counts the cells of one column that name a slot, and those that hold a binding.
type tally struct{ labels, values int }

func (t *table) tallies() []tally {
	tallies := make([]tally, len(t.header.cells))
	for _, r := range t.rows {
		for column, c := range r.cells {
			if _, ok := FromLabel(c.text); ok {
				tallies[column].labels++
			} else if t.holdsBinding(r, column) {
				tallies[column].values++
			}
		}
	}
	return tallies
}

// holdsBinding leaves out bare words, which are taken for a command only once their column is known to hold commands.
func (t *table) holdsBinding(r row, column int) bool {
	c, v := r.cells[column], t.valueOf(r, column)
	return !v.prose && c.text != "" && (v.State != Bound || len(c.spans) > 0 || statesWork(v.Command))
}

// findColumns goes by content before headers: a column headed "Command" may hold the slot's name.
func (t *table) findColumns() bool {
	tallies := t.tallies()
	key := t.keyColumn(tallies)
	if key < 0 || !t.findValueColumn(tallies, key) {
		return false
	}
	t.keys = []int{key}
	for column, header := range t.header.cells {
		labels := tallies[column].labels
		byHeader := strings.EqualFold(header.text, "name") || len(t.rows) == 0 && nameHeader().MatchString(header.text)
		byContent := labels > 0 && 2*labels >= tallies[key].labels && !notesHeader().MatchString(header.text)
		if column != key && column != t.valueColumn && (byHeader || byContent) {
			t.keys = append(t.keys, column)
		}
	}
	return true
}

// keyColumn is the first that names the most slots, else the first whose header says that it should, else -1.
func (t *table) keyColumn(tallies []tally) int {
	if most := slices.MaxFunc(tallies, func(a, b tally) int { return a.labels - b.labels }); most.labels > 0 {
		return slices.Index(tallies, most)
	}
	return slices.IndexFunc(t.header.cells, func(c cell) bool { return nameHeader().MatchString(c.text) })
}

// The signs that a column holds the bindings, from weakest to strongest.
const (
	noSign = iota
	mostlyBindings
	headedCommand
	headedBinding
)

// findValueColumn takes the column with the strongest sign, and of equals the one with the most bindings.
func (t *table) findValueColumn(tallies []tally, key int) bool {
	best := noSign
	for column, header := range t.header.cells {
		var sign int
		switch {
		case column == key:
			continue
		case bindingHeader().MatchString(header.text):
			sign = headedBinding
		case commandHeader().MatchString(header.text) && !example().MatchString(header.text):
			sign = headedCommand
		case tallies[key].labels > 0 && 2*tallies[column].values > len(t.rows) && !notesHeader().MatchString(header.text):
			sign = mostlyBindings
		default:
			continue
		}
		if sign > best || sign == best && tallies[column].values > tallies[t.valueColumn].values {
			best, t.valueColumn = sign, column
		}
	}
	return best != noSign
}
