package markdown

import (
	"bytes"
	"fmt"

	"skillbench/core/text"
)

// Bounds on a Markdown file, past which it is refused. The parser takes quadratic
// time in the depth of a line and in the inline marks of a paragraph.
const (
	MaxFrontMatter    = 64 << 10
	MaxNesting        = 100
	MaxParagraphMarks = 20_000
)

// refusal says why the file cannot be read, or returns "".
func (d *Doc) refusal() string {
	switch {
	case bytes.HasPrefix(d.Source, []byte("\xff\xfe")), bytes.HasPrefix(d.Source, []byte("\xfe\xff")):
		return "is saved as UTF-16, which agent hosts cannot read; save it as UTF-8"
	case bytes.IndexByte(d.Source, 0) >= 0:
		return "holds NUL bytes, so it is UTF-16 or binary, which agent hosts cannot read; save it as UTF-8"
	case d.Front != nil && d.Front.YAML.End-d.Front.YAML.Start > MaxFrontMatter:
		return fmt.Sprintf("has front matter over the limit of %d KiB", MaxFrontMatter>>10)
	}
	paragraph := d.BodyStart
	for at := d.BodyStart; at < len(d.Source); {
		next := text.NextLine(d.Source, at)
		line := d.Source[at:next]
		if len(line) > MaxNesting && nesting(line) > MaxNesting {
			return fmt.Sprintf("nests quotes or lists more than %d deep at line %d", MaxNesting, d.Lines().Line(at))
		}
		if at = next; at == len(d.Source) || len(line) <= 2 && len(bytes.TrimSpace(line)) == 0 {
			if at-paragraph > MaxParagraphMarks && marks(d.Source[paragraph:at]) > MaxParagraphMarks {
				return fmt.Sprintf("has more than %d brackets and emphasis marks in the paragraph at line %d", MaxParagraphMarks, d.Lines().Line(paragraph))
			}
			paragraph = at
		}
	}
	return ""
}

// nesting counts the quote and list markers that open a line.
func nesting(line []byte) (depth int) {
	for i, c := range line[:len(line)-1] {
		switch c {
		case '>':
			depth++
		case '-', '*', '+', '.', ')':
			if line[i+1] != ' ' && line[i+1] != '\t' {
				return depth
			}
			depth++
		case ' ', '\t', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		default:
			return depth
		}
	}
	return depth
}

// marks counts the inline marks in the largest run of lines that could be one paragraph.
// A list item or table row starts a new run, since its inline text is parsed by itself.
func marks(block []byte) (most int) {
	count := 0
	for line := range bytes.Lines(block) {
		if start := bytes.TrimLeft(line, " \t"); bytes.HasPrefix(start, []byte("- ")) || bytes.HasPrefix(start, []byte("* ")) || bytes.HasPrefix(start, []byte("| ")) {
			count = 0
		}
		for _, mark := range []byte("[]*_<`") {
			count += bytes.Count(line, []byte{mark})
		}
		most = max(most, count)
	}
	return most
}
