package contract

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// TestMain seeds the generators, unless -rapid.seed or -rapid.checks says otherwise.
func TestMain(m *testing.M) {
	_, _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

var anySlot = rapid.SampledFrom(append(slices.Clone(KnownSlots), "TestIos", "Contract"))

// awkwardLine joins the pieces that Markdown or a table treats specially.
var awkwardLine = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"go", "test", "./...", " ", "  ", "\t", "|", "||", `\|`, `\`, "`", "``", "```", "'", `"`, "*", "_", "#", "<", ">", "<!--", "-->", "&amp;",
	"(", ")", "[a](b)", "{{x}}", "$HOME", "日本語", "é", "-", ":", "n/a", "TODO", "\u00a0",
}), 1, 8), func(pieces []string) string { return strings.Join(pieces, "") })

var anyBinding = rapid.OneOf(rapid.Map(awkwardLine, Runs), rapid.Map(awkwardLine, DoesNotApply), rapid.Just(Nothing())).
	Filter(func(b Binding) bool {
		// A table whose commands are the words "test" and "lint" lists script names, so such an edit may be refused.
		_, isLabel := FromLabel(b.String())
		return b.Validate() == nil && !isLabel
	})

// forms are ways to state entries: an opening, and a line for each with a label and a value.
var forms = [][2]string{
	{"| Task | Command |\n| --- | --- |\n", "| %s | %s |\n"},
	{"| Slot             | Command          | Notes |\n| ---------------- | ---------------- | ----- |\n", "| %-16s | %-16s | a     |\n"},
	{"Command|Purpose\n:-|-:\n", "%[2]s|%[1]s\n"},
	{"", "- %s: %s\n"},
	{"", "* **%s:** %s (a remark)\n\n"},
	{"", "1. %s:\n   - %s\n"},
	{"", "**%s**: %s  \n"},
}

var anyFile = rapid.Custom(func(t *rapid.T) string {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "part") }
	source := pick("", "---\ntitle: x\n---\n") + pick("", "# Acme\n\nAbout it.\n\n", "```sh\n## Commands\n```\n\n")
	if heading := pick("", "## Commands\n\n", "### 2. commands (all)\n", "## Build commands\n\nUse `make all`.\n\n"); heading != "" {
		form := rapid.SampledFrom(forms).Draw(t, "form")
		source += heading + form[0]
		for _, slot := range rapid.SliceOfNDistinct(rapid.SampledFrom(KnownSlots), 0, 4, rapid.ID).Draw(t, "slots") {
			source += fmt.Sprintf(form[1], pick(string(slot), slot.Placeholder()), pick("`make x`", "`make y`", "TODO", "`<command>`", "see the wiki", "<code>make z</code>"))
		}
	}
	source += pick("", "\nMore words.\n", "<!-- a note -->\n", "\n## Style\n\n- Test: `not this`\n")
	if rapid.Bool().Draw(t, "no final newline") {
		source = strings.TrimSuffix(source, "\n")
	}
	if rapid.Bool().Draw(t, "windows") {
		source = windows(source)
	}
	return source
})

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := anyFile.Draw(t, "file")
		for range 3 {
			a := Assignment{anySlot.Draw(t, "slot"), anyBinding.Draw(t, "binding")}
			edited, err := Editor{}.Assign(parse(t, source), a)
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			if fault := roundTripFault(t, source, string(edited), a); fault != "" {
				t.Fatalf("%s\n%q\n%q", fault, source, edited)
			}
			source = string(edited)
		}
	})
}

// FuzzRoundTrip allows a refusal, since any bytes can hold an unclosed fence.
func FuzzRoundTrip(f *testing.F) {
	for _, form := range forms {
		f.Add("## Commands\n\n"+form[0]+fmt.Sprintf(form[1], "Lint", "`a`"), "go test | tee `x`")
		f.Add(windows("## Commands\n"+form[0]+fmt.Sprintf(form[1], "Test", "TODO")), `a\|b`)
	}
	f.Add("<!-- A:START -->\n# Commands\n<!-- A:END -->", "make")
	f.Fuzz(func(t *testing.T, source, command string) {
		if _, err := markdown.Open(FileName, []byte(source)); err != nil {
			return
		}
		a := Assignment{Test, Runs(command)}
		edited, err := Editor{}.Assign(parse(t, source), a)
		if err != nil {
			return
		}
		if fault := roundTripFault(t, source, string(edited), a); fault != "" {
			t.Fatalf("%s\n%q\n%q", fault, source, edited)
		}
	})
}

// roundTripFault says which promise an edit broke, if any.
func roundTripFault(t fataler, before, after string, a Assignment) string {
	file := parse(t, after)
	again, _ := Editor{}.Assign(file, a)
	bareNewlines := func(s string) int { return strings.Count(s, "\n") - strings.Count(s, "\r\n") }
	entry, _ := file.Entry(a.Slot)
	switch {
	case entry.Binding != a.Binding:
		return fmt.Sprintf("%s reads back as %+v", a.Slot, entry.Binding)
	case string(again) != after:
		return "binding again changed the file"
	case strings.HasPrefix(before, text.BOM) != strings.HasPrefix(after, text.BOM):
		return "the BOM changed"
	case strings.Contains(before, "\r\n") && bareNewlines(before) == 0 && bareNewlines(after) > 0:
		return "a bare newline went into a CRLF file"
	case linesLost(before, after) > 1:
		return "more than one line changed"
	}
	return ""
}

func linesLost(before, after string) (lost int) {
	plain := func(s string) string {
		return strings.ReplaceAll(strings.TrimPrefix(s, text.BOM), "\r\n", "\n") + "\n"
	}
	for _, change := range udiff.Lines(plain(before), plain(after)) {
		lost += strings.Count(plain(before)[change.Start:change.End], "\n")
	}
	return lost
}
