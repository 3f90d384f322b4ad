package contract

import (
	"errors"
	"strings"
	"testing"
)

const newTable = opening + `

| Name | Tier | Placeholder | Command |
| --- | --- | --- | --- |
| Validation | required | ´{{cmdValidate}}´ | TODO |
| Test | required | ´{{cmdTest}}´ | ´make t´ |
| Format | required | ´{{cmdFormat}}´ | TODO |
`

func TestAssign(t *testing.T) {
	test := Assignment{Test, Runs("make t")}
	const head = "## Commands\n\n"
	tests := []struct {
		name        string
		a           Assignment
		given, want string
	}{
		{"before the first section", test, "# Acme\n\nHello.\n\n## Style\n", "# Acme\n\nHello.\n\n" + head + newTable + "\n## Style\n"},
		{"no final newline", test, "# Acme\nHello.", "# Acme\nHello.\n\n" + head + strings.TrimSuffix(newTable, "\n")},
		{"after front matter", test, "---\na: b\n---\n## Style\n", "---\na: b\n---\n\n" + head + newTable + "\n## Style\n"},
		{"a section with no keyed entry", test, "## Dev commands\n´´´\nmake\n´´´\n", "## Dev commands\n\n" + newTable + "\n´´´\nmake\n´´´\n"},
		{"outside a generated block", test, "<!-- X:START -->\n## A\n<!-- X:END -->\n", head + newTable + "\n<!-- X:START -->\n## A\n<!-- X:END -->\n"},
		{"a block kept for people", test, head + "<!-- MANUAL ADDITIONS START -->\n- Test: ´a´\n<!-- MANUAL ADDITIONS END -->\n",
			head + "<!-- MANUAL ADDITIONS START -->\n- Test: ´make t´\n<!-- MANUAL ADDITIONS END -->\n"},
		{"past the end of a warning", test, "<!-- DO NOT EDIT -->\nx\n<!-- END -->\n" + head + "- Test: ´a´\n",
			"<!-- DO NOT EDIT -->\nx\n<!-- END -->\n" + head + "- Test: ´make t´\n"},

		{"only the value", test, head + "- Test: ´a´ or ´b´ (slow)\n", head + "- Test: ´make t´ or ´b´ (slow)\n"},
		{"hard breaks", test, head + "**Lint**: ´a´  \n**Build**: ´b´  \n", head + "**Lint**: ´a´  \n**Build**: ´b´  \n**Test**: ´make t´  \n"},
		{"list style", test, head + "* ´lint´: ´a´\n\nMore.\n", head + "* ´lint´: ´a´\n* ´test´: ´make t´\n\nMore.\n"},
		{"an emoji is not copied", test, head + "- 🔍 **Lint**: ´a´\n", head + "- 🔍 **Lint**: ´a´\n- **Test**: ´make t´\n"},
		{"nor a link or a tick", test, head + "- [x] [Lint](l.md): ´a´\n", head + "- [x] [Lint](l.md): ´a´\n- [ ] Test: ´make t´\n"},
		{"a linked command", test, head + "- Test: [´a´](Makefile)\n", head + "- Test: [´make t´](Makefile)\n"},
		{"prose is kept", test, head + "- Test: see the wiki\n- Lint: ´a´\n", head + "- Test: ´make t´ — see the wiki\n- Lint: ´a´\n"},
		{"after the last bold line", test, head + "**Format**: ´a´\n**Validation**: ´b´\n\n**Lint**: ´c´\n",
			head + "**Format**: ´a´\n**Validation**: ´b´\n\n**Lint**: ´c´\n\n**Test**: ´make t´\n"},
		{"an unknown program under a plain heading", test, "## Developer commands\n´acme run all´\n", "## Developer commands\n\n" + newTable + "\n´acme run all´\n"},
		{"in the first list that fits", Assignment{Install, Runs("i")}, head + "- Lint: ´a´\n### In web\n- Build: ´b´\n- Typecheck: ´c´\n",
			head + "- Lint: ´a´\n- Install: ´i´\n### In web\n- Build: ´b´\n- Typecheck: ´c´\n"},
		{"numbered list", test, head + "1. Lint: ´a´\n", head + "1. Lint: ´a´\n2. Test: ´make t´\n"},
		{"custom slot in a list", Assignment{"TestIos", Runs("x")}, head + "- Lint: ´a´\n", head + "- Lint: ´a´\n- cmdTestIos: ´x´\n"},
		{"n/a before a remark", Assignment{Lint, DoesNotApply("none")}, head + "- Lint: ´a´ (fast)\n", head + "- Lint: n/a (none) (fast)\n"},
		{"unset", Assignment{Lint, Nothing()}, head + "- Lint: ´a´\n- Linter: ´b´\n", head + "- Lint: TODO\n- Linter: TODO\n"},

		{"aligned cell keeps its width", test,
			head + "| Slot    | Command      |\n| ------- | ------------ |\n| cmdTest | TODO         |\n",
			head + "| Slot    | Command      |\n| ------- | ------------ |\n| cmdTest | ´make t´     |\n"},
		{"width counts cells", Assignment{Test, Runs("日本")},
			head + "| Slot    | Command      |\n| ------- | ------------ |\n| cmdTest | TODO         |\n",
			head + "| Slot    | Command      |\n| ------- | ------------ |\n| cmdTest | ´日本´       |\n"},
		{"new row follows the columns", test,
			head + "|Command|Slot|Notes|\n|-|-|-|\n|´a´|´cmdLint´|x|\n<!-- end -->\n",
			head + "|Command|Slot|Notes|\n|-|-|-|\n|´a´|´cmdLint´|x|\n|´make t´|´cmdTest´||\n<!-- end -->\n"},
		{"an empty row is replaced", test,
			head + "| Slot | Command |\n| - | - |\n| — | (none) |\n", head + "| Slot | Command |\n| - | - |\n| cmdTest | ´make t´ |\n"},
		{"a short row", test,
			head + "| Task | Command |\n| - | - |\n| Test |\n", head + "| Task | Command |\n| - | - |\n| Test | ´make t´ |\n"},
		{"a pipe is explained", Assignment{Test, Runs("a | b")},
			head + "| Task | Command |\n| - | - |\n| Test | |\n", head + "| Task | Command |\n| - | - |\n| Test | ´a \\| b´ |\n\n" + pipeNote + "\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			for _, saved := range []func(string) string{md, func(s string) string { return windows(md(s)) }} {
				got, err := Editor{}.Assign(parse(t, saved(test.given)), test.a)
				if err != nil || string(got) != saved(test.want) {
					t.Errorf("error %v\n got %q\nwant %q", err, got, saved(test.want))
				}
			}
		})
	}
}

func TestANewRowEndsAsItsNeighbourDoes(t *testing.T) {
	const before, after = "# Acme\n\n## Commands\n\n- Lint: `a`\r\n", "\nMore.\n"
	got, err := Editor{}.Assign(parse(t, before+after), Assignment{Test, Runs("b")})
	if want := before + "- Test: `b`\r\n" + after; err != nil || string(got) != want {
		t.Errorf("error %v\n got %q\nwant %q", err, got, want)
	}
}

func TestAssignRefusesGeneratedBlocks(t *testing.T) {
	for _, source := range []string{
		"## Commands\n<!-- GEN:START commands -->\n- Test: ´a´\n<!-- GEN:END commands -->\n",
		"<!-- BEGIN tool -->\n## Commands\n- Test: ´a´\n<!-- END tool -->\n",
		"## Commands\n<!-- BEGIN GENERATED -->\n- Test: ´a´\n<!-- END GENERATED BLOCK -->\n",
		"## Commands\n<!-- GENERATED:START -->\n- Test: ´a´\n",
		"## Commands\n<!-- acme:commands -->\n- Test: ´a´\n<!-- /acme:commands -->\n",
		"<!-- This file is generated from agents.yaml -->\n## Commands\n- Test: ´a´\n",
		"<!-- Generated. Do not edit. -->\n# Acme\n## Commands\n- Test: ´a´\n",
	} {
		file, a := parse(t, md(source)), Assignment{Test, Runs("b")}
		_, err := Editor{}.Assign(file, a)
		if generated, ok := errors.AsType[*GeneratedError](err); !ok || !strings.Contains(source, generated.Marker) {
			t.Errorf("%q: got %v, want a refusal that names the marker", source, err)
		}
		if got, err := (Editor{Force: true}).Assign(file, a); err != nil || string(got) != md(strings.Replace(source, "´a´", "´b´", 1)) {
			t.Errorf("%q: forced to %q, %v", source, got, err)
		}
	}
}

func TestAssignRefusesWhatCannotBeRead(t *testing.T) {
	tests := []struct {
		source string
		b      Binding
		want   string
	}{
		{"", Runs("a\nb"), "multi-line"},
		{"", Runs(" "), "empty"},
		{"", Runs("a\x1b[2J"), "control character"},
		{"", Runs("a\xff"), "UTF-8"},
		{"", Runs("<test command>"), "stand-in"},
		{"", Runs("n/a"), "mark the slot n/a"},
		{"", DoesNotApply(""), "reason is empty"},
		{"# Acme\n```\nnever closed\n", Runs("a"), "unclosed fence"},
	}
	for _, test := range tests {
		if _, err := (Editor{}).Assign(parse(t, test.source), Assignment{Test, test.b}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%+v: got %v, want %q", test.b, err, test.want)
		}
	}
}
