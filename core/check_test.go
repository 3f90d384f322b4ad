package core

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

func TestReferrersOfEveryKind(t *testing.T) {
	r := repotest.New(t, `
-- .agents/commands/go.md --
{{ cmdTest }}
-- .agents/templates/task.md --
{{cmdTest}} {{cmdTest}} {{cmdTset}}
-- .claude/commands/other.md --
{{cmdTest}}
-- skills/a/SKILL.md --
Run Commands > Test.
-- specs/a.md --
VERIFY BY test:unit:cmdTest:totals
VERIFY BY manual:cmdLint:screen
`)
	found := Referrers(t.Context(), snapshot.New(r, "."))
	var kinds []inventory.Kind
	for _, referrer := range found[contract.Test] {
		kinds = append(kinds, referrer.Kind)
	}
	if want := []inventory.Kind{inventory.Macro, inventory.Template, inventory.Skill, inventory.Spec}; len(found) != 1 || !slices.Equal(kinds, want) {
		t.Errorf("%v", found)
	}
}

func TestTargetsWithoutGit(t *testing.T) {
	r := repotest.New(t, "-- project/AGENTS.md --\n-- project/skills/a/SKILL.md --\n-- elsewhere/notes.txt --\n")
	if err := os.RemoveAll(r.Abs(".git")); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ dir, path, root, name string }{
		{"project", "skills/a", "project", "skills/a"},
		{".", "project", "project", "."},
		{"elsewhere", "../project/skills/a/SKILL.md", "project/skills", "a/SKILL.md"},
	} {
		targets, err := Targets(r.Abs(c.dir), []string{filepath.FromSlash(c.path)})
		if err != nil || targets[0].Repo.Root() != r.Abs(c.root) || targets[0].Paths[0] != c.name {
			t.Errorf("%+v: got %+v, %v", c, targets, err)
		}
	}
}
