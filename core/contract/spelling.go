package contract

import (
	"strings"
	"unicode"
)

const labelMarkup = "`*_{} "

// spell writes a slot in the style of a model label: its markup, its letter case, and name or placeholder.
// A custom slot has no keyed name, so it takes its placeholder unless another cell carries that.
func spell(slot Slot, model string, keyedElsewhere bool) string {
	word := strings.Trim(model, labelMarkup)
	start := len(model) - len(strings.TrimLeft(model, labelMarkup))
	before, after := model[:start], model[start+len(word):]
	name := string(slot)
	if _, isPlaceholder := FromPlaceholder(word); isPlaceholder || slot.Tier() == Custom && !keyedElsewhere {
		name = slot.Placeholder()
	} else if word != "" && unicode.IsLower(rune(word[0])) && word[0] <= unicode.MaxASCII {
		name = strings.ToLower(name[:1]) + name[1:]
	}
	return before + name + after
}
