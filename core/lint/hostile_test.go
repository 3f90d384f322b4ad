package lint

import (
	"fmt"
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
)

// witness is a faulty skill beside the hostile file, to show that the rest is still checked.
const (
	witness      = "-- skills/z/SKILL.md --\n---\nname: z\n---\n"
	witnessFault = "skills/z/SKILL.md:1 skill/description"
)

func aliasBomb() string {
	lines := []string{"a0: &a0 [x, x, x, x, x, x, x, x, x]"}
	for i := 1; i < 12; i++ {
		lines = append(lines, fmt.Sprintf("a%d: &a%[1]d [%s]", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9)))
	}
	return front(lines...)
}

func TestHostileFilesAreRefusedByName(t *testing.T) {
	for name, c := range map[string]struct{ source, rule, cause string }{
		"21 MB":             {shipHead + strings.Repeat("word word\n", 2_100_000), unreadable, "over the limit"},
		"nested quotes":     {shipHead + strings.Repeat(">", 200_000), unreadable, "deep"},
		"nested brackets":   {shipHead + strings.Repeat("[", 200_000), unreadable, "brackets"},
		"huge front matter": {described(strings.Repeat("[", 200_000)), unreadable, "front matter"},
		"UTF-16":            {"\xff\xfe-\x00-\x00-\x00", unreadable, "UTF-16"},
		"deep YAML":         {withLine("a: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000)), "skill/yaml", "not read"},
		"alias bomb":        {aliasBomb(), "skill/yaml", "aliases"},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, witness)
			repotest.Write(t, r, shipPath, c.source)
			faults := faultsIn(t, r)
			if len(faults) != 2 || faults[0].File != shipPath || faults[0].Rule != c.rule || faults[0].Severity != Error || !strings.Contains(faults[0].Message, c.cause) {
				t.Fatalf("%+v", faults)
			}
			wantFindings(t, faults[1:], witnessFault)
		})
	}
}

func TestMegabyteLineIsChecked(t *testing.T) {
	r := repotest.New(t, witness)
	repotest.Write(t, r, shipPath, shipHead+strings.Repeat("word ", 200_000)+"[a](gone.md)")
	faults := faultsIn(t, r)
	wantFindings(t, faults, shipPath+":5 link/broken", witnessFault)
	if excerpt := faults[0].Excerpt; excerpt.Fault != "gone.md" || len(excerpt.Before) > 2*excerptBytes {
		t.Errorf("%+v", excerpt)
	}
}

func TestHostileLinksAreRefusedByName(t *testing.T) {
	for link, want := range map[string]string{
		".claude/skills/a/SKILL.md -> SKILL.md":      ".claude/skills/a/SKILL.md",
		".claude/skills/a -> a":                      ".claude/skills/a",
		".claude/skills -> ../..":                    ".claude/skills",
		".claude/skills/a/SKILL.md -> ../../../.env": ".claude/skills/a/SKILL.md",
		"CLAUDE.md -> nothing.md":                    "CLAUDE.md",
	} {
		r := repotest.New(t, witness+"-- .gitignore --\n.env\n-- .env --\nSECRET=1\n-- "+link+" --\n")
		wantFindings(t, faultsIn(t, r), want+":1 "+unreadable, witnessFault)
	}
}

func TestLinkToAFolderAboveEnds(t *testing.T) {
	wantFindings(t, faultsIn(t, repotest.New(t, witness+"-- skills/again -> .. --\n-- skills/z/skills -> .. --\n")), witnessFault)
}
