package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/text"
)

// fill replaces each hole in a template by what value gives for the hole's first group. The result is bounded.
func fill(hole *regexp.Regexp, template string, value func(expression string) string) string {
	added := 0
	return hole.ReplaceAllStringFunc(template, func(found string) string {
		if added > maxExpansion/16 {
			return ""
		}
		filled := value(strings.TrimSpace(hole.FindStringSubmatch(found)[1]))
		added += len(filled)
		return filled
	})
}

var templateHole = text.Pattern(`\{\{-?(.*?)-?\}\}`)
