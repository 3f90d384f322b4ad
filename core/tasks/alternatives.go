package tasks

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/text"
)

// Bounds on the search for a new name.
const (
	maxAlternatives = 3
	maxCandidates   = 5000
	maxNameLength   = 100
)

// usualWord gives one word for those that tasks are renamed between.
func usualWord(word string) string {
	for _, alike := range []string{
		"format fmt prettier", "test tests spec", "lint eslint clippy", "typecheck tsc type types typing mypy", "build compile", "generate gen codegen",
		"bench benchmark", "coverage cov cover", "docs doc", "dev serve start", "check validate verify",
	} {
		if text.Among(word, alike) {
			usual, _, _ := strings.Cut(alike, " ")
			return usual
		}
	}
	return word
}

// likely returns the candidates that name may have been renamed to, best first.
func likely(name string, candidates []string) []string {
	if len(name) > maxNameLength {
		return nil
	}
	type scored struct {
		name  string
		score float64
	}
	var ranked []scored
	words := nameWords(name)
	for _, candidate := range first(candidates, maxCandidates) {
		if len(candidate) > maxNameLength || candidate == name {
			continue
		}
		score := overlap(words, nameWords(candidate))
		if _, misspelt := text.Nearest(name, []string{candidate}); misspelt {
			score = max(score, 0.9)
		}
		if score >= 0.5 && !slices.Contains(ranked, scored{candidate, score}) {
			ranked = append(ranked, scored{candidate, score})
		}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	var best []string
	for _, entry := range first(ranked, maxAlternatives) {
		if ranked[0].score-entry.score < 0.3 {
			best = append(best, entry.name)
		}
	}
	return best
}

func nameWords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		words[i] = usualWord(word)
	}
	return words
}

// overlap is the share of words that two names have in common, with a little more for the same first word.
func overlap(a, b []string) float64 {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	if strings.Join(a, "") == strings.Join(b, "") {
		return 1.1
	}
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	score := 2 * float64(shared) / float64(len(a)+len(b))
	if a[0] == b[0] {
		score += 0.05
	}
	return score
}
