package ancc

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/text"
)

const released = "-- CHANGELOG.md --\n# Changes\n\n## [1.0.0] - today\n-- .goreleaser.yaml --\nversion: 2\n"

// tally returns a manual that passes every check, with each old text replaced by the new one after it.
func tally(t testing.TB, replacements ...string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/tally.md")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(replacements, 2) {
		if !strings.Contains(string(source), pair[0]) {
			t.Fatalf("the manual lacks %q", pair[0])
		}
	}
	return strings.NewReplacer(replacements...).Replace(string(source))
}

// wantUnmet compares what Validate leaves unmet with "status name file:line" lines. An echo starts with "~".
func wantUnmet(t *testing.T, r *repo.Repo, want ...string) {
	t.Helper()
	var got []string
	for _, result := range Validate(r.Fresh()).Checks {
		if line := fmt.Sprintf("%s %s %s", result.Status, result.Name, result.Place); result.Echo {
			got = append(got, "~"+result.Name)
		} else if result.Status != Pass {
			got = append(got, strings.Replace(line, " SKILL.md:", " ", 1))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachCheckFindsItsFault(t *testing.T) {
	const (
		handoffs = "- Output: a count, for any reporting tool."
		limit    = "- Does not follow links"
	)
	for _, test := range []struct{ edits, want []string }{
		{[]string{"## Install", "## Setup"}, []string{"fail skill-md-install 1"}},
		{[]string{"## Install", "## Installation"}, []string{"fail skill-md-install 5"}},
		{[]string{"### ", ""}, []string{"fail skill-md-commands 11", "~skill-md-flags", "~skill-md-json-output", "~skill-md-exit-codes", "~has-init-command", "~has-doctor-command"}},
		{[]string{"`--format json`", "`--json`"}, []string{"fail skill-md-flags 11"}},
		{[]string{"`--format json` — print JSON", "`--format` — text or csv"}, []string{"fail skill-md-flags 11"}},
		{[]string{"**JSON output:**", "**Example:**"}, []string{"fail skill-md-json-output 11"}},
		{[]string{"**Exit codes:**", "**Levels:**"}, []string{"fail skill-md-exit-codes 11"}},
		{[]string{"What this does NOT do", "Limits"}, []string{"fail skill-md-not-do 1"}},
		{[]string{"## Parsing examples", "~~~\n## Parsing examples\n~~~"}, []string{"fail skill-md-parsing 1"}},
		{[]string{"tally init", "tally reinit"}, []string{"fail has-init-command 11"}},
		{[]string{"tally doctor", "tally health"}, []string{"warn has-doctor-command 11"}},
		{[]string{`{"words": 12}`, "{\n\"words\": 12,\n}"}, []string{"warn json-examples-valid 24"}},
		{[]string{`"pass",`, `...`}, []string{"warn json-examples-valid 40", "~doctor-output-valid"}},
		{[]string{"- 0: counted\n", ""}, []string{"warn exit-codes-numeric 26"}},
		{[]string{"# tally\n", "# MyTool\n"}, []string{"warn commands-not-placeholder 1"}},
		{[]string{"### tally count", "### tally <command>"}, []string{"warn commands-not-placeholder 13"}},
		{[]string{"brew install tally", "see the website"}, []string{"warn install-has-command 5"}},
		{[]string{limit, "  " + limit}, []string{"fail not-do-min-items 49"}},
		{[]string{limit, "- Everything else"}, []string{"warn not-do-specificity 53"}},
		{[]string{limit, "- Does not count."}, []string{"warn not-do-no-overlap 53"}},
		{[]string{"modify files", "download files"}, []string{"warn not-do-boundary-verbs 49"}},
		{[]string{handoffs, "## A\n## B\n## C"}, []string{"warn scope-pressure 61"}},
		{[]string{"Counts words.", "### a\n### b\n### c\n### d\n### e\n### f\n### g\n### h"}, []string{"warn scope-pressure 11"}},
		{[]string{`"name": "config", `, ""}, []string{"warn doctor-output-valid 41"}},
		{[]string{`"status": "pass",`, ""}, []string{"warn doctor-output-valid 39"}},
		{[]string{"## Handoffs", "## Next"}, []string{"warn handoff-section 1"}},
		{[]string{`{"words": 12}`, `["observed", "inferred"]`}, []string{"warn provenance-documented 22"}},
		{[]string{"Counts words.", "A legacy counter."}, []string{"warn deprecated-commands 13"}},
		{[]string{"## Failure Modes", "## Errors"}, []string{"warn failure-modes-documented 1"}},
		{[]string{"## Failure Modes", "## Errors", "### tally doctor", "", "Counts words.", "Asks a server."}, []string{"warn has-doctor-command 11", "warn failure-modes-documented 1"}},
		{[]string{handoffs, "## Usage\n\nRun it as\nneeded."}, []string{"warn trigger-actionable 49", "~instructions-specific"}},
		{[]string{handoffs, "## Tools\n\n- some kind of editor"}, []string{"warn tool-references-valid 49"}},
		{[]string{handoffs, "- Retry if necessary."}, []string{"warn instructions-specific 47"}},
		{[]string{handoffs, strings.Repeat("\n", 438)}, []string{"warn skill-line-count 501"}},
	} {
		t.Run(test.want[0], func(t *testing.T) {
			wantUnmet(t, repotest.New(t, released+"-- SKILL.md --\n"+tally(t, test.edits...)), test.want...)
		})
	}
}

func TestOtherWaysToWriteTheSameManualPass(t *testing.T) {
	const flag = "- `--format json` — print JSON"
	for name, edits := range map[string][]string{
		"as it is":                {},
		"BOM and CRLF":            {"# tally\n\n", text.BOM + "# tally\r\n\r\n", "\n", "\r\n"},
		"front matter":            {"# tally\n", "---\nname: tally\n---\n# tally\n"},
		"blank line after labels": {":**\n", ":**\n\n"},
		"no blank line before":    {"\n\n**", "\n**"},
		"colon outside":           {":**", "**:"},
		"headings as labels":      {"**Flags:**", "#### Flags", "**Exit codes:**", "#### Exit Codes"},
		"star bullets":            {"\n- ", "\n* "},
		"table of flags":          {flag, "\n| Flag | Use |\n|-|-|\n| `-f, --format` | text or json |"},
		"flags on the label":      {"\n" + flag, " `--quiet`, `--format` (`text`, `json`)"},
		"codes on the label":      {"\n- 0: counted\n- 1: unreadable", " 1 unreadable, 0 counted"},
		"letter case and emoji":   {"What this does NOT do", "🚫 What This Does Not Do", "## Parsing examples", "Parsing Examples\n---"},
		"commands in code":        {"### tally init", "### `tally init [DIR]`", "### tally doctor", "### doctor: check health"},
		"subcommands count once":  {"Counts words.", strings.Repeat("### tally count more\n", 12)},
		"one value a line":        {`{"words": 12}`, "{\"words\": 12}\n{\"words\": 3}"},
		"vague words in code":     {"| jq .words", "| jq .words # if needed", "Counts words.", "Counts incorrectly spelt words."},
		"a verb with its object":  {"follow links", "count letters"},
		"named tools":             {"## Handoffs", "## Requirements\n\n- `jq` for parsing\n- git 2.40 or later\n- ripgrep — for speed\n\n## Handoffs"},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, released)
			repotest.Write(t, r, DocsFile, tally(t, edits...))
			wantUnmet(t, r)
		})
	}
}

func TestChecksOfTheRepository(t *testing.T) {
	manual := "-- SKILL.md --\n" + tally(t)
	wantUnmet(t, repotest.New(t, manual), "warn has-binary-release 1", "warn changelog-exists 1")
	wantUnmet(t, repotest.New(t, manual+"-- CHANGELOG.md --\n## Unreleased\n-- .github/workflows/r.yml --\nrun: gh release upload v1 tally\n"),
		"fail changelog-version-entry CHANGELOG.md:1")
	wantUnmet(t, repotest.New(t, released+manual+"-- docs/SKILL.md --\n# Tally\n"), "warn duplicate-skill-names 1")
	wantUnmet(t, repotest.New(t, released+manual+"-- docs/SKILL.md -> ../SKILL.md --\n-- testdata/SKILL.md --\n# tally\n"))
}

func TestChangelogHasTheLatestTag(t *testing.T) {
	r := repotest.New(t, released+"-- SKILL.md --\n"+tally(t))
	git := func(args ...string) {
		cmd := exec.Command("git", slices.Concat([]string{"-C", r.Root(), "-c", "user.name=t", "-c", "user.email=t@example.com"}, args)...)
		// The user's own settings may ask for signed commits, and under a hook GIT_DIR names this project.
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
	}
	git("init")
	for _, tag := range []string{"v1.0.0", "nightly"} {
		git("commit", "--allow-empty", "-m", tag)
		git("tag", tag)
	}
	wantUnmet(t, r)
	git("tag", "v1.0.10")
	wantUnmet(t, r, "fail changelog-version-entry CHANGELOG.md:3")
}

func TestAMissingOrRefusedManualIsOneCause(t *testing.T) {
	for archive, want := range map[string]string{
		"":                            "skillbench ancc init",
		"-- skill.md --\n":            "rename skill.md to SKILL.md",
		"-- SKILL.md -> gone.md --\n": "symlink to nothing",
	} {
		report := Validate(repotest.New(t, released+archive))
		causes := slices.DeleteFunc(report.Checks, func(r Result) bool { return r.Echo || r.Status == Pass })
		if report.Status != Fail || report.Summary.Total != 32 || len(causes) != 1 || !strings.Contains(causes[0].Message+causes[0].Help, want) {
			t.Errorf("%q: got %+v", archive, causes)
		}
	}
}

func FuzzManual(f *testing.F) {
	f.Add(tally(f))
	f.Add("## Commands\n###\n**Flags:** `-\n- -\n  x\n**JSON output**\n```\n\n```\n## What this does NOT do\n-\n1. a")
	r := repotest.New(f, "")
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := markdown.Open(RootFile, []byte(source))
		if err != nil {
			return
		}
		manual := Parse(doc)
		for _, check := range Checks() {
			for _, problem := range check.Run(Subject{r, manual}).Problems {
				if problem.Line > doc.Lines().Count()+1 {
					t.Errorf("%s is past the end, on line %d", check.Name, problem.Line)
				}
				if problem.Part != nil {
					manual.Write(*problem.Part, "a; b")
				}
			}
		}
	})
}
