package lint

import (
	"strings"
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo/repotest"
)

const houseRules = "-- AGENTS.md --\n# Rules\n\nRun the tests first.\n"

// filler is about n KiB of prose.
func filler(n int) string { return strings.Repeat(strings.Repeat("word ", 204)+"\n\n", n) }

func TestInstructionFindings(t *testing.T) {
	const (
		commands = "## Commands\n\n- Test: `true`\n"
		notes    = "Be brief.\n"
	)
	for name, test := range map[string]struct {
		archive string
		want    []string
	}{
		"AGENTS.md alone":  {houseRules, nil},
		"CLAUDE.md alone":  {"-- CLAUDE.md --\n" + notes, nil},
		"hidden":           {houseRules + "-- CLAUDE.md --\nRead [AGENTS.md](AGENTS.md).\n", []string{"CLAUDE.md:1 claude-bridge"}},
		"hidden, nested":   {"-- web/AGENTS.md --\nUse tabs.\n-- web/.claude/CLAUDE.md --\n" + notes, []string{"web/.claude/CLAUDE.md:1 claude-bridge"}},
		"hidden by local":  {houseRules + "-- CLAUDE.local.md --\n" + notes, []string{"CLAUDE.local.md:1 claude-bridge"}},
		"ignored local":    {houseRules + "-- .gitignore --\n*.local.md\n-- CLAUDE.local.md --\n" + notes, nil},
		"hidden from afar": {"-- web/AGENTS.md --\nUse tabs.\n-- CLAUDE.md --\n" + notes, []string{"web/AGENTS.md:1 claude-nested"}},
		"imported above":   {"-- web/AGENTS.md --\nUse tabs.\n-- CLAUDE.md --\nSee @web/AGENTS.md.\n", nil},
		"too many hops": {houseRules + "-- CLAUDE.md --\n@a.md\n-- a.md --\n@b.md\n-- b.md --\n@c.md\n-- c.md --\n@d.md\n-- d.md --\n@AGENTS.md\n",
			[]string{"CLAUDE.md:1 claude-bridge"}},
		"points back":               {"-- AGENTS.md --\n# Agents\n\nRead CLAUDE.md.\nIt has it all.\n-- CLAUDE.md --\n" + notes, nil},
		"a host's copy":             {"-- AGENTS.md --\n# AGENTS.md\nFor Codex.\nBe brief.\n-- CLAUDE.md --\n# CLAUDE.md\nFor Claude Code.\nBe brief.\n", nil},
		"copy falls back":           {"-- AGENTS.md --\n" + filler(10) + commands + "-- CLAUDE.md --\n" + filler(10), []string{"CLAUDE.md:1 claude-bridge"}},
		"two guides":                {houseRules + "-- CLAUDE.md --\n" + filler(3), []string{"CLAUDE.md:1 two-guides"}},
		"a guide that builds on it": {houseRules + "-- CLAUDE.md --\nSee AGENTS.md.\n" + filler(3), []string{"CLAUDE.md:1 claude-bridge"}},
		"too long to import":        {"-- AGENTS.md --\n" + filler(41) + "-- CLAUDE.md --\nSee AGENTS.md.\n", []string{"AGENTS.md:65 codex-cut"}},
		"by a hook":                 {houseRules + "-- CLAUDE.md --\n" + notes + "-- .claude/settings.json --\n" + `{"hooks":{"SessionStart":[{"hooks":[{"command":"cat AGENTS.md"}]}]}}`, nil},
		"by a rules file":           {houseRules + "-- CLAUDE.md --\n" + notes + "-- .claude/rules/all.md -> ../../AGENTS.md --\n", nil},
		"a template":                {"-- templates/AGENTS.md --\nUse tabs.\n-- templates/CLAUDE.md --\n" + notes, nil},
		"another host":              {houseRules + "-- CLAUDE.md --\n" + notes + "-- .skillbench.toml --\nhosts = [\"codex\"]\n", nil},

		"Gemini's file":        {houseRules + "-- GEMINI.md --\n" + notes, []string{"GEMINI.md:1 gemini-bridge"}},
		"Gemini's settings":    {houseRules + "-- .gemini/settings.json --\n{}\n", []string{"AGENTS.md:1 gemini-bridge"}},
		"Gemini and a symlink": {"-- CLAUDE.md --\n" + notes + "-- AGENTS.md -> CLAUDE.md --\n-- .gemini/settings.json --\n{}\n", []string{"AGENTS.md:1 gemini-bridge"}},
		"Gemini as a host":     {houseRules + "-- .skillbench.toml --\nhosts = [\"gemini\"]\n", []string{"AGENTS.md:1 gemini-bridge"}},
		"Gemini configured":    {houseRules + "-- GEMINI.md --\n" + notes + "-- .gemini/settings.json --\n" + `{"context":{"fileName":["AGENTS.md","GEMINI.md"]}}`, nil},
		"Gemini's bot":         {houseRules + "-- .gemini/config.yaml --\n", nil},
		"Gemini extension":     {houseRules + "-- GEMINI.md --\n" + notes + "-- gemini-extension.json --\n{}\n", nil},

		"commands cut":    {"-- AGENTS.md --\n" + filler(33) + commands, []string{"AGENTS.md:67 codex-cap"}},
		"testing cut":     {"-- AGENTS.md --\n" + filler(33) + "## Testing\n\nRun `true`.\n", []string{"AGENTS.md:67 codex-cap"}},
		"another subject": {"-- AGENTS.md --\n" + filler(33) + "## Our test data\n\nSee `data`.\n", []string{"AGENTS.md:65 codex-cut"}},
		"bytes count":     {"-- AGENTS.md --\n" + strings.Repeat("語", 11000) + "\n\n" + commands, []string{"AGENTS.md:3 codex-cap"}},
		"commands first":  {"-- AGENTS.md --\n" + commands + "\n## Style\n\n" + filler(34), []string{"AGENTS.md:71 codex-cut"}},
		"cap raised":      {"-- AGENTS.md --\n" + filler(33) + commands + "-- .codex/config.toml --\nproject_doc_max_bytes = 65_536\n", nil},
		"overridden":      {"-- AGENTS.md --\n" + filler(33) + commands + "-- AGENTS.override.md --\n" + commands, nil},
		"the chain": {"-- AGENTS.md --\n" + filler(30) + "-- a/AGENTS.md --\n" + filler(3) + commands + "-- b/AGENTS.md --\n" + filler(3) + commands + "-- c/AGENTS.md --\n" + commands,
			[]string{"a/AGENTS.md:7 codex-cap"}},

		"import of nothing":  {"-- CLAUDE.md --\n# Notes\n\nFollow @docs/style.md.\n", []string{"CLAUDE.md:3 broken-import"}},
		"in an imported one": {"-- CLAUDE.md --\n@docs/a.md\n-- docs/a.md --\n@gone.md\n", []string{"docs/a.md:1 broken-import"}},
		"a folder has gone":  {"-- CLAUDE.md --\n@rules/a.md\n@rules/web/b.md\n@c.md\n@c.md\n", []string{"CLAUDE.md:1 broken-import", "CLAUDE.md:3 broken-import"}},
		"import from root":   {houseRules + "-- .claude/CLAUDE.md --\n@AGENTS.md\n", []string{".claude/CLAUDE.md:1 broken-import"}},
		"import's case":      {houseRules + "-- CLAUDE.md --\n@agents.md\n", []string{"CLAUDE.md:1 broken-import"}},
		"not imports": {"-- .gitignore --\nmine.md\n-- CLAUDE.md --\nAsk @octo or a@example.com about @types/node, @Override, `@a.md` and @path/to/b.md.\n\n" +
			"@~/.claude/own.md\n@mine.md\n@../outside.md\n\n    @code.md\n", nil},
		"secrets":           {"-- CLAUDE.md --\nNever edit @.env or @yarn.lock, but copy @.env.example.\n-- yarn.lock --\n", []string{"CLAUDE.md:1 accidental-import", "CLAUDE.md:1 accidental-import"}},
		"words for Gemini":  {"-- GEMINI.md --\n# Notes\nUse @types/node and\n@Override.\n", []string{"GEMINI.md:2 accidental-import"}},
		"by way of imports": {"-- GEMINI.md --\n@./AGENTS.md\n-- AGENTS.md --\nAsk @octo.\n", []string{"AGENTS.md:1 accidental-import"}},

		"file's case":         {"-- Agents.md --\nUse tabs.\n-- claude.md --\n@AGENTS.md\n", []string{"Agents.md:1 file-name", "claude.md:1 file-name"}},
		"a page about agents": {houseRules + "-- docs/agents.md --\nText.\n", nil},
	} {
		t.Run(name, func(t *testing.T) {
			for i, want := range test.want {
				test.want[i] = strings.Replace(want, " ", " instruction/", 1)
			}
			wantFindings(t, findingsIn(t, repotest.New(t, test.archive), "instruction/"), test.want...)
		})
	}
}

func TestInstructionFixes(t *testing.T) {
	for name, test := range map[string]struct{ archive, file, want string }{
		"bridge":          {houseRules + "-- CLAUDE.md --\nBe brief.\n", "CLAUDE.md", "@AGENTS.md\n\nBe brief.\n"},
		"Gemini's bridge": {houseRules + "-- .gemini/settings.json --\n{}\n", "GEMINI.md", "@./AGENTS.md\n"},
		"import's folder": {houseRules + "-- .claude/CLAUDE.md --\nSee @AGENTS.md#rules.\n", ".claude/CLAUDE.md", "See @../AGENTS.md#rules.\n"},
		"import's case":   {"-- docs/My Style.md --\n-- CLAUDE.md --\n@./Docs/my\\ style.md\n", "CLAUDE.md", "@./docs/My\\ Style.md\n"},
		"code spans":      {"-- GEMINI.md --\nUse @types/node, and @Inject(Token) @octo.\n", "GEMINI.md", "Use `@types/node`, and `@Inject(Token)` `@octo`.\n"},
		"file name":       {"-- agents.md --\nUse tabs.\n", "AGENTS.md", "Use tabs.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, test.archive)
			applySafeFixes(t, r, findingsIn(t, r, "instruction/"))
			if got := repotest.Read(t, r, test.file); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			wantFindings(t, findingsIn(t, r, "instruction/"))
		})
	}
}

func TestRenamingAnImportedFileIsAChoice(t *testing.T) {
	findings := findingsIn(t, repotest.New(t, "-- agents.md --\nUse tabs.\n-- CLAUDE.md --\n@agents.md\n"), "instruction/")
	if wantFindings(t, findings, "agents.md:1 instruction/file-name"); !t.Failed() && findings[0].Fixable {
		t.Error("--fix would break the import")
	}
}

func TestCommandsCanMoveAboveTheCap(t *testing.T) {
	style, commands := "## Style\n\n"+filler(33), "## Commands\n\n- Test: `true`\n"
	source := "# Notes\n\n" + style + commands
	findings := findingsIn(t, repotest.New(t, "-- AGENTS.md --\n"+source), "instruction/codex-cap")
	if got := string(edit.Splice([]byte(source), findings[0].Fixes[0].Patch.Edits...)); got != "# Notes\n\n"+commands+"\n"+style {
		t.Errorf("got %.80q", got)
	}
}
