package lint

import (
	"slices"
	"strings"
	"testing"

	"skillbench/core/ancc"
	"skillbench/core/edit"
	"skillbench/core/repo/repotest"
)

func TestEachANCCCheckHasARule(t *testing.T) {
	for _, check := range ancc.Checks()[1:] {
		if rule := Lookup("ancc/" + check.Name); rule == nil || (rule.Severity == Error) != (check.Unmet == ancc.Fail) {
			t.Errorf("%s: got %+v", check.Name, rule)
		}
	}
}

func TestANCCRulesLeaveOtherFilesAlone(t *testing.T) {
	const sections = "# tally\n\n## Install\n\n## Commands\n\n### Count the words\n"
	for _, archive := range []string{
		"-- SKILL.md --\n# tally\n\n## Install\n",
		"-- SKILL.md --\n---\nname: tally\ndescription: Counts.\n---\n" + sections,
		"-- skills/tally/SKILL.md --\n" + sections,
		"-- docs/SKILL.md --\n~~~\n" + sections + ancc.Breadcrumb + "\n~~~\n",
	} {
		wantFindings(t, findingsIn(t, repotest.New(t, archive), "ancc/"))
	}
}

func withoutNotes(findings []Finding) []Finding {
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Severity == Note })
}

func TestAMissingSectionIsOneFindingThatAsksForWords(t *testing.T) {
	const closing = "---\r\n\r\n" + ancc.Breadcrumb + "\r\n"
	r := repotest.New(t, "")
	repotest.Write(t, r, "docs/SKILL.md", "# tally\r\n\r\n## What it does not do\r\n\r\n* Does not store files\r\n\r\n"+closing)
	wantFindings(t, withoutNotes(findingsIn(t, r, "ancc/")), "docs/SKILL.md:1 ancc/skill-md-commands",
		"docs/SKILL.md:1 ancc/skill-md-install", "docs/SKILL.md:1 ancc/skill-md-parsing", "docs/SKILL.md:3 ancc/skill-md-not-do")

	for _, step := range [][2]string{
		{"skill-md-not-do", ""}, {"not-do-min-items", "Does not sort; Does not print"}, {"skill-md-parsing", "tally count; jq ."},
		{"skill-md-commands", "tally count; tally init"}, {"skill-md-install", "brew install tally"},
	} {
		fix, source := findingsIn(t, r, "ancc/"+step[0])[0].Fixes[0], []byte(repotest.Read(t, r, "docs/SKILL.md"))
		if fix.Kind == Words {
			fix.Patch.Edits = fix.Compose(source, step[1])
		}
		repotest.Write(t, r, "docs/SKILL.md", string(edit.Splice(source, fix.Patch.Edits...)))
	}
	want := strings.ReplaceAll("# tally\n\n## Install\n\n```sh\nbrew install tally\n```\n\n## Commands\n\n### tally count\n\n### tally init\n\n"+
		"## What this does NOT do\n\n* Does not store files\n* Does not sort\n* Does not print\n\n## Parsing examples\n\n```sh\ntally count; jq .\n```\n\n", "\n", "\r\n")
	if got := repotest.Read(t, r, "docs/SKILL.md"); got != want+closing {
		t.Errorf("got %q", got)
	}
}

func TestBreadcrumbFix(t *testing.T) {
	const manual = "# tally\n\n## Install\n\n## Parsing examples\n\nNone yet."
	r := repotest.New(t, "")
	repotest.Write(t, r, "SKILL.md", manual)
	applySafeFixes(t, r, findingsIn(t, r, "ancc/"))
	if got := repotest.Read(t, r, "SKILL.md"); got != manual+"\n\n---\n\n"+ancc.Breadcrumb {
		t.Errorf("got %q", got)
	}
	wantFindings(t, findingsIn(t, r, "ancc/breadcrumb"))
}
