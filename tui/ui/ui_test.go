package ui

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/core/edit"
	"skillbench/themes"
)

func frame(width, height int) Frame { return Frame{width, height, themes.Mono()} }

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	var plain []string
	for _, line := range got {
		plain = append(plain, strings.TrimRight(ansi.Strip(line), " "))
	}
	if !slices.Equal(plain, want) {
		t.Errorf("got %q, want %q", plain, want)
	}
}

func TestCellsAreCountedNotCharacters(t *testing.T) {
	for width := range 12 {
		if fitted, cut := Fit("a漢字b漢", width), CutLeft("a漢字b漢", width); Width(fitted) != width || Width(cut) > width {
			t.Errorf("in %d cells: %q and %q", width, fitted, cut)
		}
	}
	wantLines(t, []string{CutLeft("a/漢字/SKILL.md", 11)}, "…/SKILL.md")
}

func TestWrapKeepsAFlagWhole(t *testing.T) {
	wantLines(t, Wrap("credo --min-priority high\x1b", 16), "credo", "--min-priority", `high\x1b`)
}

func numbers(from, to int) (list []int) {
	for n := from; n < to; n++ {
		list = append(list, n)
	}
	return list
}

func TestAListDrawsOnlyItsWindowAndFollowsItsItem(t *testing.T) {
	drawn := 0
	list := List[int]{ID: strconv.Itoa, Text: strconv.Itoa, Group: func(n int) string { return strconv.Itoa(n/10) + "x" },
		Row: func(_ Frame, n int) string { drawn++; return strconv.Itoa(n) }}
	list.SetItems(numbers(10, 10_000))
	list.Select("5000")
	wantLines(t, list.View(frame(14, 4)), "  4999", "500x", "> 5000", "  4991 of 9990")
	if drawn != 2 {
		t.Errorf("drew %d rows to show 2", drawn)
	}

	list.SetItems(numbers(0, 10_000))
	wantLines(t, list.View(frame(14, 4)), "  4999", "500x", "> 5000", " 5001 of 10000")

	filter, _ := Keymap{Actions: list.Actions()}.Find("/")
	filter.Run()
	list.Update(tea.PasteMsg{Content: "9998"})
	wantLines(t, list.View(frame(14, 3)), "999x", "> 9998", "/9998   1 of 1")
}

func TestAFieldKeepsLettersFromActions(t *testing.T) {
	keymap := Keymap{Typing: true, Actions: []Action{{Keys: Keys("q", "ctrl+c")}, {Keys: Keys("x"), Off: true}}}
	for key, want := range map[string]bool{"q": false, "ctrl+c": true, "x": false} {
		if _, found := keymap.Find(key); found != want {
			t.Errorf("%s: found is %v", key, found)
		}
	}
}

func TestABriefDiffShowsWhereALongLineChanged(t *testing.T) {
	long := "Use when: " + strings.Repeat("é word ", 40) + "ends"
	diff := NewDiff(edit.Plan{Changes: []edit.Change{{Path: "a.md", Before: []byte("a\r\nkey: " + long + "\r\n"), After: []byte("a\r\nkey: '" + long + "'\r\n")}}})
	wantLines(t, diff.Brief("a.md").Lines(frame(60, 9)),
		"-key: Use when: é word é word…word é word é word ends",
		"+key: 'Use when: é word é word…word é word é word ends'")
	if whole := ansi.Strip(strings.Join(diff.Lines(frame(30, 9)), "\n")); !strings.Contains(strings.ReplaceAll(whole, "\n↪", ""), "+key: '"+long+"'") {
		t.Errorf("the whole diff lost text:\n%s", whole)
	}
}
