package lint

import (
	"os"
	"runtime"
	"strings"
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

const (
	shipPath = ".claude/skills/ship/SKILL.md"
	shipHead = "---\nname: ship\ndescription: Ship a change.\n---\n"
)

// faultsIn returns the errors and warnings, but for the missing contract that every small repository has.
func faultsIn(t *testing.T, r *repo.Repo) (faults []Finding) {
	t.Helper()
	for _, f := range findingsIn(t, r, "") {
		if f.Severity != Note && f.Rule != "contract/unbound" {
			faults = append(faults, f)
		}
	}
	return faults
}

// skillCase is one SKILL.md. want is "line rule" or empty, and fixed the file after its safe fix, if it has one.
type skillCase struct{ name, source, want, fixed string }

// runSkillCases checks each case with both line endings, beside the files of a txtar archive.
func runSkillCases(t *testing.T, archive string, cases []skillCase) {
	for _, c := range cases {
		for label, ending := range map[string]string{"LF": "\n", "CRLF": "\r\n"} {
			t.Run(c.name+"/"+label, func(t *testing.T) {
				r := repotest.New(t, archive)
				repotest.Write(t, r, shipPath, strings.ReplaceAll(c.source, "\n", ending))
				faults := faultsIn(t, r)
				if c.want == "" {
					wantFindings(t, faults)
					return
				}
				wantFindings(t, faults, shipPath+":"+c.want)
				applySafeFixes(t, r, faults)
				if c.fixed == "" {
					c.fixed = c.source
				} else if c.fixed != c.source {
					wantFindings(t, faultsIn(t, r))
				}
				if got := repotest.Read(t, r, shipPath); got != strings.ReplaceAll(c.fixed, "\n", ending) {
					t.Errorf("after the safe fixes:\n%q\nwant:\n%q", got, c.fixed)
				}
			})
		}
	}
}

func front(lines ...string) string  { return "---\n" + strings.Join(lines, "\n") + "\n---\nBody.\n" }
func described(value string) string { return front("name: ship", "description: "+value) }
func withLine(line string) string   { return front("name: ship", "description: Ship.", line) }

func TestFrontMatterOpening(t *testing.T) {
	runSkillCases(t, "", []skillCase{
		{"clean", shipHead, "", ""},
		{"no final newline", strings.TrimSuffix(shipHead, "\n"), "", ""},
		{"hyphens in a value", described("Ship --- fast."), "", ""},
		{"BOM", text.BOM + shipHead, "1 skill/bom", shipHead},
		{"padded delimiter", "--- " + shipHead[3:], "1 skill/delimiter", shipHead},
		{"blank line first", "\n" + shipHead, "1 skill/front-matter", shipHead},
		{"comment first", "<!-- from upstream -->\n" + shipHead + "Body.\n", "1 skill/front-matter", shipHead + "<!-- from upstream -->\nBody.\n"},
		{"heading first", "# Ship\n\n" + shipHead, "1 skill/front-matter", ""},
		{"never closed", "---\nname: ship\n", "1 skill/front-matter", ""},
		{"absent", "# Ship\n", "1 skill/front-matter", ""},
		{"symlink checked out as text", "../../SKILL.md", "1 skill/front-matter", ""},
		{"empty file", "", "1 skill/front-matter", ""},
		{"not a mapping", front("name:ship"), "2 skill/front-matter", ""},
	})
}

func TestFrontMatterYAML(t *testing.T) {
	runSkillCases(t, "", []skillCase{
		{"colon", described("Ship it: fast"), "3 skill/yaml", described(`"Ship it: fast"`)},
		{"final colon", described("Use for:"), "3 skill/yaml", described(`"Use for:"`)},
		{"colon and quotes", described(`Triggers: "ship"`), "3 skill/yaml", described(`'Triggers: "ship"'`)},
		{"both quotes", described(`It's for: "ship"`), "3 skill/yaml", described(">-\n  It's for: \"ship\"")},
		{"second line", described("Ship it.\n  Use when: ready"), "3 skill/yaml", described(">-\n  Ship it.\n  Use when: ready")},
		{"line not indented", described("Ship it\nwhen ready"), "3 skill/yaml", described(">-\n  Ship it\n  when ready")},
		{"inner quotes", described(`"Say "ship" to start"`), "3 skill/yaml", described(`'Say "ship" to start'`)},
		{"two quoted words", described(`"ship" or "send"`), "3 skill/yaml", described(`'"ship" or "send"'`)},
		{"apostrophe", described(`'It's quick'`), "3 skill/yaml", described(`"It's quick"`)},
		{"bad escape", described(`"Reads C:\Users"`), "3 skill/yaml", described(`'Reads C:\Users'`)},
		{"backtick first", described("`ship` it"), "3 skill/yaml", described("\"`ship` it\"")},
		{"emphasis first", described("**Always** ship"), "3 skill/yaml", described(`"**Always** ship"`)},
		{"two hints", withLine("argument-hint: [a] [b]"), "4 skill/yaml", withLine(`argument-hint: "[a] [b]"`)},
		{"nested", withLine("metadata:\n  note: a: b\n  other: c"), "5 skill/yaml", withLine("metadata:\n  note: \"a: b\"\n  other: c")},
		{"broken list", withLine("tags: [a, b"), "4 skill/yaml", ""},
		{"indented key", front("description: Ship.", "  name: ship"), "3 skill/yaml", ""},
		{"tab", withLine("metadata:\n\ta: b"), "5 skill/yaml", ""},
		{"repeated key", withLine("name: ship"), "4 skill/yaml", ""},
		{"block with a colon and a hash", described("|\n  Use when: #1 is open"), "", ""},
	})
}

func TestSkillFields(t *testing.T) {
	runSkillCases(t, "", []skillCase{
		{"no name", front("description: Ship."), "1 skill/name", described("Ship.")},
		{"empty name", front("name:", "description: Ship."), "2 skill/name", described("Ship.")},
		{"capitals", front("name: Ship It", "description: Ship."), "2 skill/name", ""},
		{"other name", front("name: send", "description: Ship."), "2 skill/name-folder", ""},
		{"no description", front("name: ship"), "1 skill/description", ""},
		{"blank description", described(`" "`), "3 skill/description", ""},
		{"misspelt description", front("name: ship", "descrption: Ship."), "3 skill/description", described("Ship.")},
		{"description in brackets", described("[fill in]"), "3 skill/description", described(`"[fill in]"`)},
		{"limit in characters", described(strings.Repeat("語", 1024)), "", ""},
		{"over the limit", described(strings.Repeat("a", 1025)), "3 skill/description", ""},
		{"hash", described("Close #12 too"), "3 skill/truncated", described(`"Close #12 too"`)},
		{"hash in a word", described("Ship C# code"), "", ""},
		{"real comment", described("Ship it. # keep short"), "", ""},
		{"long listing", withLine("when_to_use: " + strings.Repeat("a", 1600)), "4 skill/truncated", ""},
		{"hint", withLine("argument-hint: [tag] # optional"), "4 skill/argument-hint", withLine(`argument-hint: "[tag]" # optional`)},
		{"scalar metadata", withLine("metadata: v1"), "4 skill/field", ""},
		{"long compatibility", withLine("compatibility: " + strings.Repeat("a", 501)), "4 skill/field", ""},
		{"empty compatibility", withLine("compatibility:"), "4 skill/field", ""},
		{"listed compatibility", withLine("compatibility: [a]"), "4 skill/field", ""},
		{"nested metadata", withLine("metadata:\n  a: [b]"), "", ""},
		{"near miss", withLine("allowed_tools: Read"), "4 skill/misspelt-key", ""},
		{"host keys", withLine("context: fork\nglobs: [a]\nallowed-tools:\n  - Read"), "", ""},
		{"keys of its own", withLine("version: 1\nmodels: x\npath: y\ntags: z"), "", ""},
	})
}

func TestExpansion(t *testing.T) {
	hinted := withLine(`argument-hint: "[a]"`)
	runSkillCases(t, "", []skillCase{
		{"awk", shipHead + "Run `awk '{print $1}'`.\n", "5 skill/argument-substitution", ""},
		{"awk with arguments", hinted + "Run `awk '{print $2}' $0`.\n", "7 skill/argument-substitution", ""},
		{"price", shipHead + "It is $0.10 a run.\nOr $2.50.\n", "5 skill/argument-substitution", ""},
		{"script", shipHead + "```sh\ncp \"$1\" out\n```\n", "6 skill/argument-substitution", ""},
		{"example in another language", shipHead + "```js\ns.replace(/(a)/, '$1')\n```\n", "", ""},
		{"escaped", shipHead + "Run `awk '{print \\$1}'` for $500 or $5M.\n", "", ""},
		{"meant", hinted + "```sh\ngit tag $0 $1\n```\n", "", ""},
		{"query parameter", hinted + "Use `id > $1`.\n", "", ""},
		{"counted from one", hinted + "Tag $1.\n", "7 skill/argument-index", ""},
		{"counted from one, with no hint", shipHead + "Tag $1.\n", "5 skill/argument-index", ""},
		{"bang ends a span", shipHead + "Write `if !` before `test`.\n", "5 skill/shell-injection", ""},
		{"bang in an example", shipHead + "```markdown\nNow: !`date`\n```\n", "6 skill/shell-injection", ""},
		{"bang that is meant", shipHead + "Status: !`git status`, with `format!` and `!`.\n", "", ""},
	})
}

func TestLinks(t *testing.T) {
	const files = "-- .claude/skills/ship/references/Guide.md --\n-- .claude/skills/ship/a b.md --\n-- docs/top.md --\n-- .gitignore --\nbuild/\n"
	runSkillCases(t, files, []skillCase{
		{"good", shipHead + "[a](references/Guide.md#x) [b](a%20b.md) [c](<a b.md>) [d](docs/top.md) [e](../../../docs/)\n", "", ""},
		{"not paths", shipHead + "[a](url) [b](mailto:a@b.c) [c]({dir}/x.md) [d](path/to/x.md) [e](build/x.md) [f](../../../../x.md)\n", "", ""},
		{"in code", shipHead + "`[a](gone.md)`\n\n```md\n[a](gone.md)\n```\n\n<!-- [a](gone.md) -->\n", "", ""},
		{"still to come", shipHead + "[a](gone.md) (planned)\n", "", ""},
		{"made by a step", shipHead + "Run `date > docs/now.md`, and read [it](../../../docs/now.md).\n", "", ""},
		{"in a quotation", shipHead + "> references/gone.md\n> [a](references/gone.md)\n", "6 link/broken", ""},
		{"missing twice", shipHead + "[a](gone.md)\n[b](./gone.md)\n", "5 link/broken", ""},
		{"definition", shipHead + "See [a].\n\n[a]: gone.md\n", "7 link/broken", ""},
		{"missing folder", shipHead + "[a](r/a.md)\n[b](r/b.md)\n[c](r/c.md)\n", "5 link/broken", ""},
		{"case", shipHead + "[a](./references/guide.md#x)\n", "5 link/case", shipHead + "[a](./references/Guide.md#x)\n"},
		{"case in a span", shipHead + "Read `references/guide.md`.\n", "5 link/case", shipHead + "Read `references/Guide.md`.\n"},
		{"script", shipHead + "```sh\npython scripts/gone.py\n```\n", "6 link/broken", ""},
		{"skill folder variable", shipHead + "Use `${CLAUDE_SKILL_DIR}/scripts/gone.sh`.\n", "5 link/broken", ""},
		{"example", shipHead + "Create `references/notes.md`, e.g. with `scripts/x.sh`.\n", "", ""},
	})
}

func TestHiddenText(t *testing.T) {
	runSkillCases(t, "", []skillCase{
		{"tags", shipHead + "Hi\U000E0072\U000E006D\n", "5 file/hidden-text", ""},
		{"override", shipHead + "a\u202Eb\n", "5 file/hidden-text", ""},
		{"isolate", shipHead + "a\u2067b\u2069\n", "5 file/hidden-text", ""},
		{"zero-width run", shipHead + strings.Repeat("\u200B\u200C", 8) + "\n", "5 file/hidden-text", ""},
		{"emoji, a flag and Hebrew", shipHead + "❤\uFE0F\u200D🔥 \U0001F3F4\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F\n\u202Eשלום\n", "", ""},
		{"Latin-1", shipHead + "caf\xe9\n", "5 file/encoding", ""},
	})
}

func TestSkillPlaces(t *testing.T) {
	named := func(name, description string) string {
		return " --\n" + front("name: "+name, "description: "+description)
	}
	ship := named("ship", "Ship.")
	for name, c := range map[string]struct {
		archive string
		want    []string
	}{
		"lower case":                {"-- .claude/skills/ship/skill.md" + ship, []string{".claude/skills/ship/skill.md:1 skill/file-name"}},
		"loose":                     {"-- .claude/skills/ship.md" + ship + "-- .claude/skills/README.md --\n", []string{".claude/skills/ship.md:1 skill/file-name"}},
		"linked file":               {"-- skills/ship/SKILL.md" + ship + "-- .agents/skills/ship/SKILL.md -> ../../../skills/ship/SKILL.md --\n", []string{".agents/skills/ship/SKILL.md:1 skill/linked-file"}},
		"linked folder":             {"-- .agents/skills/ship/SKILL.md" + ship + "-- .claude/skills/ship -> ../../.agents/skills/ship --\n", nil},
		"category":                  {"-- .claude/skills/a/ship/SKILL.md" + ship + "-- .claude/skills/a/b/SKILL.md" + named("b", "B."), []string{".claude/skills/a/b/SKILL.md:1 skill/category-folder"}},
		"shared category":           {"-- .agents/skills/a/ship/SKILL.md" + ship, nil},
		"too deep for Codex":        {"-- .agents/skills/1/2/3/4/5/6/ship/SKILL.md" + ship + "-- .agents/skills/1/2/3/4/5/b/SKILL.md" + named("b", "B."), []string{".agents/skills/1/2/3/4/5/6/ship/SKILL.md:1 skill/category-folder"}},
		"a plugin's command":        {"-- p/.claude-plugin/plugin.json --\n-- p/skills/ship/SKILL.md" + ship + "`awk '{print $1}'`\n", []string{"p/skills/ship/SKILL.md:6 skill/argument-substitution"}},
		"editions for hosts":        {"-- .codex/skills/ship/SKILL.md" + ship + "-- .claude/skills/ship/SKILL.md" + named("ship", "Other."), nil},
		"listed script":             {"-- skills/ship/SKILL.md" + ship + "`ls a.sh scripts/c.sh`\n- `scripts/a.py`: ships\n-- skills/ship/scripts/b.sh --\n", []string{"skills/ship/SKILL.md:7 link/broken"}},
		"named by its plugin":       {"-- ops/skills/ship/SKILL.md" + named("ops-ship", "S."), nil},
		"copies for hosts":          {"-- .agents/skills/ship/SKILL.md" + ship + "-- .claude/skills/ship/SKILL.md" + ship, nil},
		"different skills":          {"-- .agents/skills/ship/SKILL.md" + ship + "-- .claude/skills/ship/SKILL.md" + named("ship", "Other."), []string{".claude/skills/ship/SKILL.md:2 skill/duplicate"}},
		"one collection":            {"-- skills/a/ship/SKILL.md" + ship + "-- skills/b/ship/SKILL.md" + ship, []string{"skills/b/ship/SKILL.md:2 skill/duplicate"}},
		"two plugins":               {"-- a/skills/ship/SKILL.md" + ship + "-- b/skills/ship/SKILL.md" + named("ship", "Other."), nil},
		"catalogue":                 {"-- skills/ops/ops-ship/SKILL.md" + ship, nil},
		"a package's tool":          {"-- cli/docs/SKILL.md --\n# x\n\n## Install\n\n## Commands\n\n## Parsing examples\n", nil},
		"published command":         {"-- skills/ship/SKILL.md" + ship + "```sh\nls | awk '{print $1}'\n```\n", nil},
		"published, with arguments": {"-- skills/ship/SKILL.md" + ship + "```sh\nls $ARGUMENTS | awk '{print $1}'\n```\n", []string{"skills/ship/SKILL.md:7 skill/argument-substitution"}},
		"named by its path":         {"-- skills/ops/ship/SKILL.md" + named("ops/ship", "S."), nil},
		"scaffold":                  {"-- skills/_template/SKILL.md" + named("Your Name", "S.") + "[a](references/topic.md)\n", nil},
		"link across categories":    {"-- skills/a/ship/SKILL.md" + ship + "[b](../b/SKILL.md)\n-- skills/c/b/SKILL.md" + named("b", "B."), nil},
		"another project's script":  {"-- skills/ship/SKILL.md" + ship + "The checkout has `scripts/a.py`.\n-- skills/ship/scripts/b.sh --\n", nil},
		"a skill's sample":          {"-- skills/ship/SKILL.md" + ship + "-- skills/ship/assets/a/SKILL.md" + named("'{name}'", "S."), nil},
		"the user's project":        {"-- skills/ship/SKILL.md" + ship + "[a](.github/a.md) [b](src/b.go)\nRun `scripts/ci/a.sh`.\n-- skills/ship/scripts/b.sh --\n", nil},
		"installed":                 {"-- skills-lock.json --\n{\"skills\": {\"a\": {}}}\n-- .claude/skills/a/SKILL.md" + ship + "[a](a.md) $1.50 a\u202Eb\n", []string{".claude/skills/a/SKILL.md:6 file/hidden-text"}},
		"published script":          {"-- skills/ship/SKILL.md" + ship + "```sh\n#!/bin/sh\necho $1\n```\n", nil},
		"edition for a host":        {"-- skills/ship/SKILL.md" + ship + "-- skills/for-codex/ship/SKILL.md" + ship, nil},
		"another product's file":    {"-- bundles/coach/SKILL.md --\n# Coach\n", nil},
		"whole repository":          {"-- SKILL.md" + ship, nil},
		"reserved":                  {"-- .claude/skills/synced/SKILL.md" + named("synced", "S."), []string{".claude/skills/synced/SKILL.md:2 skill/name-host"}},
		"not ASCII":                 {"-- .agents/skills/発送/SKILL.md" + named("発送", "S."), []string{".agents/skills/発送/SKILL.md:2 skill/name-host"}},
		"other hosts":               {"-- .skillbench.toml --\nhosts = [\"codex\"]\n-- .agents/skills/発送/SKILL.md" + named("発送", "S."), nil},
		"not for Claude":            {"-- .agents/skills/ship/SKILL.md" + ship + "`awk '{print $1}'`\n", nil},
		"published price":           {"-- skills/ship/SKILL.md" + ship + "It is $0.10.\n", nil},
		"Claude's command":          {"-- .claude/commands/go.md --\nFix $0 with `a !` or `b`.\n", []string{".claude/commands/go.md:1 skill/shell-injection"}},
	} {
		t.Run(name, func(t *testing.T) { wantFindings(t, faultsIn(t, repotest.New(t, c.archive)), c.want...) })
	}
}

func TestWordsFixes(t *testing.T) {
	for source, want := range map[string]string{
		"Body.\n":            "---\nname: ship\ndescription: \"Use when: ready\"\n---\n\nBody.\n",
		front("name: ship"):  described(`"Use when: ready"`),
		described(">\n  \n"): front("name: ship", `description: "Use when: ready"`, "  ", ""),
		described(`""`):      described(`"Use when: ready"`),
	} {
		r := repotest.New(t, "")
		repotest.Write(t, r, shipPath, source)
		fix := faultsIn(t, r)[0].Fixes[0]
		if got := string(edit.Splice([]byte(source), fix.Compose([]byte(source), "Use when:\n ready")...)); got != want {
			t.Errorf("%q became %q, want %q", source, got, want)
		}
	}
}

func FuzzSkill(f *testing.F) {
	for _, seed := range []string{described("a: b"), described("'a' #b"), "\n" + shipHead, shipHead + "[a](<b> $1 !`x` scripts/a.b {{cmdTest}}", withLine("argument-hint: [a]")} {
		f.Add(seed)
	}
	r := repotest.New(f, "-- "+shipPath+" --\n")
	f.Fuzz(func(t *testing.T, source string) {
		result, err := Run(t.Context(), snapshot.New(r, "."), Options{Advice: true, Drafts: map[string][]byte{shipPath: []byte(source)}})
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range result.Findings {
			for _, fix := range finding.Fixes {
				if finding.Line < 1 || finding.Column < 1 || len(edit.Splice([]byte(source), fix.Patch.Edits...)) > 10*len(source)+100 {
					t.Fatalf("%+v", finding)
				}
			}
		}
	})
}

func TestScriptWithoutExecuteBit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no execute bit")
	}
	const script = ".claude/skills/ship/scripts/go.sh"
	r := repotest.New(t, "-- "+script+" --\n#!/bin/sh\n-- "+shipPath+" --\n"+shipHead+"```sh\nsh scripts/go.sh\n./scripts/go.sh now\n```\n")
	wantFindings(t, faultsIn(t, r))
	if err := os.Chmod(r.Abs(script), 0o644); err != nil {
		t.Fatal(err)
	}
	wantFindings(t, faultsIn(t, r), shipPath+":7 link/not-executable")
}
