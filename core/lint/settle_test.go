package lint

import (
	"fmt"
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

// shelf lays out skills s0, s1 and so on, of which the first few are named by a pattern.
func shelf(total, odd int, pattern string) string {
	var archive strings.Builder
	for i := range total {
		name := fmt.Sprint("s", i)
		if i < odd {
			name = fmt.Sprintf(pattern, i)
		}
		fmt.Fprintf(&archive, "-- skills/s%d/SKILL.md --\n%s", i, front("name: "+name, "description: Ship."))
	}
	return archive.String()
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	copies := func(content string) string {
		return "-- .agents/skills/ship/SKILL.md --\n" + content + "-- " + shipPath + " --\n" + content
	}
	for name, c := range map[string]struct {
		archive          string
		findings, others int
	}{
		"copies":             {copies(described("a: b")), 1, 1},
		"twice in each copy": {copies(shipHead + "{{cmdTest}}\n{{cmdTest}}\n"), 2, 2},
		"no text at fault":   {copies(front("name: ship")), 2, 0},
		"one missing file":   {"-- a/AGENTS.md --\n[a](../docs/x.md)\n-- b/AGENTS.md --\n[b](docs/x.md)\n-- docs/y.md --\n", 1, 1},
		"two missing files":  {"-- a/AGENTS.md --\n[a](x.md)\n-- b/AGENTS.md --\n[b](x.md)\n", 2, 0},
		"another layout":     {"-- skills/ship/SKILL.md --\n" + shipHead + "[a](../../a/x.md) [b](../../b.md)\n" + shelf(1, 0, "") + "[c](../../c.md)\n", 1, 1},
		"a habit of naming":  {shelf(6, 4, "acme-s%d"), 1, 3},
		"slips among many":   {shelf(30, 4, "acme-s%d"), 4, 0},
		"too few for habit":  {shelf(3, 3, "s_%d"), 3, 0},
		"underscores":        {shelf(30, 4, "s_%d"), 1, 3},
	} {
		t.Run(name, func(t *testing.T) {
			faults, others := faultsIn(t, repotest.New(t, c.archive)), 0
			for _, f := range faults {
				others += len(f.Others)
			}
			if len(faults) != c.findings || others != c.others {
				t.Errorf("got %d findings that stand for %d others, want %d and %d", len(faults), others, c.findings, c.others)
			}
		})
	}
}

func TestNewFindingIsNotHiddenByAKnownOneOfItsCause(t *testing.T) {
	known := Known{}
	for f := range Each(findingsIn(t, repotest.New(t, shelf(5, 4, "s_%d")), "")) {
		known[f.Fingerprint] = true
	}
	result, err := Run(t.Context(), snapshot.New(repotest.New(t, shelf(5, 5, "s_%d")), "."), Options{Known: known})
	if err != nil {
		t.Fatal(err)
	}
	wantFindings(t, result.Findings, "skills/s4/SKILL.md:2 skill/name")
}
