package lint

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"skillbench/core/text"
)

// settle orders the findings, keeps one for each cause and gives each its fingerprint.
func settle(found []*Finding) []Finding {
	slices.SortFunc(found, compareFindings)
	found = slices.CompactFunc(found, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
	sharers := map[string]int{}
	found = slices.DeleteFunc(found, func(f *Finding) bool {
		if f.cause == "" {
			return false
		}
		sharers[f.cause]++
		return sharers[f.cause] > 1
	})
	findings, repeats := make([]Finding, len(found)), map[uint64]int{}
	for i, f := range found {
		hash := fnv.New64a()
		hash.Write([]byte(f.identity()))
		repeats[hash.Sum64()]++
		f.Fingerprint = fmt.Sprintf("%016x-%d", hash.Sum64(), repeats[hash.Sum64()])
		if others := sharers[f.cause] - 1; others > 0 {
			f.Message += " (and " + text.Count(others, "other file") + ")"
		}
		findings[i] = *f
	}
	return findings
}

func compareFindings(a, b *Finding) int {
	if order := strings.Compare(a.File, b.File); order != 0 {
		return order
	}
	return cmp.Or(a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
}

// identity leaves out the place, the rest of the line and the message's numbers, which all change with unrelated edits.
func (f *Finding) identity() string {
	if f.cause != "" {
		return f.cause
	}
	words := strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, f.Message)
	return strings.Join([]string{f.Rule, f.File, strings.TrimSpace(f.Excerpt.Fault), words}, "\x00")
}
