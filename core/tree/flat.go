package tree

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// flatYAML reads the commonest front matter, lines of "key: plain words", without
// setting up a parser, which costs more than all else in checking a skill. For anything
// else it returns nil. A fuzz test holds it to the parser's answer.
func flatYAML(source string) *Node {
	root, number := &Node{Kind: Map, Column: 1}, 0
	for line := range strings.Lines(source) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if number++; number == 1 && line == "---" {
			continue
		}
		key, value, _ := strings.Cut(line, ": ")
		if len(key) > 100 || !isPlainText(key) || !isPlainText(value) {
			return nil
		}
		if root.Line == 0 {
			root.Line = number
		}
		column := utf8.RuneCountInString(key) + len(": ") + 1
		root.Children = append(root.Children, &Node{Kind: String, Value: value, Key: key, KeyLine: number, Line: number, Column: column, Plain: true})
	}
	if root.Line == 0 {
		return nil
	}
	return root
}

// isPlainText reports whether YAML is sure to read s, with no quotes, as that string.
func isPlainText(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	keyword := func(word string) bool { return strings.EqualFold(s, word) }
	return unicode.IsLetter(first) && !strings.HasSuffix(s, " ") && !strings.ContainsFunc(s, func(r rune) bool {
		return r == ':' || r == '#' || r == utf8.RuneError || !unicode.IsPrint(r)
	}) && !slices.ContainsFunc([]string{"true", "false", "null"}, keyword)
}
