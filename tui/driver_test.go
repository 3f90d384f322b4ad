package tui

import (
	"os"
	"reflect"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
	"skillbench/themes"
)

// driver runs the workbench without a terminal. It runs each command to its end before the next,
// so the screen has settled whenever a method returns.
type driver struct {
	testing.TB
	root *root
	repo *repo.Repo
	// filter, if set, may replace a message on its way.
	filter func(tea.Msg) tea.Msg
}

func neglected(t testing.TB) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/neglected.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return string(archive)
}

func drive(t testing.TB, archive string, width, height int) *driver {
	t.Helper()
	return driveRepo(t, repotest.New(t, archive), width, height)
}

func driveRepo(t testing.TB, r *repo.Repo, width, height int) *driver {
	d := &driver{TB: t, repo: r, root: newRoot(snapshot.New(r.Fresh(), "."), Options{Theme: themes.Default(), Mouse: true})}
	d.send(tea.WindowSizeMsg{Width: width, Height: height})
	d.run(d.root.Init())
	return d
}

func (d *driver) send(msg tea.Msg) {
	if d.filter != nil {
		msg = d.filter(msg)
	}
	_, cmd := d.root.Update(msg)
	d.root.View()
	d.run(cmd)
}

func (d *driver) run(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	msg := cmd()
	// Both a batch and a sequence are lists of commands, but the sequence's type is private.
	if list, cmds := reflect.ValueOf(msg), reflect.TypeFor[[]tea.Cmd](); msg != nil && list.CanConvert(cmds) {
		for _, next := range list.Convert(cmds).Interface().([]tea.Cmd) {
			d.run(next)
		}
	} else if msg != nil {
		d.send(msg)
	}
}

var namedKeys = map[string]rune{
	"enter": tea.KeyEnter, "esc": tea.KeyEscape, "tab": tea.KeyTab, "space": tea.KeySpace, "backspace": tea.KeyBackspace,
	"up": tea.KeyUp, "down": tea.KeyDown, "left": tea.KeyLeft, "right": tea.KeyRight,
	"pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "home": tea.KeyHome, "end": tea.KeyEnd,
}

func key(name string) tea.KeyPressMsg {
	if rest, ok := strings.CutPrefix(name, "ctrl+"); ok {
		return tea.KeyPressMsg{Code: rune(rest[0]), Mod: tea.ModCtrl}
	}
	if name == "space" {
		return tea.KeyPressMsg{Code: tea.KeySpace, Text: " "}
	}
	if code, ok := namedKeys[name]; ok {
		return tea.KeyPressMsg{Code: code}
	}
	return tea.KeyPressMsg{Code: []rune(name)[0], Text: name}
}

// press sends keys that are named and separated by spaces.
func (d *driver) press(names string) {
	for name := range strings.FieldsSeq(names) {
		d.send(key(name))
	}
}

func (d *driver) write(text string) {
	for _, r := range text {
		d.send(key(string(r)))
	}
}

// clickOn presses the mouse on the first cell of a text.
func (d *driver) clickOn(text string) {
	d.Helper()
	for y, line := range strings.Split(d.screen(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			d.send(tea.MouseClickMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseLeft})
			return
		}
	}
	d.Fatalf("no %q to click in:\n%s", text, d.screen())
}

func (d *driver) screen() string {
	lines := strings.Split(ansi.Strip(d.root.View().Content), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

func (d *driver) sees(texts ...string) {
	d.Helper()
	for _, text := range texts {
		if !strings.Contains(d.screen(), text) {
			d.Fatalf("no %q in:\n%s", text, d.screen())
		}
	}
}

func (d *driver) misses(text string) {
	d.Helper()
	if strings.Contains(d.screen(), text) {
		d.Fatalf("unwanted %q in:\n%s", text, d.screen())
	}
}

func (d *driver) file(name string) string {
	d.Helper()
	return repotest.Read(d.TB, d.repo, name)
}

func (d *driver) fileHas(name string, texts ...string) {
	d.Helper()
	for _, text := range texts {
		if content := d.file(name); !strings.Contains(content, text) {
			d.Fatalf("no %q in %s:\n%s", text, name, content)
		}
	}
}

// save changes a file as an editor would, and reloads as the watcher would.
func (d *driver) save(name, content string) {
	d.Helper()
	repotest.Write(d.TB, d.repo, name, content)
	d.run(d.root.reload())
}
