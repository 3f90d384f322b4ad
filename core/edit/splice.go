package edit

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"skillbench/core/text"
)

// Edit replaces a range of bytes.
type Edit struct {
	text.Range
	Text string
}

// Replace makes an edit that replaces a range.
func Replace(span text.Range, with string) Edit { return Edit{span, with} }

// Insert makes an edit that adds text at an offset.
func Insert(offset int, addition string) Edit {
	return Edit{text.Range{Start: offset, End: offset}, addition}
}

// InsertLines adds whole lines at the start of a line or the end of source, ending them as the line above ends.
// A file that ends without a newline still does.
func InsertLines(source []byte, offset int, lines ...string) Edit {
	ending := text.LineEnding(source)
	if above := bytes.LastIndexByte(source[:offset], '\n'); above >= 0 {
		ending = text.LineEnding(source[max(above-1, 0) : above+1])
	}
	joined := strings.Join(lines, ending)
	if offset > text.BOMLength(source) && source[offset-1] != '\n' {
		return Insert(offset, ending+joined)
	}
	return Insert(offset, joined+ending)
}

// InsertBlock adds lines at the start of a line, with a blank line between them and any text on either side.
func InsertBlock(source []byte, at int, lines ...string) Edit {
	hasText := func(offset int) bool { return strings.TrimSpace(text.LineAt(source, offset).Of(source)) != "" }
	if at > text.BOMLength(source) && hasText(at-1) {
		lines = append([]string{""}, lines...)
	}
	if at < len(source) && hasText(at) {
		lines = append(lines, "")
	}
	return InsertLines(source, at, lines...)
}

// Splice returns source with the edits made. Of edits that overlap, the first in the file is made.
func Splice(source []byte, edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	result, at := make([]byte, 0, len(source)), 0
	for _, e := range slices.Compact(edits) {
		if e.Start >= at {
			result, at = append(append(result, source[at:e.Start]...), e.Text...), e.End
		}
	}
	return append(result, source[at:]...)
}
