package liquid

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/text"
)

var (
	word       = text.Pattern(`(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?|[\pL_][\pL\p{Nd}\pM_-]*\??|\.\.|[=!<>]=|\S`)
	identifier = text.Pattern(`^[\pL_]`)
	numeral    = text.Pattern(`^-?\d`)
	escaped    = text.Pattern(`(?s)\\(?:u[0-9a-fA-F]{4}|.)`)
)

// words reads the arguments of one tag. It keeps the first fault, after which no word is left.
type words struct {
	tag  piece
	rest []string
	err  *Error
}

func splitWords(tag piece) *words {
	w := &words{tag: tag, rest: word().FindAllString(tag.args, MaxTagWords+1)}
	if len(w.rest) > MaxTagWords {
		w.fail(limitf("this tag has over %d words", MaxTagWords))
	}
	return w
}

func (w *words) fail(err *Error) { w.err, w.rest = cmp.Or(w.err, err.at(w.tag.line)), nil }

// peek returns a word that is still to come, or "".
func (w *words) peek(ahead int) string {
	if ahead < len(w.rest) {
		return w.rest[ahead]
	}
	return ""
}

func (w *words) next() string {
	taken := w.peek(0)
	w.rest = w.rest[min(1, len(w.rest)):]
	return taken
}

// accept takes the next word if it is one of the choices, and returns it or "".
func (w *words) accept(choices ...string) string {
	if slices.Contains(choices, w.peek(0)) {
		return w.next()
	}
	return ""
}

func (w *words) expect(wanted string) {
	if w.accept(wanted) == "" {
		w.expected(strconv.Quote(wanted))
	}
}

func (w *words) name() string {
	if !identifier().MatchString(w.peek(0)) {
		w.expected("a name")
	}
	return w.next()
}

func (w *words) expected(what string) {
	const shown = 60
	found := "the end"
	if len(w.rest) > 0 {
		found = strconv.Quote(text.Shorten(w.rest[0], shown))
	}
	source := "{% " + w.tag.name + " " + text.Shorten(w.tag.args, shown) + " %}"
	if w.tag.name == "echo" {
		source = "{{ " + text.Shorten(w.tag.args, shown) + " }}"
	}
	w.fail(faultf("expected %s but found %s in %s", what, found, text.OneLine(source)))
}

func isQuoted(word string) bool { return len(word) > 1 && (word[0] == '"' || word[0] == '\'') }

func unquote(word string) string {
	return escaped().ReplaceAllStringFunc(word[1:len(word)-1], func(escape string) string {
		if strings.ContainsAny(escape[1:2], "bfnrtuv") {
			if meant, err := strconv.Unquote(`"` + escape + `"`); err == nil {
				return meant
			}
		}
		return escape[1:]
	})
}
