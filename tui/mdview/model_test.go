package mdview

import (
	"fmt"
	"strings"
	"testing"

	"skillbench/core/lint"
	"skillbench/themes"
	"skillbench/tui/ui"
)

func lines(count int, format string) string {
	var out strings.Builder
	for n := range count {
		fmt.Fprintf(&out, format+"\n", n+1)
	}
	return out.String()
}

// hugeBlocks are files of one block each, in which "item N" is near line N.
func hugeBlocks() map[string]string {
	return map[string]string{
		"list":      lines(10_000, "- item %d"),
		"quote":     lines(10_000, "> item %d"),
		"paragraph": lines(10_000, "item %d"),
		"fence":     "```sh\n" + lines(10_000, "echo item %d"),
		"html":      "<!--\n" + lines(10_000, "item %d"),
		"table":     "| a | b |\n|-|-|\n" + lines(10_000, "| item %d | b |"),
		"line":      strings.ReplaceAll(lines(10_000, "item %d"), "\n", " "),
	}
}

func TestHugeBlocksAreDrawnInPart(t *testing.T) {
	for name, source := range hugeBlocks() {
		v := view(t, source, 80, 24)
		for _, step := range []struct{ key, want string }{{"g", "item 1"}, {"G", "10000"}, {"s", "10000"}} {
			if screen := v.press(step.key).text(); !strings.Contains(screen, step.want) || len(v.window.rows) > 500 {
				t.Errorf("%s after %s: %d rows drawn, showing\n%s", name, step.key, len(v.window.rows), screen)
			}
		}
	}
}

func TestFirstScreenOfALongFileParsesOnlyItsHead(t *testing.T) {
	v := &viewer{t: t, frame: ui.Frame{Theme: themes.Default()}}
	v.Show(open(t, lines(10_000, "- item %d")))
	v.look.page.whole = func() []piece {
		t.Error("the whole file was parsed")
		return nil
	}
	v.resize(80, 24).wantCursor(1, "item 1")
}

func TestEveryLineCanBeReached(t *testing.T) {
	v := view(t, lines(300, "- item %d"), 40, 10)
	for n := 1; n < 300; n++ {
		v.wantCursor(n, fmt.Sprint("item ", n))
		v.press("j")
	}
	for n := 300; n > 0; n-- {
		v.wantCursor(n, fmt.Sprint("item ", n))
		v.press("k")
	}
}

func TestKeysAheadOfTheDrawingAreKept(t *testing.T) {
	v := view(t, lines(1000, "- item %d"), 40, 10)
	for range 50 {
		v.Scroll(10)
		v.Sync()
	}
	v.drawing = nil
	v.settled().wantCursor(501, "item 501")
}

func TestRowsOfAReflowedParagraphKnowTheirLines(t *testing.T) {
	v := view(t, lines(20, "line%02d "+strings.Repeat("word ", 12)+"end"), 30, 10)
	for range 40 {
		if row := v.press("j").cursorRow(); strings.HasPrefix(row, "line") {
			v.wantCursor(v.Place().Line, fmt.Sprintf("line%02d", v.Place().Line))
		}
	}
	if line := v.Place().Line; line < 14 || line > 17 {
		t.Errorf("40 rows down is line %d", line)
	}
}

func TestPositionSurvives(t *testing.T) {
	source := lines(2000, "- item %d has some words that wrap when narrow")
	v := view(t, source, 80, 24)
	v.GoTo(1500)
	before := v.settled().text()
	v.resize(25, 6).wantCursor(1500, "item 1500")
	v.resize(0, 0).resize(80, 24).wantCursor(1500, "item 1500")
	v.frame.Theme = themes.Mono()
	v.resize(80, 24).press("s").wantCursor(1500, "1500 - item 1500")
	v.press("s").wantCursor(1500, "item 1500")

	v.GoTo(1500)
	v.Show(open(t, "# New\n\n"+source))
	v.settled().wantCursor(1502, "item 1500")
	if v.text() != before {
		t.Errorf("the text moved:\n%s", v.text())
	}
	v.Show(open(t, "# Newer\n\n"+source+"- more\n"))
	v.settled().wantCursor(1502, "item 1500")
	v.Show(open(t, "short\n"))
	v.settled().wantCursor(1, "short")
}

func TestStaleJobsAreDropped(t *testing.T) {
	v := view(t, "old\n", 40, 10)
	v.Show(open(t, "older\n"))
	stale := v.Sync()
	v.Show(open(t, "new\n"))
	v.settled().Update(stale())
	v.wantCursor(1, "new")
}

func TestSearch(t *testing.T) {
	v := view(t, lines(3000, "- item %d")+"\n<!-- Écho -->\n\n`écho`\n", 40, 10)
	v.press("/", "éCH").wantCursor(3002, "Écho")
	if screen := strings.Join(v.View(v.frame), "\n"); !strings.Contains(screen, v.frame.Theme.Match.Render("Éch")) || !strings.Contains(screen, "match 1 of 2") {
		t.Errorf("no match is lit in %q", screen)
	}
	v.press("enter", "n").wantCursor(3004, "écho")
	v.press("n").wantCursor(3002, "Écho")
	v.press("N").wantCursor(3004, "écho")
	v.press("g", "/", "item 2", "x").wantCursor(1, "item 1")
}

func TestSearchLandsWithinTheCard(t *testing.T) {
	v := view(t, "---\nabout: "+strings.Repeat("word ", 100)+"needle "+strings.Repeat("word ", 100)+"\nmeta:\n  a: b\n  c: d\n  e: f\n---\n", 40, 10)
	v.Mark([]lint.Finding{{Line: 2, Message: "too long"}, {Line: 5, Message: "odd"}})
	if screen := v.press("/", "needle").text(); !strings.Contains(screen, "needle") || strings.Contains(screen, "too long") {
		t.Error(screen)
	}
	v.press("enter", "/", ": d").wantCursor(5, "c: d")
}

func TestMouse(t *testing.T) {
	v := view(t, lines(100, "- item %d"), 40, 10)
	v.Update(ui.Wheel{Lines: 3})
	v.settled().Update(ui.Click{Y: 2})
	v.settled().wantCursor(6, "item 6")
}

func BenchmarkFirstPage(b *testing.B) {
	files := hugeBlocks()
	files["mixed"] = lines(1000, "## Step %d\n\nRun `make` and read [the guide](guide.md), **then** go on.\n\n- a\n- b\n\n```sh\nmake test\n```")
	for name, source := range files {
		b.Run(name, func(b *testing.B) {
			frame := ui.Frame{Width: 100, Height: 40, Theme: themes.Default()}
			for b.Loop() {
				var m Model
				m.Resize(frame)
				m.Show(open(b, source))
				m.Update(m.Sync()())
				m.View(frame)
			}
		})
	}
}
