package lint

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"path"
	"slices"
	"strings"

	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/text"
)

// settle orders the findings, gives each its fingerprint, sets the known ones aside and keeps one for each cause.
func settle(found []*Finding, known Known) (findings []Finding, hidden int) {
	slices.SortFunc(found, compareFindings)
	found = slices.CompactFunc(found, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
	var fresh, old []*Finding
	repeats := map[uint64]int{}
	for _, f := range found {
		hash := fnv.New64a()
		hash.Write([]byte(f.identity()))
		repeats[hash.Sum64()]++
		if f.Fingerprint = fmt.Sprintf("%016x-%d", hash.Sum64(), repeats[hash.Sum64()]); known[f.Fingerprint] {
			old = append(old, f)
		} else {
			fresh = append(fresh, f)
		}
	}
	fresh = onePerCause(fresh)
	findings = make([]Finding, len(fresh))
	for i, f := range fresh {
		if findings[i] = *f; len(f.Others) > 0 {
			findings[i].Message += " (and " + text.Count(len(f.Others), "other file") + ")"
		}
	}
	return findings, len(onePerCause(old))
}

func compareFindings(a, b *Finding) int {
	if order := strings.Compare(a.File, b.File); order != 0 {
		return order
	}
	return cmp.Or(a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Rule, b.Rule), strings.Compare(a.Message, b.Message))
}

// identity leaves out the place, the rest of the line and the message's numbers, which all change with unrelated edits.
func (f *Finding) identity() string {
	words := strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return -1
		}
		return r
	}, f.Message)
	return strings.Join([]string{f.Rule, f.File, strings.TrimSpace(f.Excerpt.Fault), words}, "\x00")
}

// cause is what several files' findings of one rule can have in common. It takes at least quorum files to show it.
type cause struct {
	rule, what string
	quorum     int
}

func onePerCause(found []*Finding) []*Finding {
	return fold(fold(found, copiedText), func(f *Finding) cause { return f.cause })
}

// copiedText is the cause of one faulty line in several copies of a skill, such as those made for each host.
func copiedText(f *Finding) cause {
	if path.Base(f.File) != inventory.SkillFile || f.Excerpt == (Excerpt{}) || f.Rule == "skill/front-matter" {
		return cause{}
	}
	return cause{rule: f.Rule, what: strings.Join([]string{skill.FolderName(f.File), f.Message, f.Excerpt.Fault}, "\x00")}
}

// fold moves each finding into the Others of the first that has the same cause. Those within one file stay apart.
func fold(found []*Finding, causeOf func(*Finding) cause) []*Finding {
	type occurrence struct {
		cause
		nth int
	}
	groups := map[occurrence][]*Finding{}
	inFile := map[cause]int{}
	for i, f := range found {
		if i > 0 && found[i-1].File != f.File {
			clear(inFile)
		}
		if c := causeOf(f); c != (cause{}) {
			inFile[c]++
			key := occurrence{c, inFile[c]}
			groups[key] = append(groups[key], f)
		}
	}
	folded := map[*Finding]bool{}
	for key, group := range groups {
		if len(group) < key.quorum {
			continue
		}
		for _, f := range group[1:] {
			group[0].Others = append(append(group[0].Others, f), f.Others...)
			f.Others, folded[f] = nil, true
		}
	}
	return slices.DeleteFunc(found, func(f *Finding) bool { return folded[f] })
}
