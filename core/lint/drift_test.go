package lint

import (
	"strings"
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo/repotest"
)

func TestDriftReadsEachHostsInstructions(t *testing.T) {
	const stated = "Run `make gone`.\n"
	r := repotest.New(t, "-- Makefile --\ntest:\n\ttrue\n")
	for _, name := range []string{
		"AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md", ".github/instructions/go.instructions.md",
		"README.md", "vendor/lib/AGENTS.md", "testdata/AGENTS.md",
	} {
		repotest.Write(t, r, name, stated)
	}
	wantFindings(t, findingsIn(t, r, "drift/"),
		".github/copilot-instructions.md:1 drift/dead-command", ".github/instructions/go.instructions.md:1 drift/dead-command",
		"AGENTS.md:1 drift/dead-command", "CLAUDE.md:1 drift/dead-command", "GEMINI.md:1 drift/dead-command")
}

func TestDriftOffersNewNamesAsChoices(t *testing.T) {
	const source = "Run `npm run test:unit -- -u`.\n"
	r := repotest.New(t, "-- AGENTS.md --\n"+source+"-- CLAUDE.md -> AGENTS.md --\n-- package.json --\n"+`{"scripts": {"test": "jest", "lint": "eslint"}}`)
	findings := findingsIn(t, r, "drift/")
	wantFindings(t, findings, "AGENTS.md:1 drift/dead-command")
	found := findings[0]
	if found.Message != `package.json has no script "test:unit"` || found.Help != `did you mean "test"?` || found.Column != 14 {
		t.Errorf("got %+v", found)
	}
	if found.Fixable || len(found.Fixes) != 1 || found.Fixes[0].Kind != Choice {
		t.Fatalf("got fixes %+v, want one choice", found.Fixes)
	}
	if got := string(edit.Splice([]byte(source), found.Fixes[0].Patch.Edits...)); got != "Run `npm run test -- -u`.\n" {
		t.Errorf("the choice gives %q", got)
	}
}

func TestDriftNamesABrokenManifestOnce(t *testing.T) {
	r := repotest.New(t, "-- AGENTS.md --\nRun `npm test`, `npm run lint` and `make gone`.\n-- CLAUDE.md --\nRun `npm test`.\n"+
		"-- package.json --\n{\n  \"scripts\": nope\n}\n-- Makefile --\ntest:\n-- unused/package.json --\n{")
	wantFindings(t, findingsIn(t, r, "drift/"), "AGENTS.md:1 drift/dead-command", "package.json:2 drift/broken-manifest")
}

func TestDriftSaysWhereItStopped(t *testing.T) {
	r := repotest.New(t, "-- Makefile --\ntest:\n-- AGENTS.md --\n"+strings.Repeat("- `make gone`\n", 600))
	wantFindings(t, findingsIn(t, r, "drift/too-many"), "AGENTS.md:501 drift/too-many-commands")
}
