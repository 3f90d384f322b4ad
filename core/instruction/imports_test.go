package instruction

import (
	"slices"
	"strings"
	"testing"

	"skillbench/core/edit"
	"skillbench/core/markdown"
)

// The forms that load are those that Claude Code was seen to load.
const forms = "See @plain.md now, @stop.md. **@bold.md** [@link.md](link.md) @part.md#top @snake_case.md @a\\ b.md\n\n" +
	"| a |\n|---|\n| @cell.md |\n\n# @heading.md\n\n> @quote.md\n\n" +
	"Not (@bracket.md), a@mail.md or `@span.md`.\n\n<rules>\n@html.md\n</rules>\n\n~~~\n@fence.md\n~~~\n"

func TestImports(t *testing.T) {
	for _, source := range []string{forms, "\ufeff" + strings.ReplaceAll(forms, "\n", "\r\n")} {
		doc, err := markdown.Open("CLAUDE.md", []byte(source))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, imported := range Imports(doc) {
			got = append(got, strings.TrimSuffix(imported.Path, ".md"))
		}
		if want := []string{"plain", "stop", "bold", "link", "part", "snake_case", "a b", "cell", "heading", "quote"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Whatever a file holds, the bridge must end up where a host reads it as an import.
func FuzzBridge(f *testing.F) {
	for _, seed := range []string{forms, "", "# Title\n~~~", "<!--", "Title\n===\n- a", "[a]: b\n# Title", "---\na: b\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc, err := markdown.Open("CLAUDE.md", []byte(source))
		if err != nil {
			return
		}
		bridged := edit.Splice(doc.Source, insertAtTop(doc, "@AGENTS.md"))
		if doc, err = markdown.Open("CLAUDE.md", bridged); err == nil && !slices.ContainsFunc(Imports(doc), func(i Import) bool { return i.Path == "AGENTS.md" }) {
			t.Errorf("no import in %q", bridged)
		}
	})
}
