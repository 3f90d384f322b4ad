package contract

import (
	"strings"
	"unicode"

	"skillbench/core/text"
)

// What may dress a label or a heading without adding to its words.
const (
	checkbox   = `\[[ xX]\] +`
	shortcode  = `:[a-z0-9_+-]+: +`
	linkTarget = `\]\([^()]*\)`
)

var decoration = text.Pattern(`^` + checkbox + `|` + shortcode + `|` + linkTarget)

func undecorated(label string) string {
	if !strings.ContainsAny(label, "[:") {
		return label
	}
	return decoration().ReplaceAllString(label, "")
}

func isWordCharacter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// splitMarkup returns a label's words and the emphasis, backticks and braces around them. An emoji or a link is left out.
func splitMarkup(label string) (before, words, after string) {
	label = undecorated(label)
	words = strings.TrimFunc(label, func(r rune) bool { return !isWordCharacter(r) })
	before, after, _ = strings.Cut(label, words)
	markup := func(r rune) rune {
		if !strings.ContainsRune("`*_{}", r) {
			return -1
		}
		return r
	}
	return strings.Map(markup, before), words, strings.Map(markup, after)
}

// spell writes a slot in the style of a model label: its markup, its letter case, and name or placeholder.
// A custom slot has no keyed name, so it takes its placeholder unless another cell carries that.
func spell(slot Slot, model string, keyedElsewhere bool) string {
	before, words, after := splitMarkup(model)
	name := string(slot)
	if _, isPlaceholder := FromPlaceholder(words); isPlaceholder || slot.Tier() == Custom && !keyedElsewhere {
		name = slot.Placeholder()
	} else if words != "" && 'a' <= words[0] && words[0] <= 'z' {
		name = strings.ToLower(name[:1]) + name[1:]
	}
	return before + name + after
}
