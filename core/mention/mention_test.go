package mention_test

import (
	"slices"
	"strings"
	"testing"

	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/text"
)

// find takes ´ for a backtick, which a raw string cannot hold.
func find(t *testing.T, source string) ([]mention.Mention, *markdown.Doc) {
	t.Helper()
	doc, err := markdown.Open("AGENTS.md", []byte(strings.ReplaceAll(source, "´", "`")))
	if err != nil {
		t.Skip(err)
	}
	return mention.Find(doc), doc
}

var commandCases = map[string]struct {
	source string
	want   []string
}{
	"span":             {"Run ´make test´, then ´$ make lint # quick´.", []string{"make test", "make lint"}},
	"span over lines":  {"> Run ´make\n> test´", []string{"make test"}},
	"cells":            {"| Name | Command |\n|---|---|\n| A | ´a \\| b´ |\n| B | make b |", []string{"a | b", "make b"}},
	"comments":         {"~~~sh\n# all\nmake a # quick\necho '# no'\n~~~", []string{"make a", "echo '# no'"}},
	"output":           {"~~~console\n$ npm test\n> app@1 test\nok\n(venv) $ pytest\n~~~", []string{"npm test", "pytest"}},
	"continuations":    {"~~~\ncd web &&  # first\n  npm run \\\n  build\nls\n~~~", []string{"cd web && npm run build", "ls"}},
	"here-document":    {"~~~bash\ncat <<'END'\nmake gone\nEND\nmake a\n~~~", []string{"cat <<'END'", "make a"}},
	"open quote":       {"~~~bash\ngit commit -m \"a\nmake it\"\nmake a\n~~~", []string{`git commit -m "a make it"`, "make a"}},
	"apostrophe":       {"~~~\nit's prose\nmake a\n~~~", []string{"it's prose", "make a"}},
	"another language": {"~~~go\nmake(x)\n~~~", nil},
	"indented in list": {"1. Build:\n\n   ~~~\n   make a\n   ~~~\n\nor\n\n    make b\n", []string{"make a", "make b"}},
}

func TestCommands(t *testing.T) {
	for name, c := range commandCases {
		for _, source := range []string{c.source, text.BOM + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			t.Run(name, func(t *testing.T) {
				found, doc := find(t, source)
				var got []string
				for _, m := range found {
					got = append(got, m.Text)
					checkOffsets(t, m, doc)
				}
				if !slices.Equal(got, c.want) {
					t.Errorf("got %q, want %q", got, c.want)
				}
			})
		}
	}
}

func checkOffsets(t *testing.T, m mention.Mention, doc *markdown.Doc) {
	t.Helper()
	for i := range len(m.Text) {
		if m.Text[i] != ' ' && m.Range(text.Range{Start: i, End: i + 1}).Of(doc.Source) != m.Text[i:i+1] {
			t.Fatalf("byte %d of %q maps to offset %d", i, m.Text, m.Offset(i))
		}
	}
}

func TestSurroundings(t *testing.T) {
	found, _ := find(t, `# App
## Old
## Checks
It is slow. Never run ´make all´ here, e.g. in CI. Ask first.

Before a commit:
- **Lint**: ´make lint´

| Command | Purpose |
|---|---|
| ´make fmt´ | Formats |

Then:
~~~sh
# Unit tests
make test # quick
~~~
`)
	want := [][]string{
		{"AGENTS.md:4", "", "", "Never run", "here, e.g", "", ""},
		{"AGENTS.md:7", "Lint", "", "Lint:", "", "Before a commit:", ""},
		{"AGENTS.md:11", "Formats", "", "", "", "", "Command"},
		{"AGENTS.md:16", "Unit tests", "quick", "", "", "Then:", ""},
	}
	if len(found) != len(want) {
		t.Fatalf("got %d mentions, want %d", len(found), len(want))
	}
	for i, m := range found {
		got := []string{m.Place.String(), m.Label, m.Comment, m.Before, m.After, m.Intro, m.Column}
		if !slices.Equal(got, want[i]) || !slices.Equal(m.Headings, []string{"App", "Checks"}) || (m.Fence != nil) != (i == 3) {
			t.Errorf("%s: got %q under %q, want %q", m.Text, got, m.Headings, want[i])
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range commandCases {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		found, doc := find(t, source)
		for _, m := range found {
			checkOffsets(t, m, doc)
		}
	})
}
