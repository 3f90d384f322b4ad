package markdown

import (
	"bytes"
	"sync"

	"skillbench/core/text"
	"skillbench/core/tree"
)

// FrontMatter is the YAML between two lines of three hyphens at the top of a file.
type FrontMatter struct {
	// YAML is the text between the two lines, and End the offset after the second.
	YAML text.Range
	End  int

	source []byte
	parse  sync.Once
	fields *tree.Node
	err    error
}

func findFrontMatter(source []byte, start int) *FrontMatter {
	first := text.NextLine(source, start)
	if !isDelimiter(source[start:first]) {
		return nil
	}
	for at := first; at < len(source); {
		next := text.NextLine(source, at)
		if isDelimiter(source[at:next]) {
			return &FrontMatter{YAML: text.Range{Start: first, End: at}, End: next, source: source[start:at]}
		}
		at = next
	}
	return nil
}

func isDelimiter(line []byte) bool { return string(bytes.TrimRight(line, " \t\r\n")) == "---" }

// Fields parses the YAML; lines count from the top of the file. The error is a *tree.SyntaxError.
// Missing or empty front matter gives nil.
func (f *FrontMatter) Fields() (*tree.Node, error) {
	if f == nil {
		return nil, nil
	}
	// The opening line is parsed too: YAML takes it as the start of a document.
	f.parse.Do(func() {
		f.fields, f.err = tree.YAML(f.source)
		if f.fields.Is(tree.Null) {
			f.fields = nil
		}
	})
	return f.fields, f.err
}
