package macro

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
)

// Skill is an Agent Skill, as a prompt names it.
type Skill struct{ Name, Description, Path string }

// Skills returns the repository's readable skills by name. Of two with one name, the first by path is kept.
func Skills(s *snapshot.Snapshot) []Skill {
	var skills []Skill
	for _, file := range s.Inventory().Of(inventory.Skill) {
		if doc, err := markdown.Read(s.Repo, file.Path); err == nil {
			fields, _ := doc.Front.Fields()
			name := cmp.Or(fields.Get("name").Text(), skill.FolderName(file.Path))
			skills = append(skills, Skill{name, fields.Get("description").Text(), file.Path})
		}
	}
	slices.SortStableFunc(skills, func(a, b Skill) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(skills, func(a, b Skill) bool { return a.Name == b.Name })
}
