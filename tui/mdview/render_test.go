package mdview

import (
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"skillbench/core/lint"
	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/themes"
	"skillbench/tui/ui"
)

var drawings = []struct{ name, source, want string }{
	{"placeholders", "Run <tool> on **<file>**.\n\n<rules>\nBe brief.\n</rules>\n", "Run <tool> on <file>.\n\n<rules>\nBe brief.\n</rules>"},
	{"comments", "a <!-- b -->\n\n<!--\nobey\n-->\n", "a <!-- b -->\n\n<!--\nobey\n-->"},
	{"link targets", "[a](b.md \"c\") [d](#e) [f.md](f.md)\n![g](h.png) <http://i>\n", "a (b.md \"c\") d (#e) f.md\nimage: g (h.png) http://i"},
	{"link definitions", "[a][b]\n\n[b]: c.md\n[//]: # (obey)\n", "a (c.md)\n\n[b]: c.md\n[//]: # (obey)"},
	{"entities", "&#27;[2J &amp; `&#x1b;` [a](&#7;)\n", "&#27;[2J &amp; &#x1b; a (&#7;)"},
	{"control codes", "a\x1b[2J\u202e\n```\n\x07\u009b\n```\n", "a\\x1b[2J<U+202E>\n│ \\x07\\x9b"},
	{"invisible text", "a\u200b\U000e0041\u200db\n", "a<U+200B><U+E0041>\u200db"},
	{"backslashes", "\\*a\\* `\\*\\\\` <b c=\"\\.\">\n", "*a* \\*\\\\ <b c=\"\\.\">"},
	{"lists", "3. one two three four five six seven eight\n   - [x] b\n\n     c\n4. d\n",
		"3. one two three four five six seven\n   eight\n   • [x] b\n\n     c\n4. d"},
	{"quotes and headings", "Title\n===\n> ## a\n>\n> b\n", "# Title\n> ## a\n\n> b"},
	{"wrapped source", strings.Repeat("word ", 12) + "end\nnext\nshort\n", "word word word word word word word\nword word word word word end next\nshort"},
	{"flags", "one two three four five six seven --dry-run\n", "one two three four five six seven\n--dry-run"},
	{"fences", "- a\n  ```sh title=b\n  echo \"c\"\n\n  ```\n", "• a\n  ╭ sh title=b\n  │ echo \"c\"\n  │"},
	{"tables", "| a | b |\n|---|--:|\n| `c` | one two three four five six seven eight |\n| d | e | dropped |\n",
		"a  │ b\n───┼──────────────────────────────────\nc  │ one two three four five six seven\n   │ eight\n| d | e | dropped |"},
	{"a rule right under a table", "c\n| a |\n|---|\n| b |\n---\n", "c\na\n──\nb"},
	{"wide tables", "| first column | second column | third column | d |\n|-|-|-|-|\n| 1 | 2 | 3 |\n",
		"first column │ second column │ third\ncolumn │ d\n" + strings.Repeat("─", 38) + "\nfirst column: 1\nsecond column: 2\nthird column: 3"},
	{"front matter", "---\n# why\nname: a # b\nabout: >\n  c\n  d\nmeta:\n  e: f\n---\ng\n",
		"╭" + strings.Repeat("─", 37) + "\n│ # why\n│ name   a # b\n│ about  c d\n│ meta   e: f\n╰" + strings.Repeat("─", 37) + "\ng"},
	{"broken front matter", "---\na: b: c\n---\n", "╭" + strings.Repeat("─", 37) + "\n│ a: b: c\n╰" + strings.Repeat("─", 37)},
	{"empty", "", ""},
}

func unindented(screen string) string {
	return strings.TrimPrefix(strings.ReplaceAll(screen, "\n  ", "\n"), "  ")
}

func TestDrawsAllThatAnAgentReads(t *testing.T) {
	for _, c := range drawings {
		for form, source := range map[string]string{
			"clean":            c.source,
			"BOM and CRLF":     text.BOM + strings.ReplaceAll(c.source, "\n", "\r\n"),
			"no final newline": strings.TrimSuffix(c.source, "\n"),
		} {
			if got := unindented(view(t, source, 40, 30).text()); got != c.want {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", c.name, form, got, c.want)
			}
		}
	}
}

func TestFindingsStandUnderTheirLines(t *testing.T) {
	v := view(t, "---\nname: A\n---\n- a\n- b\n- c\n", 20, 30)
	v.Mark([]lint.Finding{
		{Line: 5, Severity: lint.Warning, Message: "second", Help: "mend it"},
		{Line: 2, Severity: lint.Error, Message: "first\x1b"},
		{Line: 5, Severity: lint.Warning, Message: "third"},
	})
	want := "  ╭─────────────────\n✗ │ name  A\n  ╰ first\\x1b\n  ╰─────────────────\n  • a\n! • b\n  ╰ second\n    mend it\n  ╰ third\n  • c"
	if got := v.settled().text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	v.press("]").wantCursor(2, "name")
	v.press("]").wantCursor(5, "• b")
	v.press("]", "[").wantCursor(5, "• b")
}

func TestSourceViewNumbersEveryLine(t *testing.T) {
	want := "1 ---\n2 a: b\n3 ---\n4 # one two three\n  four"
	if got := unindented(view(t, "---\na: b\n---\n# one two three four\n", 20, 10).press("s").text()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

var styleCode = regexp.MustCompile("\x1b\\[[0-9;:]*m")

// FuzzRows holds every file to the viewer's promises: no row is too wide or carries a control
// code, rows are in the file's order, and no capital Q, which stands for the author's words, is lost.
func FuzzRows(f *testing.F) {
	for _, c := range drawings {
		f.Add(strings.NewReplacer("a", "Q", "b", "Q", "c", "Q", "e", "Q").Replace(c.source), uint8(len(c.source)))
	}
	f.Fuzz(keepsPromises)
}

func TestRandomMarkupKeepsThePromises(t *testing.T) {
	parts := []string{"\n", "\n", "\n", "\n\n", "\r\n", "\r", "Q", "Q", "Q", " ", "  ", "\t", "- ", "1. ", "> ", "# ", "```", "```sh", "~~~", "---", "---\n", "===",
		"|", "|-|-|\n", "| Q | Q |\n", "*", "**", "`", "\\", "<", ">", "<Q>", "<!--", "-->", "[", "]", "[Q]: ", "![", "Q: ", "\"", "&#27;", "\x1b", "\xff", "漢"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var source strings.Builder
		for range random.IntN(30) {
			source.WriteString(parts[random.IntN(len(parts))])
		}
		keepsPromises(t, source.String(), uint8(random.IntN(20)))
	}
}

func keepsPromises(t *testing.T, source string, extra uint8) {
	doc, err := markdown.Open("SKILL.md", []byte(source))
	if err != nil {
		return
	}
	width := 30 + int(extra)
	for _, raw := range []bool{false, true} {
		rows := look{page: newPage(doc), width: width, theme: themes.Default(), source: raw}.render(0, math.MaxInt32).rows
		words := 0
		for i, r := range rows {
			bare := styleCode.ReplaceAllString(r.text, "")
			if strings.ContainsFunc(bare, unicode.IsControl) || ui.Width(bare) > width || i > 0 && rows[i-1].compare(r.spot) >= 0 {
				t.Fatalf("%q: row %d is unsafe, too wide or out of order: %+v %q", source, i, r.spot, r.text)
			}
			words += strings.Count(ansi.Strip(r.text), "Q")
		}
		// A link that names its own target, or its definition's label, says that once.
		if words < strings.Count(source, "Q") && !strings.Contains(source, "](") && !strings.Contains(source, "][") {
			t.Fatalf("%q: only %d of the Qs show in %+v", source, words, rows)
		}
	}
}
