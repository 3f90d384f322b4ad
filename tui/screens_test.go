package tui

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"skillbench/tui/ui"
)

var update = flag.Bool("update", false, "rewrite the golden screens and the keys page")

// screens reach every pane and dialog from the neglected repository's first screen.
// Those with a heading are the sections of the keys page.
var screens = []struct{ name, keys, heading string }{
	{"onboarding", "j j", "Onboarding"},
	{"commands", "esc j", "Commands"},
	{"bind", "esc j enter", "The bind prompt"},
	{"bind-na", "esc G k k n", ""},
	{"review", "enter", "The diff"},
	{"try", "esc / s m o k e enter t", "Trying a command"},
	{"scopes", "esc s j", "Picking a scope or a fix"},
	{"findings", "esc 2", "Findings"},
	{"choose-fix", "esc 2 G enter", ""},
	{"ask", "esc 2 j j enter A", "Questions"},
	{"walk", "esc 2 w s", ""},
	{"skills", "esc 3", "Skills"},
	{"macros", "esc 4", "Macros"},
	{"help", "esc ?", ""},
}

var elapsed = regexp.MustCompile(`after \d+\.\d s`)

func TestGoldenScreens(t *testing.T) {
	for _, screen := range screens {
		for _, size := range [][2]int{{80, 24}, {140, 40}} {
			name := fmt.Sprintf("%s-%dx%d", screen.name, size[0], size[1])
			t.Run(name, func(t *testing.T) {
				d := drive(t, neglected(t), size[0], size[1])
				d.press(screen.keys)
				wantFile(t, "testdata/screens/"+name+".txt", elapsed.ReplaceAllString(d.screen(), "after 0.0 s"))
			})
		}
	}
}

func wantFile(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile(name); err != nil || string(want) != got {
		t.Errorf("%s is out of date (%v); if the change is meant, run: go test ./tui -update\ngot:\n%s\nwant:\n%s", name, err, got, want)
	}
}

// TestKeysPage keeps the tables of the manual's keys page equal to the actions themselves.
func TestKeysPage(t *testing.T) {
	const page, marker = "../docs/keys.md", "<!-- The rest is generated from the actions: go test ./tui -update -->\n"
	current, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, _ := strings.Cut(string(current), marker)

	list := ui.List[string]{Text: strings.ToLower}
	everywhere, movement := drive(t, neglected(t), 80, 24).root.actions(false), append(list.Actions(), new(ui.Pager).SideActions()...)
	tables := keyTable("Everywhere", everywhere, nil) + keyTable("Lists and long text", movement, nil)
	for _, screen := range screens {
		if screen.heading != "" {
			d := drive(t, neglected(t), 80, 24)
			d.press(screen.keys)
			tables += keyTable(screen.heading, d.root.top().Keymap().Actions, movement)
		}
	}
	wantFile(t, page, prose+marker+tables)
}

func keyTable(heading string, actions, listed []ui.Action) string {
	var table strings.Builder
	fmt.Fprintf(&table, "\n## %s\n\n| Keys | Action |\n| --- | --- |\n", heading)
	for _, action := range (section{actions: actions}).merged() {
		if !slices.ContainsFunc(listed, func(other ui.Action) bool { return other.Help == action.Help }) {
			fmt.Fprintf(&table, "| `%s` | %s |\n", strings.Join(action.Keys, "` `"), ui.Capital(action.Help))
			listed = append(slices.Clip(listed), action)
		}
	}
	return table.String()
}
