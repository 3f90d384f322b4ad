package ui

import (
	"slices"

	"github.com/aymanbagabas/go-udiff"
)

const (
	// markedLines bounds the work of marking a plan that changes thousands of lines.
	markedLines = 500
	// shortestGap is the least unchanged text between two marks.
	shortestGap = 3
	// keptAround is how many cells of an unchanged stretch a brief diff keeps at each end.
	keptAround = 24
)

// markWords finds what differs within each line that is replaced by one other.
func (d *Diff) markWords() {
	signAt := func(i int) byte {
		if i < 0 || i >= len(d.lines) {
			return 0
		}
		return d.lines[i].sign
	}
	for i := range min(len(d.lines), markedLines) {
		if signAt(i-1) != '-' && signAt(i) == '-' && signAt(i+1) == '+' && signAt(i+2) != '+' {
			if removed, added, alike := compare(d.lines[i].text, d.lines[i+1].text); alike {
				d.lines[i].parts, d.lines[i+1].parts = removed, added
			}
		}
	}
}

// compare cuts two versions of a line into parts. They are not alike if marking would be a scatter of letters.
func compare(before, after string) (removed, added []string, alike bool) {
	edits := udiff.Strings(before, after)
	at, changed, scattered := 0, 0, false
	for i, e := range edits {
		same := before[at:e.Start]
		removed, added = append(removed, same, before[e.Start:e.End]), append(added, same, e.New)
		scattered = scattered || i > 0 && len(same) < shortestGap
		changed += e.End - e.Start + len(e.New)
		at = e.End
	}
	return append(removed, before[at:]), append(added, before[at:]), !scattered && changed < len(before)/2
}

// elided cuts the middle out of each long unchanged stretch of a marked line.
func elided(parts []string) []string {
	parts = slices.Clone(parts)
	for i := 0; i < len(parts) && len(parts) > 1; i += 2 {
		if Width(parts[i]) > 3*keptAround {
			parts[i] = Cut(parts[i], keptAround) + CutLeft(parts[i], keptAround)[len("…"):]
		}
	}
	return parts
}
