package instruction

import (
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo/repotest"
)

func TestBridgeAddsTheImportOnce(t *testing.T) {
	for name, test := range map[string]struct{ file, before, after string }{
		"below the title":  {"CLAUDE.md", "# Notes\n\nBe brief.\n", "# Notes\n\n@AGENTS.md\n\nBe brief.\n"},
		"tight title":      {"CLAUDE.md", "# Notes\nBe brief.\n", "# Notes\n\n@AGENTS.md\n\nBe brief.\n"},
		"title alone":      {"CLAUDE.md", "# Notes", "# Notes\n\n@AGENTS.md"},
		"empty":            {"CLAUDE.md", "", "@AGENTS.md\n"},
		"BOM and CRLF":     {"CLAUDE.md", "\ufeffBe brief.\r\n", "\ufeff@AGENTS.md\r\n\r\nBe brief.\r\n"},
		"front matter":     {"CLAUDE.md", "---\na: b\n---\nBe brief.\n", "---\na: b\n---\n@AGENTS.md\n\nBe brief.\n"},
		"prose pointer":    {"CLAUDE.md", "See AGENTS.md\n", "@AGENTS.md\n\nSee AGENTS.md\n"},
		"import in a span": {"CLAUDE.md", "See `@AGENTS.md`\n", "@AGENTS.md\n\nSee `@AGENTS.md`\n"},
		"in a comment":     {"CLAUDE.md", "<!-- @AGENTS.md -->\n", "@AGENTS.md\n\n<!-- @AGENTS.md -->\n"},
		"in .claude":       {".claude/CLAUDE.md", "Be brief.\n", "@../AGENTS.md\n\nBe brief.\n"},
	} {
		t.Run(name, func(t *testing.T) {
			r := repotest.New(t, "")
			repotest.Write(t, r, test.file, test.before)
			r = r.Fresh()
			patch, needed := Bridge(r, ".")
			if got := string(edit.Splice([]byte(test.before), patch.Edits...)); !needed || patch.Path != test.file || got != test.after {
				t.Fatalf("got %v, %s: %q, want %q", needed, patch.Path, got, test.after)
			}
			repotest.Write(t, r, test.file, test.after)
			if _, again := Bridge(r.Fresh(), "."); again {
				t.Error("the bridge is offered a second time")
			}
		})
	}
}

func TestBridgeIsNotNeeded(t *testing.T) {
	const agents = "-- AGENTS.md --\nRun the tests.\n"
	for name, archive := range map[string]string{
		"no CLAUDE.md":           agents,
		"import in a sentence":   agents + "-- CLAUDE.md --\nFollow **@./AGENTS.md** closely.\n",
		"import by way of files": agents + "-- CLAUDE.md --\n@docs/my_rules.md\n-- docs/my_rules.md --\n@../AGENTS.md\n",
		"import in the other":    agents + "-- CLAUDE.md --\nHello.\n-- .claude/CLAUDE.md --\n@../AGENTS.md\n",
		"symlink":                agents + "-- CLAUDE.md -> AGENTS.md --\n",
		"symlink as text":        agents + "-- CLAUDE.md --\nAGENTS.md\n",
		"symlink the other way":  "-- CLAUDE.md --\nHello.\n-- AGENTS.md -> CLAUDE.md --\n",
		"symlink to a new file":  "-- CLAUDE.md -> AGENTS.md --\n",
	} {
		t.Run(name, func(t *testing.T) {
			if patch, needed := Bridge(repotest.New(t, archive), "."); needed {
				t.Errorf("got %+v", patch)
			}
		})
	}
}

func TestACopyIsSeenButStillBridged(t *testing.T) {
	r := repotest.New(t, "-- AGENTS.md --\nRun the tests.\n-- CLAUDE.md --\nRun the tests.\r\n")
	if _, needed := Bridge(r, "."); !needed || !Claude().Sees(r, ".") {
		t.Errorf("a bridge is needed: %v", needed)
	}
}
