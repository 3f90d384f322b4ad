package lint

import (
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo/repotest"
)

func TestIgnoreComments(t *testing.T) {
	const comment = "<!-- skillbench-ignore link/broken: built later -->"
	runSkillCases(t, "", []skillCase{
		{"next block only", shipHead + comment + "\n\n- [a](a.md)\n- [b](b.md)\n\n[c](c.md)\n", "10 link/broken", ""},
		{"same paragraph", shipHead + "[a](a.md) " + comment + "\n", "", ""},
		{"stacked", shipHead + comment + "\n<!-- skillbench-ignore skill/*: why -->\n[a](a.md) is $0.10\n", "", ""},
		{"another rule", shipHead + "<!-- skillbench-ignore link/case: why -->\n[a](a.md)\n", "6 link/broken", ""},
		{"in code", shipHead + "`" + comment + "`\n[a](a.md)\n", "6 link/broken", ""},
		{"whole file", front("name: send", "description: S.") + "<!-- skillbench-ignore-file skill/name-folder: why -->\n", "", ""},
		{"unknown rule", shipHead + "<!-- skillbench-ignore link/borken: why -->\n", "5 file/ignore-comment", ""},
	})
}

func TestIgnorePatchSilencesItsFinding(t *testing.T) {
	for _, source := range []string{
		shipHead + "# Title\n[a](a.md)",
		shipHead + "Intro\n- one\n  - [a](a.md)\n",
		shipHead + "| a |\n| - |\n| [a](a.md) |\n",
		shipHead + "See [a].\n\n[a]: a.md\n",
		shipHead + "```sh\nawk '{print $1}'\n```\n",
		front("name: send", "description: S."),
		front("name: send", "description: S.") + "```\nnever closed\n",
		front("name: ship", "description: a: b"),
		"No front matter.",
	} {
		r := repotest.New(t, "")
		repotest.Write(t, r, shipPath, source)
		patch, err := IgnorePatch(r.Fresh(), faultsIn(t, r)[0], "on\npurpose")
		if err != nil {
			t.Fatal(err)
		}
		repotest.Write(t, r, shipPath, string(edit.Splice([]byte(source), patch.Edits...)))
		if faults := faultsIn(t, r); len(faults) > 0 {
			t.Errorf("%q still has %s", repotest.Read(t, r, shipPath), faults[0].Rule)
		}
	}
}

func TestFingerprintsSurviveMovedLines(t *testing.T) {
	r := repotest.New(t, "-- "+shipPath+" --\n"+shipHead+"[a](a1.md)\n[b](a2.md)\n")
	before := faultsIn(t, r)
	repotest.Write(t, r, shipPath, shipHead+"\n# New\n\nSee [b](a2.md) and [a](a1.md).\n")
	after := faultsIn(t, r)
	if before[0].Fingerprint != after[1].Fingerprint || before[1].Fingerprint != after[0].Fingerprint || after[0].Fingerprint == after[1].Fingerprint {
		t.Errorf("%+v\n%+v", before, after)
	}
}
