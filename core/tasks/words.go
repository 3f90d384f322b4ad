package tasks

import (
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// literal makes words that stand nowhere in the line.
func literal(texts ...string) []shell.Word {
	words := make([]shell.Word, len(texts))
	for i, written := range texts {
		words[i] = shell.Word{Text: written, Exact: true}
	}
	return words
}

// part returns the bytes of word from start to end as a word of their own.
func part(word shell.Word, start, end int) shell.Word {
	switch word.Range.End - word.Range.Start {
	case len(word.Text):
		word.Range = text.Range{Start: word.Range.Start + start, End: word.Range.Start + end}
	case len(word.Text) + len(`""`):
		word.Range = text.Range{Start: word.Range.Start + 1 + start, End: word.Range.Start + 1 + end}
	default:
		word.Exact = false
	}
	word.Text = word.Text[start:end]
	return word
}

// commaParts cuts a word at each comma.
func commaParts(word shell.Word) []shell.Word {
	var parts []shell.Word
	at := 0
	for piece := range strings.SplitSeq(word.Text, ",") {
		if piece != "" {
			parts = append(parts, part(word, at, at+len(piece)))
		}
		at += len(piece) + len(",")
	}
	return parts
}

// forwarded drops the "--" that may open the arguments for a task.
func forwarded(words []shell.Word) []shell.Word {
	if len(words) > 0 && words[0].Text == "--" {
		return words[1:]
	}
	return words
}

// assignment splits NAME=value.
func assignment(word string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(word, "=")
	return name, value, ok && name != "" && !strings.ContainsAny(name, "/ ") && name[0] != '-'
}

// wildcardMatch reports whether name fits a pattern in which a star stands for any text.
func wildcardMatch(pattern, name string) bool {
	head, pattern, hasStar := strings.Cut(pattern, "*")
	name, fits := strings.CutPrefix(name, head)
	if !hasStar || !fits {
		return fits && name == ""
	}
	for {
		piece, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(name, piece)
		}
		if _, name, fits = strings.Cut(name, piece); !fits {
			return false
		}
		pattern = rest
	}
}
