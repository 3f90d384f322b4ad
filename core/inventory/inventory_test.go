package inventory

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"skillbench/core/config"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

func layOut(t *testing.T, more string, names ...string) (*repo.Repo, *config.Config) {
	t.Helper()
	r := repotest.New(t, "-- "+strings.Join(names, " --\n-- ")+" --\n"+more)
	cfg, err := config.Load(r)
	if err != nil {
		t.Fatal(err)
	}
	return r, cfg
}

func TestRoles(t *testing.T) {
	want := map[string]Kind{
		"AGENTS.md": Scope | Instruction, "web/AGENTS.override.md": Scope | Instruction, "tests/AGENTS.md": Scope | Instruction,
		"web/CLAUDE.md": Instruction, ".github/copilot-instructions.md": Instruction, ".github/instructions/go/a.instructions.md": Instruction,
		"plugins/a/skills/b/SKILL.md": Skill, ".claude/skills/test/SKILL.md": Skill, "skills/fixtures/SKILL.md": Skill, "skills/c/Skill.md": Skill,
		"docs/SKILL.md": Tool, ".agents/templates/skill.md": Template, "skills/c/references/task-template.md": Template,
		".agents/commands/a.md": Macro, "web/.claude/commands/x/y.md": Macro, ".gemini/commands/a.toml": Macro,
		"specs/a/plan.md": Spec, "a.sol.md": Spec,

		"README.md": 0, "docs/agents.md": 0, "docs/concepts/skill.md": 0, ".agents/commands/_draft.md": 0, ".agents/commands/x/y.md": 0,
		"node_modules/a/AGENTS.md": 0, "vendor/a/SKILL.md": 0, "a/testdata/AGENTS.md": 0, "tests/a/SKILL.md": 0, "test/.claude/commands/a.md": 0,
		"docs/ja-JP/skills/a/SKILL.md": 0, "built/SKILL.md": 0, "old/a/SKILL.md": 0, "module/AGENTS.md": 0,
	}
	r, cfg := layOut(t, "-- .gitignore --\nbuilt/\n-- .skillbench.toml --\nignore = [\"old\"]\n-- module/.git --\n-- .git/HEAD --\n", slices.Collect(maps.Keys(want))...)
	inv := Scan(r, cfg)
	for name, kind := range want {
		var got Kind
		if file := inv.Find(name); file != nil {
			got = file.Kind
		}
		if got != kind {
			t.Errorf("%s has roles %07b, want %07b", name, got, kind)
		}
	}
	if named := ScanNamed(r, cfg, "vendor", "tests/a", "built/SKILL.md", "old"); len(named.Files) != 3 {
		t.Errorf("named paths gave %d files, want all but the one that the configuration ignores", len(named.Files))
	}
}

func TestLinkedFileCountsOnce(t *testing.T) {
	r, cfg := layOut(t, "", "skills/a/SKILL.md", ".agents/skills/a -> ../../skills/a", ".claude/skills -> ../.agents/skills", "CLAUDE.md", "AGENTS.md -> CLAUDE.md")
	inv := Scan(r, cfg)
	if len(inv.Files) != 2 || !inv.Files[0].Is(Scope) || !slices.Equal(inv.Files[0].Paths, []string{"CLAUDE.md", "AGENTS.md"}) {
		t.Fatalf("%+v", inv.Files)
	}
	if got, want := inv.Files[1].Paths, []string{"skills/a/SKILL.md", ".agents/skills/a/SKILL.md", ".claude/skills/a/SKILL.md"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLinkThatAwaitsAnInstallIsNoFault(t *testing.T) {
	inv := Scan(layOut(t, "-- .gitignore --\n.agents/\n", ".claude/skills -> ../.agents/skills", ".gemini/skills -> ../gone", ".cursor/skills/a -> ../../.venv/lib/site-packages/a"))
	if len(inv.Refused) != 1 || inv.Refused[0].Path != ".gemini/skills" {
		t.Errorf("%v", inv.Refused)
	}
}
