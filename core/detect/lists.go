package detect

import (
	"slices"
	"strings"
)

// among reports whether word is in a list of words with spaces between them.
func among(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if item == word {
			return true
		}
	}
	return false
}

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func every[T any](all []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(all, func(item T) bool { return !holds(item) })
}
