package tui

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/core/repo/repotest"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// awkward has wide and joined characters, and control codes that would retitle, clear, recolour or reorder a terminal.
const awkward = "漢字 👩‍👩‍👧 e\u0301 \x1b]0;title\a \x1b[2J \x1b[38;5;201m \u009b1m \u202e \x00\b\t&#27;[2J"

var (
	ownStyle   = regexp.MustCompile(`\x1b\[[0-9;:]*m`)
	randomKeys = strings.Fields(`enter enter enter enter esc esc esc tab space backspace up down down left right pgup pgdown home end
		1 2 3 4 j j k g G J K / ? a c i n N o p r s t u U v w x y R T M 漢 ctrl+d ctrl+u ctrl+n ctrl+s ctrl+t ctrl+w`)
)

func awkwardRepository(t *testing.T) string {
	name := "漢\x1b[2J字"
	return neglected(t) +
		"-- .claude/skills/" + name + "/SKILL.md --\n---\nname: " + name + "\ndescription: 漢字 👩‍👩‍👧\n---\n# " + awkward +
		"\n\n[" + awkward + "](gone.md) {{cmdTest}}\n\n```\n" + strings.Repeat(awkward, 20) + "\n```\n" +
		"-- .agents/commands/odd.md --\n" + awkward + " {{ input }}\n" +
		"-- " + name + "/AGENTS.md --\n## Commands\n\n- Test: `make " + awkward + "`\n" +
		"-- Makefile --\nbench:\n\tgo test -bench . # " + awkward + "\n"
}

func TestRandomInputNeverBreaksTheFrame(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			d := drive(t, awkwardRepository(t), 0, 0)
			repotest.Write(t, d.repo, "output.txt", strings.Repeat(awkward+"\r\n\xff", 30))
			// Whatever was typed at random is never run.
			d.filter = func(msg tea.Msg) tea.Msg {
				if open, ok := msg.(ui.Open); ok {
					if _, tries := open.Dialog.(*dialog.Try); tries {
						return ui.Open{Dialog: dialog.NewTry(d.root.snap, ".", "cat output.txt", nil)}
					}
				}
				return msg
			}
			for step := range 300 {
				msg := randomInput(random, d.root)
				d.send(msg)
				if fault := frameFault(d.root); fault != "" {
					t.Fatalf("step %d, %#v: %s in:\n%q", step, msg, fault, d.root.View().Content)
				}
			}
		})
	}
}

func randomInput(random *rand.Rand, r *root) tea.Msg {
	x, y := random.IntN(r.width+1), random.IntN(r.height+1)
	switch random.IntN(24) {
	case 0:
		return tea.WindowSizeMsg{Width: random.IntN(40), Height: random.IntN(14)}
	case 1, 2:
		return tea.WindowSizeMsg{Width: minWidth + random.IntN(140), Height: minHeight + random.IntN(36)}
	case 3:
		return tea.PasteMsg{Content: awkward}
	case 4:
		// The footer is left out, since a click there can open the editor.
		return tea.MouseClickMsg{X: x, Y: min(y, r.height-2), Button: tea.MouseLeft}
	case 5:
		return tea.MouseWheelMsg{X: x, Y: y, Button: []tea.MouseButton{tea.MouseWheelUp, tea.MouseWheelDown}[random.IntN(2)]}
	}
	return key(randomKeys[random.IntN(len(randomKeys))])
}

func frameFault(r *root) string {
	content := r.View().Content
	lines := strings.Split(ownStyle.ReplaceAllString(content, ""), "\n")
	switch {
	case r.busy != 0:
		return "input is held for good"
	case len(lines) > max(r.height, 1):
		return "too many lines"
	case !utf8.ValidString(content):
		return "broken UTF-8"
	case strings.Contains(content, "\x1b[38;5;201m"):
		return "a colour from a file"
	}
	for _, line := range lines {
		if ansi.StringWidth(line) > r.width {
			return "a line that is too wide"
		}
		if strings.ContainsFunc(line, func(c rune) bool { return unicode.In(c, unicode.Cc, unicode.Bidi_Control) }) {
			return "a control code"
		}
	}
	return ""
}
