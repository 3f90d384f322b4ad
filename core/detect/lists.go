package detect

import "slices"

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
