package lint

import (
	"fmt"
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

func BenchmarkThousandSkills(b *testing.B) {
	body := strings.Repeat("## Step\n\nRun `make test`, then read [the guide](https://example.com/guide) — twice.\n\n```sh\necho $HOME\n```\n\n", 80)
	var archive strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&archive, "-- skills/s%d/SKILL.md --\n---\nname: s%[1]d\ndescription: Does a thing. Use when asked.\n---\n%s", i, body)
	}
	r := repotest.New(b, archive.String())
	b.ReportAllocs()
	for b.Loop() {
		if result, err := Run(b.Context(), snapshot.New(r.Fresh(), "."), Options{}); err != nil || result.Files != 1000 {
			b.Fatal(result.Files, err)
		}
	}
}
