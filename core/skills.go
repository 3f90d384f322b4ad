package core

import (
	"context"

	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
)

// Skills reads every skill, in order of path. The error is the context's.
func Skills(ctx context.Context, s *snapshot.Snapshot) ([]skill.Summary, error) {
	summarize := func(file *inventory.File) skill.Summary { return skill.Summarize(s.Repo, file) }
	return inventory.Map(ctx, s.Inventory().Of(inventory.Skill), summarize, nil)
}
