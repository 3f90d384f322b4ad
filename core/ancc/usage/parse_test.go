package usage

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func pages(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/pages.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func outline(page *Page) string {
	lines := []string{page.Summary}
	for _, c := range page.Commands {
		lines = append(lines, strings.TrimSpace(strings.Join(append([]string{c.Name}, c.Aliases...), " ")+": "+c.Summary))
	}
	for _, f := range page.Flags {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s <%s>: %s", strings.Join(f.Names, " "), f.Value, f.Summary)))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestParseReadsEachStyle(t *testing.T) {
	for pair := range slices.Chunk(pages(t), 2) {
		plain := string(pair[0].Data)
		coloured := strings.NewReplacer("  ", "\u00a0\u00a0", "\n", "\x1b[0m\r\n", "Commands", "\x1b[1;4mCommands").Replace(plain)
		for _, output := range []string{plain, coloured} {
			if got := outline(Parse("tally", output)); got != string(pair[1].Data) {
				t.Errorf("%s: got\n%swant\n%s", pair[0].Name, got, pair[1].Data)
			}
		}
	}
}

func TestOffers(t *testing.T) {
	const gnu, goStyle = "Options:\n  -f, --format-all\n  --[no-]colour\n", "Usage of tally:\n  -format string\n"
	for _, test := range []struct {
		page, flag string
		want       bool
	}{
		{gnu, "-f", true}, {gnu, "--no-colour", true}, {gnu, "--format", false}, {gnu, "--f", false},
		{goStyle, "--format", true}, {goStyle, "-f", false},
	} {
		if got := Parse("tally", test.page).Offers(test.flag); got != test.want {
			t.Errorf("%q offers %s: got %v", test.page, test.flag, got)
		}
	}
}

// A command's name becomes an argument of the tool, so it must never be a flag or hold a space.
func FuzzParse(f *testing.F) {
	for _, file := range pages(f) {
		f.Add(string(file.Data))
	}
	f.Add("usage: t {--wipe,a} ...\n\npositional arguments:\n  {--wipe,a}\n")
	f.Fuzz(func(t *testing.T, output string) {
		page := Parse("tally", output)
		page.Offers("--format")
		for _, command := range page.Commands {
			if command.Name == "" || command.Name[0] == '-' || strings.ContainsAny(command.Name, " \n") {
				t.Errorf("%q is no command", command.Name)
			}
		}
	})
}
