package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Nearest returns the candidate that word is most likely a misspelling of.
// Letter case is free; one slip is allowed, or two in a word of eight characters or more.
func Nearest(word string, candidates []string) (string, bool) {
	allowed := 1
	if len(word) >= 8 {
		allowed = 2
	}
	best, found := "", false
	for _, candidate := range candidates {
		// Lengths are in bytes, and one slip may be a character of four.
		if gap := len(word) - len(candidate); max(gap, -gap) > utf8.UTFMax*allowed {
			continue
		}
		if slips := Distance(strings.ToLower(word), strings.ToLower(candidate)); slips <= allowed {
			best, found, allowed = candidate, true, slips-1
		}
	}
	return best, found
}

// DidYouMean ends a message about an unknown word: with the candidate that it is nearest to, or else with otherwise.
func DidYouMean(word string, candidates []string, otherwise string) string {
	if meant, ok := Nearest(word, candidates); ok {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return otherwise
}

// Distance counts the insertions, deletions, substitutions and swaps of neighbours between a and b.
func Distance(a, b string) int {
	from, to := []rune(a), []rune(b)
	before, last, row := make([]int, len(to)+1), make([]int, len(to)+1), make([]int, len(to)+1)
	for j := range last {
		last[j] = j
	}
	for i := range from {
		row[0] = i + 1
		for j := range to {
			substitution := last[j]
			if from[i] != to[j] {
				substitution++
			}
			row[j+1] = min(substitution, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && from[i] == to[j-1] && from[i-1] == to[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		before, last, row = last, row, before
	}
	return last[len(to)]
}
