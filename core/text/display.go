package text

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable makes text from a file safe for a terminal or a log. Newlines and
// tabs stay; control codes and characters that hide or reorder text are spelt out.
func Printable(s string) string {
	return spellOut(LF(s), func(r rune) bool { return r == '\n' || r == '\t' })
}

// OneLine is Printable for a single line: a newline is spelt out and a tab is a space.
func OneLine(s string) string {
	return spellOut(strings.ReplaceAll(s, "\t", " "), func(rune) bool { return false })
}

func spellOut(s string, keep func(rune) bool) string {
	s = strings.ToValidUTF8(s, string(utf8.RuneError))
	if !strings.ContainsFunc(s, func(r rune) bool { return (unsafeToShow(r) || shapes(r)) && !keep(r) }) {
		return s
	}
	var out strings.Builder
	previous := ' '
	for _, r := range s {
		hidden := unsafeToShow(r) && !keep(r) || shapes(r) && !canShape(previous, r)
		previous = r
		switch {
		case !hidden:
			out.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&out, `\x%02x`, r)
		default:
			fmt.Fprintf(&out, "<U+%04X>", r)
		}
	}
	return out.String()
}

// unsafeToShow leaves out the joiners, which emoji and several scripts need.
func unsafeToShow(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Other_Default_Ignorable_Code_Point) && !shapes(r)
}

// shapes reports whether r is a joiner or a variation selector, which has no width of its own.
func shapes(r rune) bool {
	return r >= utf8.RuneSelf && unicode.In(r, unicode.Join_Control, unicode.Variation_Selector)
}

// canShape reports whether such a character has work to do after previous. In a run of them, or
// after an ASCII letter, it can only carry hidden data.
func canShape(previous, r rune) bool {
	const emojiForm, joiner = '\ufe0f', '\u200d'
	switch {
	case previous < utf8.RuneSelf:
		return r == emojiForm && strings.ContainsRune("#*0123456789", previous)
	case shapes(previous):
		return previous == emojiForm && r == joiner
	}
	return true
}

// Squish trims s, and makes one space of each run of white space in it.
func Squish(s string) string { return strings.Join(strings.Fields(s), " ") }

// Shorten cuts s to at most limit characters, ending in an ellipsis if it cut.
func Shorten(s string, limit int) string {
	count, cut := 0, 0
	for at := range s {
		count++
		if count == limit {
			cut = at
		} else if count > limit {
			return s[:cut] + "…"
		}
	}
	return s
}

// Count writes a number with its noun: "1 skill", "3 skills".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Series joins items as prose, with conjunction before the last: "a, b and c".
func Series(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
