package contract

import (
	"strings"
	"testing"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// md lets a test write Markdown in a raw string, with ´ for a backtick.
func md(source string) string { return strings.ReplaceAll(strings.TrimPrefix(source, "\n"), "´", "`") }

func windows(source string) string { return text.BOM + strings.ReplaceAll(source, "\n", "\r\n") }

type fataler interface{ Fatal(...any) }

func parse(t fataler, source string) *File {
	doc, err := markdown.Open(FileName, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return Parse(doc)
}

// summary lists what decides each slot that has an entry.
func summary(f *File) string {
	var parts []string
	for _, slot := range (Scopes{f}).Slots() {
		if entry, named := f.Entry(slot); named {
			parts = append(parts, string(slot)+"="+entry.String())
		}
	}
	return strings.Join(parts, "; ")
}

func TestRead(t *testing.T) {
	const list = "\n- Test: ´make test´\n"
	tests := []struct{ name, source, want string }{
		{"any level and case", "#### COMMANDS" + list, "Test=make test"},
		{"numbering, emoji and a remark", "## 3. 🛠️ Commands (checked)" + list, "Test=make test"},
		{"setext heading", "Commands\n--------\n" + list, "Test=make test"},
		{"heading that holds the word", "## Everyday commands" + list, "Test=make test"},
		{"heading in Chinese", "## 常用命令" + list, "Test=make test"},
		{"exact heading beats an earlier one", "## Dev commands\n- Test: ´npm t´\n## Commands" + list, "Test=make test"},
		{"first of two alike", "## Commands" + list + "## Commands\n- Test: ´npm t´", "Test=make test"},
		{"sub-headings belong to it", "## Commands\n### Checks" + list + "## Style\n- Lint: ´make lint´", "Test=make test"},
		{"another heading binds nothing", "## Testing" + list, ""},
		{"false friend", "## Command pattern" + list, ""},
		{"a title that holds the word", "# Acme command runner\n## Style" + list, ""},
		{"heading in a fence", "~~~\n## Commands" + list + "~~~", ""},
		{"entries in a comment", "## Commands\n<!--\n" + list + "\n-->", ""},
		{"entries in a quote", "## Commands\n> - Test: ´make test´", ""},
		{"a fence binds nothing", "## Commands\n´´´sh\nmake test # Test\n´´´", ""},
		{"the product's own subcommands", "### Commands\n- ´acme sync´ copies\n## Build commands" + list, "Test=make test"},

		{"labels", "## Commands\n* **Run tests**: ´a´\n* **fmt:** ´b´\n* ´lint´: ´c´\n* Type check - ´d´\n* validate: ´e´\n* {{cmdTestIos}}: ´f´",
			"Validation=e; Test=a; Format=b; Typecheck=d; Lint=c; TestIos=f"},
		{"labels that say more", "## Commands\n- Dev: ´a´\n- Test one file: ´b´\n- Lint (proto): ´c´", ""},
		{"child bullet", "## Commands\n- Build:\n  - ´make´\n  - ´make arm´", "Build=make"},
		{"bold lines", "## Commands\n**Test**: ´a´ (slow)  \n**Lint**: ´b´", "Test=a; Lint=b"},
		{"first alternative", "## Commands\n- Test: ´npm test´ or ´yarn test´", "Test=npm test"},
		{"words before the command", "## Commands\n- Test: run ´make test´\n- Lint: never run ´make lint´", "Test=make test; Lint=not bound"},
		{"no backticks", "## Commands\n- Test: make test (slow)\n- Lint: make sure that it is clean", "Test=make test; Lint=not bound"},
		{"hash inside a command", "## Commands\n- Test: ´make T=Foo#bar´", "Test=make T=Foo#bar"},
		{"n/a", "## Commands\n- Build: n/a: a library\n- Lint: N/A (none yet)\n- Benchmark: ´n/a´",
			"Lint=n/a: none yet; Build=n/a: a library; Benchmark=n/a"},
		{"decorated labels", "## :wrench: Commands\n- [x] Test: ´a´\n- [**Lint**](https://x.test/a): ´b´\n- :art: Format: ´c´\n- Build command: ´d´",
			"Test=a; Format=c; Lint=b; Build=d"},
		{"a struck-out entry", "## Commands\n- ~~Test: ´old´~~" + list, "Test=make test"},
		{"any program after run", "## Commands\n- Test: Run ´acme test´", "Test=acme test"},
		{"a space that does not break", "## Commands\n- Type\u00a0check: n/a:\u00a0no\u00a0types", "Typecheck=n/a: no types"},
		{"a prompt", "## Commands\n- Test: ´$ make test´", "Test=make test"},
		{"prose among commands", "## Commands" + list + "- Lint: see the wiki", "Test=make test; Lint=not bound"},
		{"prose alone", "## Commands\n- Format: two spaces", ""},
		{"asides", "## Commands\n### Commit messages\n- Format: ´type: subject´\n### Never run\n#### Here\n- Build: ´make´\n### Checks" + list, "Test=make test"},
		{"cells without backticks", "## Commands\nTask | Command\n-|-\nTest | acme test --all\nLint | ask the team\nBuild | <code>a &#124; b</code>\nFormat | Runs on save",
			"Test=acme test --all; Format=not bound; Lint=not bound; Build=a | b"},
		{"notes are no commands", "## Commands\nTask | Remark\n-|-\nTest | slow", ""},
		{"a later entry that binds", "## Commands\n- Test: TODO\n- Tests: ´a´", "Test=a"},

		{"unfilled", `
## Commands
| Slot | Command |
|---|---|
| Validation | TODO: ´<check>´ |
| Test | ´<test command>´ |
| Format | ´{{npm fmt / black}}´ |
| Install | |
| Lint | — |
| Build | [Say how, e.g., make] |`, "Validation=not bound; Test=not bound; Format=not bound; Install=not bound; Lint=not bound; Build=not bound"},
		{"command first", "## Commands\n| Command | Purpose |\n|-|-|\n| ´make t´ | Run tests |\n| ´make d´ | Serve |", "Test=make t"},
		{"an example in the notes", `
## Commands
| Command | Placeholder | Bind to | Notes |
|---|---|---|---|
| ´Test´ | ´{{cmdTest}}´ | TODO | e.g. ´npm test´ |

| Command | Bind to |
|---|---|
| Lint | ´npm run lint´ |`, "Test=not bound; Lint=npm run lint"},
		{"pipes and backslashes", "## Commands\nTask | Command\n-|-\nTest | ´a \\| b´\nLint | ´c | d´\nBuild | ´.\\x\\y.ps1´", `Test=a | b; Lint=c | d; Build=.\x\y.ps1`},
		{"front matter", "---\ntitle: Commands\n---\n## Commands" + list, "Test=make test"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, source := range []string{md(test.source), windows(md(test.source))} {
				if got := summary(parse(t, source)); got != test.want {
					t.Errorf("%q\n got %s\nwant %s", source, got, test.want)
				}
			}
		})
	}
}

func TestParseSlot(t *testing.T) {
	for typed, want := range map[string]string{
		"test": "Test", "cmdValidate": "Validation", "{{cmdFormat}}": "Format", "type-check": "Typecheck", "TestIos": "TestIos",
		"cmdContract": "Contract", "TestUI": "TestUI", "Rest": "Rest",
		"Tset": "did you mean Test?", "cmdLnit": "did you mean Lint?", "formt": "did you mean Format?", "Validaton": "did you mean Validation?",
		"deploy": "or a custom name", "Test Ios": "or a custom name", "": "or a custom name",
	} {
		slot, err := ParseSlot(typed)
		if err == nil && string(slot) != want || err != nil && (!strings.Contains(want, " ") || !strings.Contains(err.Error(), want)) {
			t.Errorf("ParseSlot(%q) = %q, %v; want %s", typed, slot, err, want)
		}
	}
}

func TestReferences(t *testing.T) {
	source := []byte("Run AGENTS.md > Commands > Test, then `Commands > fmt`.\n{{ cmdTestIos }} and {{slug}} and Commands > lower\n")
	want := []struct {
		slot Slot
		form Form
		name string
	}{{Test, Qualified, "Test"}, {Format, Short, "fmt"}, {"TestIos", Braced, "cmdTestIos"}}
	got := References(source, 0)
	if len(got) != len(want) {
		t.Fatalf("got %+v", got)
	}
	for i, ref := range got {
		if ref.Slot != want[i].slot || ref.Form != want[i].form || ref.Name.Of(source) != want[i].name {
			t.Errorf("reference %d = %+v, want %+v", i, ref, want[i])
		}
	}
}
