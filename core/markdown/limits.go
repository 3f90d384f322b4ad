package markdown

import (
	"bytes"
	"fmt"
)

// Bounds on a Markdown file, past which it is refused. They are checked without parsing, since the
// parser takes quadratic time in the depth of a line and in the inline marks of a paragraph.
const (
	MaxFrontMatter = 64 << 10
	MaxNesting     = 100
	// MaxParagraphMarks is for one paragraph. Several long ones share it, by the sum of their squares.
	MaxParagraphMarks = 20_000
	// MaxElements counts lines, quote and list markers, table cells and inline marks.
	MaxElements = 500_000
)

// refusal says why the file cannot be read, or returns "".
func (d *Doc) refusal() string {
	switch {
	case bytes.HasPrefix(d.Source, []byte("\xff\xfe")), bytes.HasPrefix(d.Source, []byte("\xfe\xff")):
		return "is saved as UTF-16, which agent hosts cannot read; save it as UTF-8"
	case bytes.IndexByte(d.Source, 0) >= 0:
		return "holds NUL bytes, so it is UTF-16 or binary, which agent hosts cannot read; save it as UTF-8"
	case bytes.IndexByte(d.Source, '\n') < 0 && bytes.Count(d.Source, []byte("\r")) > 1:
		return "ends its lines in CR alone, so it reads as one line; save it with LF or CRLF"
	case d.Front != nil && d.Front.YAML.End-d.Front.YAML.Start > MaxFrontMatter:
		return fmt.Sprintf("has front matter over the limit of %d KiB", MaxFrontMatter>>10)
	}
	var load parserLoad
	harmless, at := isHarmless(d.Source), d.BodyStart
	for line := range bytes.Lines(d.Body()) {
		if len(line) > MaxNesting && nesting(line) > MaxNesting {
			return fmt.Sprintf("nests quotes or lists more than %d deep at line %d", MaxNesting, d.Lines().Line(at))
		}
		if !harmless {
			load.add(line)
		}
		if load.squares+load.marks*load.marks > MaxParagraphMarks*MaxParagraphMarks {
			return fmt.Sprintf("passes the limit of %d brackets and emphasis marks in long paragraphs at line %d",
				MaxParagraphMarks, d.Lines().Line(at))
		}
		if load.elements > MaxElements {
			return fmt.Sprintf("passes the limit of %d lines, table cells and marks at line %d", MaxElements, d.Lines().Line(at))
		}
		at += len(line)
	}
	return ""
}

// isHarmless reports, as for most files, that source as a whole has too little in it to pass the last two bounds.
func isHarmless(source []byte) bool {
	// A table's rows are padded to its width, so pipes multiply.
	cells := (1 + bytes.Count(source, []byte("|"))) * bytes.Count(source, []byte("\n"))
	return len(source)+cells <= MaxElements && (len(source) <= MaxParagraphMarks || countMarks(source) <= MaxParagraphMarks)
}

func countMarks(source []byte) (marks int) {
	for _, mark := range []byte("[]*_<`") {
		marks += bytes.Count(source, []byte{mark})
	}
	return marks
}

// nesting estimates how many quotes and lists a line stands in, by its markers and their indent.
func nesting(line []byte) (depth int) {
	indent := 0
	for i, c := range line[:len(line)-1] {
		switch c {
		case '-', '*', '+', '.', ')':
			if line[i+1] != ' ' && line[i+1] != '\t' {
				return depth
			}
			fallthrough
		case '>':
			depth, indent = depth+1+indent/2, 0
		case ' ':
			indent++
		case '\t':
			indent += 4
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		default:
			return depth
		}
	}
	return depth
}

// parserLoad estimates the parser's work, a line at a time.
type parserLoad struct {
	elements int64
	// marks is for the open paragraph, and squares sums the squares of the closed ones.
	marks, squares int64
	// cells is for the previous line, and columns for the open table.
	cells, columns int
}

func (l *parserLoad) add(line []byte) {
	content := bytes.TrimSpace(line)
	cells := bytes.Count(bytes.Trim(content, "|"), []byte("|")) + min(len(content), 1)
	delimitsTable := cells > 1 && cells >= l.cells && l.cells > 0 && len(bytes.Trim(content, "|:- \t")) == 0
	opensItem := bytes.HasPrefix(content, []byte("- ")) || bytes.HasPrefix(content, []byte("* "))
	switch {
	case len(content) == 0, opensItem && bytes.IndexAny(line, "-*") < 4 && line[0] != '\t':
		l.columns = 0
		l.closeParagraph()
	case l.columns > 0:
		l.closeParagraph()
	case delimitsTable:
		l.columns = cells
	}
	marks := countMarks(content)
	l.cells = cells
	l.marks += int64(marks)
	l.elements += int64(1 + nesting(line) + l.columns + marks)
}

func (l *parserLoad) closeParagraph() { l.squares, l.marks = l.squares+l.marks*l.marks, 0 }
