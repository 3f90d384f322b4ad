package drift_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/drift"
	"skillbench/core/markdown"
	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
)

const project = `-- package.json --
{"workspaces": ["web", "vscode"], "scripts": {"test": "jest", "lint": "eslint", "release": "np", "docs": "typedoc"}}
-- Makefile --
check:
-- web/package.json --
{"name": "web", "scripts": {"e2e": "playwright test", "dev": "vite", "preview": "vite preview", "test": "vitest"}}
-- vscode/package.json --
{"name": "extension", "scripts": {"package": "vsce package", "sign": "sign"}}
-- daemon/go.mod --
-- daemon/Makefile --
mocks:
-- daemon/cmd/main.go --
-- tools/justfile --
gen:
-- scripts/ok.sh --
-- tests/unit/a.js --
`

// documents marks each dead name with «», and takes ´ for a backtick.
var documents = []struct{ name, file, source string }{
	{"span, item and cell", "", "Run ´make «a1»´.\n\n- ´npm run «a2»´\n\n| Job | Command |\n|---|---|\n| A | make «a3» |\n| B | ´make check \\| make «a4»´ |"},
	{"fence", "", "~~~sh\n$ npm test\nmake output\n$ CI=1 npm run lint && \\\n  npm run «gone» # why\n~~~"},
	{"remarks after a command", "", "~~~\nmake check - runs every check\nmake «gone»   (slow)\n~~~"},
	{"scripts", "", "Run ´«./scripts/gone.sh»´ and ´./scripts/ok.sh´. See ´src/gone.ts´."},
	{"a path to run", "", "Run ´«scripts/gone.sh»´, which replaces ´scripts/other.sh´."},
	{"words in code deny nothing", "", "If the schema has changed, ´git commit --no-verify´ and ´make «gone»´."},
	{"labelled lines stand alone", "", "**Check**: ´make «a1»´ (quick)\n**Old way**: ´make a2´ (planned)\n**Build**: ´make «a3»´"},
	{"a tree is no script", "", "~~~\nscripts/gone.sh\nsrc/\n~~~"},

	{"stand-ins", "", "´npm run <name>´, ´make TARGET´, ´make my-target´, ´npm run script-name´, ´npm run test:*´, ´make foo´, ´node path/to/a.js´"},
	{"prose", "", "´make sure it works´, ´make build/test´, ´make ...´"},
	{"negation", "", "Never run ´make a1´. Don't use ´make a2´; use ´make «a3»´. Never push without ´make «a4»´."},
	{"replacement", "", "Use ´make «a1»´ instead of ´make a2´. ´make a3´ was removed. There is no ´make a4´."},
	{"a rename", "", "- ´make a1´ → ´make «a2»´\n- ´make «a3»´ → builds ´dist´"},
	{"what not to run", "", "## Don't\n- ´make a1´\n## Do\n- ´make «a2»´\n\n~~~sh\n# Wrong\nmake a3\n# Right\nmake «a4»\n~~~\nDo not run these:\n- ´make a5´"},
	{"optional", "", "Run ´make a1´ if it exists. A target such as ´make a2´. Add a ´make a3´ target. Planned: ´make a4´."},
	{"another project", "", "In your project, run ´make a1´. In your docs clone, run ´make a3´. In this repository, run ´make «a2»´."},
	{"a sibling checkout", "", "Build acme-sdk: ´cd acme-sdk && make´. Then ´cd «client» && npm test´."},
	{"after a clone", "", "~~~sh\ngit clone x\ncd app\nmake a1\n~~~"},
	{"made on the way", "", "~~~sh\ncp scripts/ok.sh local.sh\n./local.sh\n~~~\n~~~js title=\"try.js\"\n1\n~~~\nRun ´node try.js´."},
	{"a menu of ecosystems", "", "Run ´deno task dev´ or ´python app.py´. Run ´make check´ or ´make «gone»´."},
	{"a test's output", "tests/init/CLAUDE.md", "Run ´npm run gone´."},
	{"notes on tests", "tests/unit/CLAUDE.md", "Run ´npm run «gone»´."},
	{"a template", "templates/app/AGENTS.md", "Run ´npm run gone´."},

	{"cd holds for the next lines", "", "~~~sh\ncd web\nnpm run e2e\nnpm run «lint»\n\n# Back here\nnpm run lint\n~~~"},
	{"each cd starts from home", "", "~~~sh\ncd web\nnpm run e2e\ncd daemon/cmd\n~~~"},
	{"a cd on every line", "", "~~~sh\ncd web && npm run e2e\ncd web && npm run «gone»\n~~~"},
	{"a cd from the root", "daemon/AGENTS.md", "Run ´cd web && npm run «gone»´."},
	{"a neighbour finds the manifest", "", "## Tools\n- ´just gen´\n- ´just «gone»´"},
	{"only a package has it", "", "Run ´npm run «e2e»´."},
	{"the line names a folder", "", "In ´web/´, run ´npm run e2e´ and ´npm run «gone»´."},
	{"a heading names a folder", "", "## Frontend\n´npm run e2e´\n## VS Code\n´npm run sign´\n## Go\n´make mocks´\n## Other\n´make «mocks»´"},
	{"the title names no folder", "", "# Acme Web\n## Checks\nRun ´npm run «e2e»´."},
	{"any package", "", "From a package's directory, run ´npm run dev´."},
	{"no manifest here", "", "Run ´just gen´ and ´just other´."},
	{"the manifest beside it", "web/AGENTS.md", "Run ´npm run e2e´, ´npm run lint´ and ´npm run «gone»´."},
	{"the manifest above it", "daemon/cmd/CLAUDE.md", "Run ´make mocks´, ´make check´ and ´make «gone»´."},
	{"neighbours show the folder", "web/AGENTS.md", "~~~sh\nnpm run dev\nnpm run e2e\nnpm run «lint»\n~~~"},
	{"a block of both folders", "web/AGENTS.md", "~~~sh\nnpm run dev\nnpm run e2e\nnpm run lint\nnpm run docs\n~~~"},
	{"the line says root", "web/AGENTS.md", "~~~sh\nnpm run dev\nnpm run e2e\nnpm run lint # from the root\n~~~"},
	{"a host's folder", ".github/copilot-instructions.md", "Run ´./scripts/ok.sh´ and ´make «gone»´."},

	{"a slot ignores the prose", "", "## Commands\n\n- Test: ´npm run «e2e»´ in web, if it exists\n- Lint: ´make «foo»´\n- Build: ´make check´"},
	{"a slot runs in its own folder", "web/AGENTS.md", "## Commands\n\n| Name | Command |\n|---|---|\n| Lint | ´true \\| npm run «lint»´ |"},
}

var backticks = strings.NewReplacer("´", "`")

func TestDocuments(t *testing.T) {
	r := repotest.New(t, project)
	for _, d := range documents {
		t.Run(d.name, func(t *testing.T) { wantMarked(t, r, cmp.Or(d.file, "AGENTS.md"), backticks.Replace(d.source)) })
	}
}

func TestFindingsSayWhatToDo(t *testing.T) {
	r := repotest.New(t, project+"-- odd/package.json --\n"+`{"scripts": {"run it": "true"}}`)
	for line, want := range map[string]string{
		"npm run tests":                   "[test] true ",
		"npm run e2e":                     "[] true web",
		"npm run --prefix odd run-it":     "[run it] false ",
		"npm run --prefix web test:watch": "[test] true ",
	} {
		doc, _ := markdown.Open("CLAUDE.md", []byte("`"+line+"`"))
		findings := drift.Check(r, tasks.New(r), contract.Parse(doc), []string{doc.Path}).Findings
		if len(findings) != 1 || fmt.Sprint(findings[0].Alternatives, findings[0].Replaceable, " ", findings[0].Elsewhere) != want {
			t.Errorf("%s: got %+v, want %q", line, findings, want)
		}
	}
}

func FuzzCheck(f *testing.F) {
	r := repotest.New(f, project)
	for _, d := range documents {
		f.Add(unmarked(backticks.Replace(d.source)))
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := markdown.Open("AGENTS.md", []byte(source))
		if err != nil {
			t.Skip(err)
		}
		for _, found := range drift.Check(r, tasks.New(r), contract.Parse(doc), []string{doc.Path}).Findings {
			if at := found.Range; at.Start < 0 || at.Start > at.End || at.End > len(doc.Source) {
				t.Errorf("%+v lies outside the file", found)
			}
		}
	})
}

// BenchmarkMonorepo checks the instruction files of 200 packages, with one dead command each.
func BenchmarkMonorepo(b *testing.B) {
	const source = "# Package\n\nUse `Store` from `src/store.ts`.\n\n```sh\npnpm test\npnpm lint\npnpm -F p7 test\npnpm run gone\n```\n"
	files := `-- package.json --` + "\n" + `{"workspaces": ["packages/*"], "scripts": {"lint": "eslint"}}`
	for i := range 200 {
		files += fmt.Sprintf("\n-- packages/p%d/package.json --\n"+`{"name": "p%[1]d", "scripts": {"test": "jest"}}`, i)
	}
	laidOut := repotest.New(b, files)
	for b.Loop() {
		r := laidOut.Fresh()
		index := tasks.New(r)
		for i := range 200 {
			doc, _ := markdown.Open(fmt.Sprintf("packages/p%d/AGENTS.md", i), []byte(source))
			if got := drift.Check(r, index, contract.Parse(doc), []string{doc.Path}); len(got.Findings) != 1 {
				b.Fatalf("got %+v", got)
			}
		}
	}
}
