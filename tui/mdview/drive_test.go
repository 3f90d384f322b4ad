package mdview

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/core/markdown"
	"skillbench/themes"
	"skillbench/tui/ui"
)

// viewer drives a Model as a pane does, and runs each job at once.
type viewer struct {
	Model
	t     testing.TB
	frame ui.Frame
}

func open(t testing.TB, source string) *markdown.Doc {
	t.Helper()
	doc, err := markdown.Open("SKILL.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func view(t testing.TB, source string, width, height int) *viewer {
	v := &viewer{t: t, frame: ui.Frame{Theme: themes.Default()}}
	v.Show(open(t, source))
	return v.resize(width, height)
}

func (v *viewer) resize(width, height int) *viewer {
	v.frame = v.frame.Sized(width, height)
	v.Resize(v.frame)
	return v.settled()
}

func (v *viewer) settled() *viewer {
	for job := v.Sync(); job != nil; job = v.Sync() {
		v.Update(job())
	}
	return v
}

func (v *viewer) press(keys ...string) *viewer {
	for _, key := range keys {
		keymap := ui.Keymap{Actions: append(v.Actions(), v.SideActions()...), Typing: v.Typing()}
		if action, ok := keymap.Find(key); !ok {
			v.Update(tea.PasteMsg{Content: key})
		} else if action.Disabled == "" {
			action.Run()
		}
		v.settled()
	}
	return v
}

// text is the screen without its foot, its styles and its trailing space.
func (v *viewer) text() string {
	lines := v.View(v.frame)
	lines = lines[:len(lines)-1]
	for i, line := range lines {
		lines[i] = strings.TrimRight(ansi.Strip(line), " ")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

func (v *viewer) cursorRow() string {
	return ansi.Strip(v.window.rows[v.window.index(v.cursor)].text)
}

func (v *viewer) wantCursor(line int, holds string) {
	v.t.Helper()
	if got := v.Place().Line; got != line || !strings.Contains(v.cursorRow(), holds) || !strings.Contains(v.text(), holds) {
		v.t.Errorf("the cursor is at line %d, on %q; want line %d and %q in\n%s", got, v.cursorRow(), line, holds, v.text())
	}
}
