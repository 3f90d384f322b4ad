package tui

import (
	"fmt"
	"os"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/text"
	"skillbench/tui/ui"
)

const fixABug = ".agents/skills/fix-a-bug/SKILL.md"

// library opens the repository of skills and macros, and presses keys.
func library(t *testing.T, width, height int, keys string) *driver {
	t.Helper()
	archive, err := os.ReadFile("testdata/library.txtar")
	if err != nil {
		t.Fatal(err)
	}
	d := drive(t, string(archive), width, height)
	d.press(keys)
	return d
}

// editorPlace presses e, and returns where the editor would open.
func (d *driver) editorPlace() (place text.Place) {
	d.filter = func(msg tea.Msg) tea.Msg {
		if edit, ok := msg.(ui.Edit); ok {
			place = edit.Place
			return ui.Status{}
		}
		return msg
	}
	d.press("e")
	return place
}

// copied presses keys, and returns what they put on the clipboard.
func (d *driver) copied(keys string) (clipboard string) {
	d.filter = func(msg tea.Msg) tea.Msg {
		if fmt.Sprintf("%T", msg) == fmt.Sprintf("%T", tea.SetClipboard("")()) {
			clipboard = fmt.Sprint(msg)
		}
		return msg
	}
	d.press(keys)
	return clipboard
}

func TestGoldenSkillsAndMacros(t *testing.T) {
	for name, keys := range map[string]string{
		"skill-list":   "3",
		"skill-search": "3 enter / c a r t enter",
		"skill-source": "3 enter s ]",
		"skill-slots":  "3 b",
		"macro-list":   "4 j",
		"macro-form":   "4 enter tab s p e e d",
	} {
		for _, size := range [][2]int{{80, 24}, {140, 40}} {
			name := fmt.Sprintf("%s-%dx%d", name, size[0], size[1])
			t.Run(name, func(t *testing.T) {
				wantFile(t, "testdata/screens/"+name+".txt", library(t, size[0], size[1], keys).screen())
			})
		}
	}
}

func TestEmptyPanesSayWhatToDo(t *testing.T) {
	for _, archive := range []string{"-- a.txt --\n", bound} {
		d := drive(t, archive, 80, 24)
		d.press("esc 3 enter esc")
		d.sees("No skills yet", "skillbench new skill NAME")
		d.press("4 enter y b")
		d.sees("No macros yet")
	}
}

func TestEnterBindsTheSlotThatALineNames(t *testing.T) {
	d := library(t, 80, 24, "3 enter / B u i l d enter")
	d.sees("? Build (unbound)")
	d.press("enter enter enter")
	d.fileHas("AGENTS.md", "Build: `npm run build`")
	d.sees("✓ Test  ✓ Build", "line 12 of 22")
}

func TestEditorOpensAtThePreviewsLine(t *testing.T) {
	d := library(t, 140, 40, "3")
	d.clickOn("Never edit")
	if got, want := d.editorPlace(), (text.Place{File: fixABug, Line: 14}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	d.clickOn("release  ")
	d.sees("Tag the commit.")
	d.press("a")
	d.sees("# Shop", "• Test: npm test")
}

func TestSkillFilterPrefersNames(t *testing.T) {
	d := library(t, 80, 24, "3 / r e l e a s e")
	d.sees("> release", "fix-a-bug", "Tag the commit.")
	d.write("zzz")
	d.sees("Nothing matches")
	d.misses("Tag the commit.")
}

func TestPreviewKeepsItsPlace(t *testing.T) {
	d := library(t, 80, 24, "3 j")
	const name = ".claude/skills/release/SKILL.md"
	long := d.file(name) + "\n" + strings.Repeat("- step\n", 500) + "- landmark\n" + strings.Repeat("- step\n", 500)
	d.save(name, long)
	d.press("enter / l a n d m a r k enter esc")
	d.send(tea.MouseWheelMsg{X: 10, Y: 10, Button: tea.MouseWheelUp})
	d.sees("• landmark", "line 504 of")
	d.save(name, strings.Replace(long, "Tag the commit.\n", "Tag\nthe\ncommit.\n", 1))
	d.save(".agents/skills/added/SKILL.md", "---\nname: added\ndescription: New.\n---\n")
	d.press("T")
	d.send(tea.WindowSizeMsg{Width: 140, Height: 40})
	d.sees("• landmark", "line 506 of", "> release", "Skills (3)")
}

func TestUnreadableSkillNamesTheCause(t *testing.T) {
	d := library(t, 80, 24, "3 enter")
	d.save(fixABug, "\xff\xfe-\x00")
	d.sees("UTF-16", "> fix-a-bug")
	if got := d.editorPlace(); got.File != fixABug {
		t.Errorf("the editor opens %v", got)
	}
}

func TestTurnRendersAsYouType(t *testing.T) {
	d := library(t, 80, 24, "4")
	d.sees("Review #<pr> for correctness, then run `npm test`.", "Draft: fill in pr")
	if got := d.copied("y"); got != "" {
		t.Errorf("copied the draft %q", got)
	}
	d.write("4q")
	d.sees(`must be a number, not "4q"`)
	d.press("backspace 2 enter")
	d.send(tea.PasteMsg{Content: "{{ cmdTest }}\n"})
	d.save("notes.txt", "")
	const want = "Review #42 for {{ cmdTest }} , then run `npm test`."
	d.sees(want)
	if got := d.copied("ctrl+y"); got != want {
		t.Errorf("copied %q", got)
	}
	d.press("esc j k")
	d.sees(want)
}

func TestMacroLeadsToTheBindPrompt(t *testing.T) {
	d := library(t, 140, 40, "4")
	d.clickOn("tidy")
	d.sees("Run `<cmdLint>`.", "Draft: bind Lint")
	d.press("enter enter enter")
	d.fileHas("AGENTS.md", "Lint: `npm run lint`")
	if got := d.copied("y"); got != "Run `npm run lint`." {
		t.Errorf("copied %q", got)
	}
}

func TestBrokenMacroOpensAtItsFault(t *testing.T) {
	d := library(t, 80, 24, "4 G")
	d.sees("unfinished.md:5")
	if got := d.editorPlace(); got.Line != 5 {
		t.Errorf("the editor opens %v", got)
	}
	if got := d.copied("y"); got != "" {
		t.Errorf("copied %q", got)
	}
}
