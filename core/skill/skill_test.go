package skill

import (
	"slices"
	"strings"
	"testing"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo/repotest"
	"skillbench/core/text"
)

const sound = "---\nname: a\ndescription: Does a thing.\n---\n"

func summaryOf(t *testing.T, archive string) Summary {
	t.Helper()
	r := repotest.New(t, archive)
	return Summarize(r, inventory.Scan(r, config.Default()).Files[0])
}

func TestLoaders(t *testing.T) {
	const shared, withLink = "-- .agents/skills/a/SKILL.md --\n", "-- .claude/skills -> ../.agents/skills --\n"
	for archive, want := range map[string]hosts.Set{
		shared + sound:                                    hosts.All &^ hosts.Claude,
		withLink + shared + sound:                         hosts.All,
		withLink + shared + text.BOM + sound:              hosts.All &^ (hosts.Codex | hosts.Gemini),
		withLink + shared + "---\nname: a: b\n---\n":      hosts.All &^ (hosts.Codex | hosts.OpenCode),
		"-- web/.claude/skills/a/SKILL.md --\n" + sound:   hosts.All &^ (hosts.Codex | hosts.Gemini),
		"-- .claude/skills/group/a/SKILL.md --\n" + sound: hosts.Copilot | hosts.Cursor | hosts.OpenCode,
		"-- .github/skills/a/SKILL.md --\n" + sound:       hosts.Copilot,
		"-- .claude/skills/a/skill.md --\n" + sound:       0,
		"-- not.claude/skills/a/SKILL.md --\n" + sound:    0,
	} {
		if got := summaryOf(t, archive).Hosts; got != want {
			t.Errorf("%s\nis loaded by %v, want %v", archive, got, want)
		}
	}
}

func TestSummary(t *testing.T) {
	got := summaryOf(t, "-- skills/a/SKILL.md --\n"+sound+"Commands > Lint, Commands > Test, Commands > Lint, Commands > Export\n")
	if !got.Published || got.Name != "a" || !slices.Equal(got.Slots, []contract.Slot{contract.Test, contract.Lint}) {
		t.Errorf("%+v", got)
	}
	if got := Tokens([]byte("12345678日本\r")); got != 4 {
		t.Errorf("got %d tokens, want 4", got)
	}
}

func TestNameFault(t *testing.T) {
	for name, valid := range map[string]bool{
		"pdf-2": true, "技能": true, "cafe\u0301": true, strings.Repeat("a", 64): true,
		"": false, "Pdf": false, "a_b": false, "-a": false, "a--b": false, "a b": false, strings.Repeat("a", 65): false,
	} {
		if fault := NameFault(name); (fault == "") != valid {
			t.Errorf("%q: %q", name, fault)
		}
	}
}

// A repair gives valid YAML, and drops nothing but blanks, quotes and their escapes.
func FuzzRepairs(f *testing.F) {
	for _, seed := range []string{"description: a: b", "description: 'it's'\nname: [a] [b]", "description:\n  a: b c: d", "a: \"\\q\"\n  b"} {
		f.Add(seed)
	}
	letters := strings.NewReplacer(`"`, "", "'", "", `\`, "", ">", "", "-", "")
	words := func(source []byte) string { return strings.Join(strings.Fields(letters.Replace(string(source))), "") }
	f.Fuzz(func(t *testing.T, yaml string) {
		doc, err := markdown.Open("SKILL.md", []byte("---\n"+yaml+"\n---\n"))
		if err != nil {
			return
		}
		if repair, ok := Repairs(doc); ok {
			if after := edit.Splice(doc.Source, repair.Edits...); words(after) != words(doc.Source) {
				t.Errorf("%q became %q", doc.Source, after)
			}
		}
	})
}
