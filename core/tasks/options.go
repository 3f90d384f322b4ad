package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// flags describes a program's options, as lists with spaces between the names.
type flags struct {
	// valued options take the next word, and switches take none.
	valued, switches string
}

type option struct {
	name  string
	value shell.Word
}

// arguments is a command's words sorted into options and operands.
type arguments struct {
	options  []option
	operands []shell.Word
	// passed is what follows "--".
	passed []shell.Word
}

// parse takes options from anywhere before "--".
func (f flags) parse(words []shell.Word) arguments {
	var all arguments
	if end := slices.IndexFunc(words, func(w shell.Word) bool { return w.Text == "--" }); end >= 0 {
		words, all.passed = words[:end], words[end+1:]
	}
	for len(words) > 0 {
		var operand shell.Word
		if operand, words = f.next(&all, words); operand != (shell.Word{}) {
			all.operands = append(all.operands, operand)
		}
	}
	return all
}

// leading takes options up to the first operand, and leaves all the words from there on as operands.
func (f flags) leading(words []shell.Word) arguments {
	var all arguments
	if operand, rest := f.next(&all, words); operand != (shell.Word{}) {
		all.operands = append([]shell.Word{operand}, rest...)
	}
	return all
}

// next moves options into all, and returns the operand after them. That is not exact if it may be an unknown option's value.
func (f flags) next(all *arguments, words []shell.Word) (operand shell.Word, rest []shell.Word) {
	doubtful := false
	for at := 0; at < len(words); at++ {
		word := words[at]
		name, _, hasValue := strings.Cut(word.Text, "=")
		switch {
		case len(word.Text) < 2 || word.Text[0] != '-':
			word.Exact = word.Exact && !doubtful
			return word, words[at+1:]
		case text.Among(word.Text, f.valued) && at+1 < len(words):
			at++
			all.options = append(all.options, option{name, words[at]})
		case f.hasAttachedValue(name):
			all.options = append(all.options, option{word.Text[:2], part(word, 2, len(word.Text))})
		case hasValue:
			all.options = append(all.options, option{name, part(word, len(name)+1, len(word.Text))})
		default:
			all.options = append(all.options, option{name: name})
			doubtful = doubtful || name != "--" && !text.Among(name, f.switches)
		}
	}
	return shell.Word{}, nil
}

// has reports whether any of the options in the list was given.
func (a arguments) has(names string) bool {
	return slices.ContainsFunc(a.options, func(o option) bool { return text.Among(o.name, names) })
}

// values returns what was given to the options in the list.
func (a arguments) values(names string) []shell.Word {
	var values []shell.Word
	for _, o := range a.options {
		if text.Among(o.name, names) && o.value.Text != "" {
			values = append(values, o.value)
		}
	}
	return values
}

// subcommand returns the first operand's text, or "".
func (a arguments) subcommand() string {
	if len(a.operands) == 0 {
		return ""
	}
	return a.operands[0].Text
}

// then reads the words after the first operand with leading, and keeps the options so far.
func (a arguments) then(f flags) arguments {
	next := f.leading(a.operands[1:])
	next.options = slices.Concat(a.options, next.options)
	if len(next.operands) > 0 && !a.operands[0].Exact {
		next.operands[0].Exact = false
	}
	return next
}

// hasAttachedValue reports whether name is a short option with its value, as in -Cweb or -j4.
func (f flags) hasAttachedValue(name string) bool {
	if len(name) <= 2 || name[1] == '-' || text.Among(name, f.valued) || text.Among(name, f.switches) {
		return false
	}
	return text.Among(name[:2], f.valued) || strings.ContainsAny(name[2:3], "0123456789$")
}
