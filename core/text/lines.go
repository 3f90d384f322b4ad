// Package text holds the small string jobs that every other package shares:
// positions, line endings, safe display and near misses.
package text

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// BOM is the UTF-8 byte order mark.
const BOM = "\xef\xbb\xbf"

// Place is a line of a file, by its slash-separated path from the repository root.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// Range is the bytes from Start up to, but not including, End.
type Range struct{ Start, End int }

// Holds reports whether offset lies in the range.
func (r Range) Holds(offset int) bool { return r.Start <= offset && offset < r.End }

// Of returns the range's text.
func (r Range) Of(source []byte) string { return string(source[r.Start:r.End]) }

// Lines converts between byte offsets and lines, which count from 1.
type Lines struct {
	source []byte
	starts []int
}

// IndexLines finds where each line of source starts. A BOM belongs to no line.
func IndexLines(source []byte) *Lines {
	starts := make([]int, 1, bytes.Count(source, []byte{'\n'})+1)
	starts[0] = BOMLength(source)
	for at := 0; ; {
		next := bytes.IndexByte(source[at:], '\n')
		if next < 0 {
			return &Lines{source, starts}
		}
		at += next + 1
		starts = append(starts, at)
	}
}

// Count is the number of lines; a final newline starts none.
func (l *Lines) Count() int {
	if l.starts[len(l.starts)-1] == len(l.source) {
		return len(l.starts) - 1
	}
	return len(l.starts)
}

// Line returns the line that holds offset.
func (l *Lines) Line(offset int) int {
	index, _ := slices.BinarySearch(l.starts, offset+1)
	return max(index, 1)
}

// Position returns the line and the column, in characters, of offset.
func (l *Lines) Position(offset int) (line, column int) {
	line = l.Line(offset)
	start := l.starts[line-1]
	return line, utf8.RuneCount(l.source[start:max(start, min(offset, len(l.source)))]) + 1
}

// Offset is the inverse of Position. It stops at the end of the line.
func (l *Lines) Offset(line, column int) int {
	span := l.Range(line)
	at := span.Start
	for ; column > 1 && at < span.End; column-- {
		_, size := utf8.DecodeRune(l.source[at:])
		at += size
	}
	return at
}

// Range returns a line without its ending. A line past the last is empty.
func (l *Lines) Range(line int) Range {
	if line > len(l.starts) {
		return Range{len(l.source), len(l.source)}
	}
	return LineAt(l.source, l.starts[max(line, 1)-1])
}

// Text returns a line without its ending.
func (l *Lines) Text(line int) string { return l.Range(line).Of(l.source) }

// LineAt returns the line around offset, without its ending.
func LineAt(source []byte, offset int) Range {
	start := max(bytes.LastIndexByte(source[:offset], '\n')+1, BOMLength(source))
	end := NextLine(source, offset)
	if end > start && source[end-1] == '\n' {
		end--
	}
	if end > start && source[end-1] == '\r' {
		end--
	}
	return Range{start, end}
}

// NextLine returns where the line after offset's starts, or the end of source.
func NextLine(source []byte, offset int) int {
	if next := bytes.IndexByte(source[offset:], '\n'); next >= 0 {
		return offset + next + 1
	}
	return len(source)
}

// BOMLength is 3 if source opens with a byte order mark, else 0.
func BOMLength(source []byte) int { return len(source) - len(TrimBOM(source)) }

// TrimBOM returns source without its byte order mark.
func TrimBOM(source []byte) []byte { return bytes.TrimPrefix(source, []byte(BOM)) }

// LF ends every line of s in a line feed alone.
func LF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

// LineEnding returns the ending that most lines of source have.
func LineEnding(source []byte) string {
	if 2*bytes.Count(source, []byte("\r\n")) > bytes.Count(source, []byte("\n")) {
		return "\r\n"
	}
	return "\n"
}
