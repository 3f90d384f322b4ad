package lint

import (
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/text"
)

func TestOwnMacros(t *testing.T) {
	r := repotest.New(t, `
-- .agents/commands/_draft.md --
{% if
-- .agents/commands/Bad_File.md --
---
description: A.
---
-- .agents/commands/colon.md --
---
description: Review: closely
---
-- .agents/commands/good.md --
---
description: A.
argument-hint: "{ pr: number }"
model: any
metadata: {version: 1}
---
Review {{ pr }} in {% cwd %} on {% date format: "iso" %}.
-- .agents/commands/hint.md --
---
description: A.
argument-hint: { pr: number }
---
{{ pr }}
-- .agents/commands/late.md --

---
description: A.
---
-- .agents/commands/long.md --
---
description: `+strings.Repeat("é", 1025)+`
---
-- .agents/commands/named.md --
---
description: A.
name: Review_PR
---
-- .agents/commands/none.md --
Review {{ pr }}.
-- .agents/commands/open.md --
---
description: A.
---

{% if deep %}
-- .agents/commands/plain.md --
Review.
-- .agents/commands/slip.md --
---
description: A.
argument-hint: "{ branch: string }"
---
Merge {{ brnach }} by {{ day }}.
-- .agents/commands/twin.md --
---
description: A.
name: good
---
`)
	findings := findingsIn(t, r, "macro/")
	wantFindings(t, findings,
		".agents/commands/Bad_File.md:1 macro/name",
		".agents/commands/colon.md:2 macro/syntax",
		".agents/commands/hint.md:3 macro/syntax",
		".agents/commands/late.md:1 macro/syntax",
		".agents/commands/long.md:2 macro/description",
		".agents/commands/named.md:3 macro/name",
		".agents/commands/none.md:1 macro/description",
		".agents/commands/open.md:5 macro/template",
		".agents/commands/plain.md:1 macro/front-matter",
		".agents/commands/slip.md:5 macro/argument",
		".agents/commands/twin.md:3 macro/duplicate-name")
	applySafeFixes(t, r, findings)
	wantFindings(t, findingsIn(t, r, "macro/syntax"), ".agents/commands/late.md:1 macro/syntax")
}

func TestAnotherToolsPromptsInTheRoot(t *testing.T) {
	r := repotest.New(t, `
-- .agents/commands/code_review.md --
Review ${{ github.ref | nothing }}.
-- .agents/commands/release.md --
Release.
`)
	wantFindings(t, findingsIn(t, r, "macro/"))
	repotest.Write(t, r, ".skillbench.toml", "[agents.a]\nhost = 'claude'\n")
	wantFindings(t, findingsIn(t, r, "macro/"), ".agents/commands/code_review.md:1 macro/front-matter", ".agents/commands/release.md:1 macro/front-matter")

	wantFindings(t, findingsIn(t, repotest.New(t, `
-- .agents/commands/fix_it.md --
---
argument-hint: [issue] [branch]
---
Fix $ARGUMENTS.
-- .claude/commands -> ../.agents/commands --
`), "macro/"))
}

// Which front matter Claude Code keeps was read off the real program.
func TestHostFrontMatter(t *testing.T) {
	for front, want := range map[string]struct{ claude, opencode bool }{
		"description: Fix: now":                  {true, true},
		"description: A\r\nhint: [a] [b]\r":      {true, false},
		"argument-hint: <a> | [b] \"c\"":         {true, true},
		"argument-hint: [a]":                     {true, true},
		"description: `code` first":              {true, false},
		"description: A\ndescription: B":         {true, false},
		"tools:\n\t- Read":                       {true, false},
		"description: \"A\" and \"B\"":           {false, false},
		"description: \"A \\d\"":                 {false, false},
		"argument-hint: \"open":                  {false, false},
		"meta:\n  key: a: b":                     {false, false},
		"description: first\n  second: line":     {false, false},
		"description: |\n  Fine: yes\nmodel: a:": {true, true},
	} {
		for name, loads := range map[string]bool{".claude/commands/a/b.md": want.claude, ".opencode/command/b.md": want.opencode} {
			r := repotest.New(t, "-- "+name+" --\n---\n"+front+"\n---\nDo {% it {{\n")
			if findings := findingsIn(t, r, "macro/"); (len(findings) == 0) != loads || len(findings) > 1 {
				t.Errorf("%s with %q: loads is %v, but got %+v", name, front, loads, findings)
			}
		}
	}
}

func TestHostCommands(t *testing.T) {
	r := repotest.New(t, `
-- .claude/commands/first.md --
Fix issue $1.
-- .claude/commands/fine.md --
Compare $0 with $1.
-- .claude/commands/ported.md --
Fix {{args}}.
-- .opencode/commands/first.md --
Fix issue $1.
-- .gemini/commands/bom.toml --
`+text.BOM+`prompt = "Hi"
-- .gemini/commands/escape.toml --
prompt = """
Write \' here.
"""
-- .gemini/commands/fine.toml --
prompt = "Explain $ARGUMENTS in {{args}}: !{jq '{a}' x}"
-- .gemini/commands/nested.toml --
[command]
prompt = "Hi"
-- .gemini/commands/open.toml --
prompt = """
Diff: !{git diff
"""
-- .gemini/commands/ported.toml --
description = "Fix"
prompt = "Fix $ARGUMENTS"
`)
	findings := findingsIn(t, r, "macro/")
	wantFindings(t, findings,
		".claude/commands/first.md:1 macro/argument",
		".claude/commands/ported.md:1 macro/argument",
		".gemini/commands/bom.toml:1 macro/syntax",
		".gemini/commands/escape.toml:2 macro/syntax",
		".gemini/commands/nested.toml:1 macro/syntax",
		".gemini/commands/open.toml:2 macro/template",
		".gemini/commands/ported.toml:2 macro/argument")
	applySafeFixes(t, r, findings)
	if got := repotest.Read(t, r, ".gemini/commands/bom.toml"); got != "prompt = \"Hi\"\n" {
		t.Errorf("after the fix: %q", got)
	}
	repotest.Write(t, r, ".skillbench.toml", "hosts = ['opencode']\n")
	wantFindings(t, findingsIn(t, r, "macro/"))
}

func TestLaunchSteps(t *testing.T) {
	wantFindings(t, findingsIn(t, repotest.New(t, `
-- .skillbench.toml --
[agents.a]
host = "claude"
commands = ["review", "gone"]
init = [
  { kind = "command", name = "review" },
  { kind = "command", name = "gone" },
  { kind = "skill", name = "style" },
]
-- .agents/commands/review.md --
---
description: A.
---
{{ pr }}
-- .agents/skills/style/SKILL.md --
`), "macro/"), ".skillbench.toml:6 macro/launch-step", ".skillbench.toml:7 macro/launch-step")
}
