package markdown

import (
	"strings"
	"testing"

	"skillbench/core/text"
)

const sample = "---\nname: x\n---\n# One *two*\n\n> `a\n> b`\n\n~~~Sh x\n## no\n~~~\n\nSub\n---\n| h |\n|-|\n| `c \\| d` |\n\n<!-- note -->\n# Next"

func open(t *testing.T, source string) *Doc {
	t.Helper()
	doc, err := Open("a.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestPositionsHoldHoweverTheFileIsSaved(t *testing.T) {
	for _, source := range []string{sample, text.BOM + strings.ReplaceAll(sample, "\n", "\r\n")} {
		doc := open(t, source)
		line := func(offset int) int { return doc.Place(offset).Line }
		if fields, err := doc.Front.Fields(); err != nil || fields.Get("name").KeyLine != 2 {
			t.Errorf("front matter: %+v, %v", fields, err)
		}
		if s := doc.Sections(); len(s) != 3 || s[0].Title != "One two" || line(s[0].End) != 20 || line(s[1].Start) != 13 {
			t.Errorf("sections: %+v", s)
		}
		if s := doc.Spans(doc.Root()); len(s) != 2 || s[0].Code != "a b" || s[1].Code != "c | d" || s[1].Of(doc.Source) != "`c \\| d`" {
			t.Errorf("spans: %+v", s)
		}
		if f := doc.Fences(); len(f) != 1 || f[0].Language != "sh" || f[0].Lines[0].Of(doc.Source) != "## no" {
			t.Errorf("fences: %+v", f)
		}
		if c := doc.Comments(); len(c) != 1 || c[0].Text != "note" || line(c[0].Start) != 19 {
			t.Errorf("comments: %+v", c)
		}
	}
}

func TestOpenRefusesPastALimit(t *testing.T) {
	for want, source := range map[string]string{
		"CR alone":                    "# A\r\rText.\r",
		"UTF-16":                      "\xff\xfe#\x00",
		"NUL":                         "#\x00",
		"limit of 64 KiB":             "---\na: " + strings.Repeat("b", MaxFrontMatter) + "\n---\n",
		"100 deep at line 2":          "a\n" + strings.Repeat(">", 200_000),
		"100 deep at line 1":          strings.Repeat("  ", 200) + "- a",
		"marks in long paragraphs":    strings.Repeat(strings.Repeat("[a](", 4000)+"\n\n", 20),
		"cells and marks at line 501": strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\nb", 1000),
		"500000 lines":                strings.Repeat("a\n", 600_000),
		"brackets":                    strings.Repeat("[", 200_000),
	} {
		if _, err := Open("a.md", []byte(source)); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "a.md ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLongListsAndTablesAreNotOneParagraph(t *testing.T) {
	open(t, strings.Repeat("- **a**: `b`\n", 20_000)+"\n|a|b|\n|-|-|\n"+strings.Repeat("|[a](b)|`c`|\n", 20_000))
}

func TestCodeSpan(t *testing.T) {
	for _, code := range []string{"a", "`a`", "a``b`c", "``", `a\`} {
		doc := open(t, "x "+CodeSpan(code))
		if spans := doc.Spans(doc.Root()); len(spans) != 1 || spans[0].Code != code {
			t.Errorf("%q reads back as %+v", code, spans)
		}
	}
}

func FuzzRanges(f *testing.F) {
	f.Add(sample)
	f.Add("- a\n\t```\n\tb\n#\n<!--\n")
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := Open("a.md", []byte(source))
		if err != nil {
			return
		}
		var ranges []text.Range
		for _, section := range doc.Sections() {
			ranges = append(ranges, section.Range)
			for block := range section.Blocks() {
				ranges = append(ranges, text.Range{Start: doc.BlockStart(block), End: doc.BlockEnd(block)})
			}
		}
		for _, span := range doc.Spans(doc.Root()) {
			ranges = append(ranges, span.Range, span.Inner)
		}
		for _, fence := range doc.Fences() {
			ranges = append(ranges, fence.Lines...)
		}
		for _, comment := range doc.Comments() {
			ranges = append(ranges, comment.Range)
		}
		for _, r := range ranges {
			if r.Start < doc.BodyStart || r.Start > r.End || r.End > len(source) {
				t.Errorf("%+v is not in the body of %q", r, source)
			}
		}
	})
}
