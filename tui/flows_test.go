package tui

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

const (
	// bound has every required slot, so onboarding stays shut.
	bound = `
-- AGENTS.md --
## Commands

| Name | Command |
| --- | --- |
| Validation | ` + "`true`" + ` |
| Test | ` + "`true`" + ` |
| Format | ` + "`true`" + ` |
`
	release = ".claude/skills/release/SKILL.md"
	review  = ".claude/skills/review/SKILL.md"
)

func TestOnboardingAsksAboutEachOpenRequiredSlot(t *testing.T) {
	d := drive(t, "-- notes.txt --\n", 80, 24)
	d.sees("needs your answer")
	d.press("enter")
	d.sees("Bind Validation")
	d.write("sh quick.sh")
	d.press("enter")
	d.sees("Bind Test")
	d.press("ctrl+n ctrl+u")
	d.write("only notes")
	d.press("enter")
	d.sees("Bind Format")
	d.press("ctrl+s")
	d.sees("Write AGENTS.md?")
	d.press("enter")
	d.fileHas("AGENTS.md", "`sh quick.sh`", "n/a: only notes")
	d.sees("required 2/3")
}

func TestLeavingOnboardingWritesNothing(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	before := d.file("AGENTS.md")
	d.press("enter esc esc")
	d.sees("enter bind")
	if d.file("AGENTS.md") != before {
		t.Error("AGENTS.md changed")
	}
}

func TestOnboardingKeepsChoicesOverAReload(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	d.clickOn("Lint")
	d.press("s j c")
	d.write("make all")
	d.press("enter")
	d.save("notes.txt", "")
	d.press("enter enter")
	d.fileHas("AGENTS.md", "`make all`", "`pnpm format`")
	if strings.Contains(d.file("AGENTS.md"), "pnpm lint") {
		t.Error("the skipped row was written")
	}
}

func TestTheDiffFollowsASaveMadeMeanwhile(t *testing.T) {
	d := drive(t, bound, 80, 24)
	d.press("c ctrl+u")
	d.write("echo new")
	d.press("enter")
	d.save("AGENTS.md", "# Saved meanwhile\n\n"+d.file("AGENTS.md"))
	d.press("enter")
	d.fileHas("AGENTS.md", "# Saved meanwhile", "`echo new`")
}

func TestUndoRefusesAFileThatHasChanged(t *testing.T) {
	d := drive(t, bound, 80, 24)
	original := d.file("AGENTS.md")
	d.press("x enter")
	unbound := d.file("AGENTS.md")
	if d.press("u"); d.file("AGENTS.md") != original {
		t.Error("undo did not restore the file")
	}
	if d.press("U"); d.file("AGENTS.md") != unbound || unbound == original {
		t.Error("redo did not write again")
	}
	d.save("AGENTS.md", unbound+"\nMine.\n")
	d.press("u")
	d.sees("AGENTS.md has changed")
	d.fileHas("AGENTS.md", "Mine.")
}

func TestBindingInAPackageStartsItsOwnFile(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	root := d.file("AGENTS.md")
	d.press("esc s / a p i enter")
	d.sees("packages/api", "inherited")
	d.press("j c ctrl+u")
	d.write("pnpm test")
	d.press("enter enter")
	d.fileHas("packages/api/AGENTS.md", "`pnpm test`")
	if d.file("AGENTS.md") != root {
		t.Error("the root's file changed")
	}
}

func TestACustomSlotIsAddedAndAMisspeltOneRefused(t *testing.T) {
	d := drive(t, bound, 80, 24)
	d.press("a T s e t enter")
	d.sees("did you mean")
	d.press("ctrl+u D o c s enter t r u e enter enter G")
	d.sees("Custom", "Docs")
}

func TestAMultiLinePasteIsNotJoinedIntoACommand(t *testing.T) {
	d := drive(t, bound, 80, 24)
	d.press("enter ctrl+u")
	d.send(tea.PasteMsg{Content: "cd app\nmake"})
	d.sees("multi-line")
	d.misses("cd app")
}

func TestATriedCommandCanBeReadAndThenBound(t *testing.T) {
	const command = "seq -f line%g 100; touch a b c d e"
	d := drive(t, bound, 80, 24)
	d.press("c ctrl+u")
	d.write(command)
	d.press("ctrl+t")
	d.sees("line100", "Exit status 0", "It changed 5 files", "and 2 more")
	d.press("g")
	d.sees("line1 ", "line9 ")
	d.press("f")
	d.sees("added    e")
	d.press("enter enter")
	d.fileHas("AGENTS.md", command)
}

func TestAReloadKeepsTheSelectionAndTheScroll(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	d.press("esc j J")
	before := d.screen()
	d.sees("lines 4-")
	if d.save("notes.txt", ""); d.screen() != before {
		t.Errorf("before:\n%s\nafter:\n%s", before, d.screen())
	}
}

func TestKeysWaitForTheActionBeforeThem(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	_, first := d.root.Update(key("enter"))
	d.press("enter")
	d.run(first)
	d.fileHas("AGENTS.md", "`pnpm format`")
}

func TestADisabledKeySaysWhy(t *testing.T) {
	d := drive(t, bound, 80, 24)
	d.press("u")
	d.sees("There is nothing to undo.")
}

func TestTheWalkClosesEachKindOfGap(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	d.press("esc 2 w")
	d.sees("Gap 1 of")
	for range 10 {
		switch screen := d.screen(); {
		case strings.Contains(screen, "skill/description"):
			d.press("enter")
			d.write("Reviews a diff: use it before a merge")
			d.press("enter enter")
		case strings.Contains(screen, "contract/unbound"):
			d.press("enter enter enter")
		case strings.Contains(screen, "Gap "):
			d.press("enter enter")
		}
	}
	d.sees("Nothing to fix", "required 3/3")
	d.fileHas(review, "Reviews a diff: use it before a merge")
	d.fileHas("AGENTS.md", "`pnpm test:units`", "`pnpm format`")
}

func TestSafeFixesAndIgnoring(t *testing.T) {
	d := drive(t, neglected(t), 80, 24)
	d.press("esc 2 a enter")
	d.fileHas(release, `"Use when: a release is due"`)
	d.press("/ d e a d enter i")
	d.write("made by a plugin")
	d.press("enter enter esc")
	d.fileHas("AGENTS.md", "skillbench-ignore drift/dead-command: made by a plugin")
	d.misses("test:unit")
}

func TestABadConfigurationIsAFinding(t *testing.T) {
	d := drive(t, bound+"-- .skillbench.toml --\n\nignor = []\n", 80, 24)
	d.press("2")
	d.sees(".skillbench.toml:2", "ignor")
}

func TestTheMouseAndTheThemeSwitch(t *testing.T) {
	d := drive(t, neglected(t), 140, 40)
	d.clickOn("esc leave")
	d.clickOn("Build")
	d.sees("> · Build")
	d.send(tea.MouseWheelMsg{X: 3, Y: 5, Button: tea.MouseWheelUp})
	d.sees("> · Lint")
	d.press("enter")
	d.clickOn("2 Findings")
	d.sees("Bind Lint")
	d.press("esc /")
	d.clickOn("2 Findings")
	d.sees("[2 Findings")

	before := d.root.View()
	d.press("M T")
	if after := d.root.View(); before.MouseMode == tea.MouseModeNone || after.MouseMode != tea.MouseModeNone || after.BackgroundColor == before.BackgroundColor {
		t.Errorf("mouse mode %v then %v, background %v then %v", before.MouseMode, after.MouseMode, before.BackgroundColor, after.BackgroundColor)
	}
}

func TestEditorArgs(t *testing.T) {
	for setting, want := range map[string]string{
		"vim":                      "vim|+7|/r/a b.md",
		"code --wait":              "code|--wait|--goto|/r/a b.md:7",
		`"/opt/my editor/nano" -l`: "/opt/my editor/nano|-l|+7|/r/a b.md",
		"ed":                       "ed|/r/a b.md",
	} {
		if args, err := editorArgs(setting, "/r/a b.md", 7); err != nil || strings.Join(args, "|") != want {
			t.Errorf("%s: got %q, %v; want %s", setting, args, err, want)
		}
	}
}
