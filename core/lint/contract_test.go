package lint

import (
	"testing"

	"skillbench/core/repo/repotest"
)

const boundContract = "-- AGENTS.md --\n## Commands\n\n- Validation: `true`\n- Test: `true`\n- Format: `true`\n- Benchmark: n/a: none\n"

func TestSkillReferences(t *testing.T) {
	runSkillCases(t, boundContract, []skillCase{
		{"bound and n/a", shipHead + "Run `AGENTS.md > Commands > Test` and Commands > Benchmark.\n", "", ""},
		{"menu path", shipHead + "Open Commands > Export.\n", "", ""},
		{"unbound", shipHead + "Run Commands > Lint,\nthen Commands > Lint again.\n", "5 contract/unbound-reference", ""},
		{"custom", shipHead + "Run AGENTS.md > Commands > Deploy.\n", "5 contract/unbound-reference", ""},
		{"misspelt", shipHead + "Run Commands > Tset.\n", "5 contract/unknown-slot", ""},
		{"placeholder", shipHead + "Run {{cmdValidate}}.\n", "5 contract/bare-placeholder", shipHead + "Run `AGENTS.md > Commands > Validation`.\n"},
		{"placeholder in code", shipHead + "Run `{{ cmdTest }}`.\n", "5 contract/bare-placeholder", shipHead + "Run `AGENTS.md > Commands > Test`.\n"},
	})
}

func TestUnboundIsOneFinding(t *testing.T) {
	r := repotest.New(t, "-- AGENTS.md --\n# A\n\n## Commands\n\n- Test: `true`\n- Format: TODO\n- cmdLnit: `true`\n-- web/AGENTS.md --\n# Web\n")
	findings := findingsIn(t, r, "contract/")
	wantFindings(t, findings, "AGENTS.md:3 contract/unbound", "AGENTS.md:7 contract/unknown-slot")
	if got := findings[0]; got.Message != "no command is bound for Validation or Format" || len(got.Fixes) != 2 || got.Fixes[1].Slot != "Format" {
		t.Errorf("%+v", got)
	}
	wantFindings(t, findingsIn(t, repotest.New(t, boundContract), "contract/"))
}

func TestOneUnboundSlotIsOneFinding(t *testing.T) {
	body := " --\n" + shipHead + "Run Commands > Lint.\n"
	findings := findingsIn(t, repotest.New(t, boundContract+"-- .agents/skills/a/SKILL.md"+body+"-- .agents/skills/b/SKILL.md"+body), "contract/")
	wantFindings(t, findings, ".agents/skills/a/SKILL.md:5 contract/unbound-reference")
	if want := "the skill asks for Lint, which AGENTS.md does not bind (and 1 other file)"; findings[0].Message != want {
		t.Errorf("got %q", findings[0].Message)
	}
}
