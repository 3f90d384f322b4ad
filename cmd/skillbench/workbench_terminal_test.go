//go:build unix

package main

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"skillbench/core/repo"
)

// giveUpAfter only turns a hang into a failure that shows the screen.
const giveUpAfter = time.Minute

// terminal runs the real program on a pseudo-terminal, and keeps the screen that it draws.
type terminal struct {
	testing.TB
	cmd *exec.Cmd
	pty *os.File
	// drawn has a value after any output, and is closed when the program has let go of the terminal.
	drawn chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	modes  map[ansi.Mode]bool
	raw    bytes.Buffer
}

type terminalSetup struct {
	// silent never answers a query, as under an agent's harness.
	silent bool
	// program is skillbench unless it is set.
	program string
	args    []string
	env     []string
}

func openTerminal(t testing.TB, r *repo.Repo, setup terminalSetup) *terminal {
	t.Helper()
	const width, height = 80, 24
	term := &terminal{TB: t, cmd: exec.Command(cmp.Or(setup.program, "skillbench"), setup.args...), drawn: make(chan struct{}, 1),
		screen: vt.NewEmulator(width, height), modes: map[ansi.Mode]bool{}}
	term.screen.SetCallbacks(vt.Callbacks{
		EnableMode:  func(mode ansi.Mode) { term.modes[mode] = true },
		DisableMode: func(mode ansi.Mode) { term.modes[mode] = false },
	})
	term.cmd.Dir = r.Root()
	term.cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TERM=xterm-256color"}, setup.env...)
	var err error
	if term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: width, Rows: height}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = term.pty.Close()
		_ = term.cmd.Process.Kill()
		_ = term.cmd.Wait()
	})
	go term.answer(setup.silent)
	go term.read()
	return term
}

// answer passes on the emulator's replies to queries, or drops them.
func (term *terminal) answer(silent bool) {
	if !silent {
		_, _ = io.Copy(term.pty, term.screen)
	}
	_, _ = io.Copy(io.Discard, term.screen)
}

func (term *terminal) read() {
	defer close(term.drawn)
	chunk := make([]byte, 32<<10)
	for {
		n, err := term.pty.Read(chunk)
		if err != nil {
			return
		}
		term.mu.Lock()
		term.raw.Write(chunk[:n])
		_, _ = term.screen.Write(chunk[:n])
		term.mu.Unlock()
		select {
		case term.drawn <- struct{}{}:
		default:
		}
	}
}

func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

func (term *terminal) mode(mode ansi.Mode) bool {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.modes[mode]
}

func (term *terminal) send(keys string) {
	term.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.Fatal(err)
	}
}

// until waits for output after which done holds. A nil done waits for the end of the output.
func (term *terminal) until(what string, done func() bool) {
	term.Helper()
	timeout := time.After(giveUpAfter)
	for done == nil || !done() {
		select {
		case _, open := <-term.drawn:
			if open {
				continue
			}
			if done == nil || done() {
				return
			}
		case <-timeout:
		}
		term.Fatalf("never saw %s:\n%s", what, term.text())
	}
}

func (term *terminal) sees(texts ...string) {
	term.Helper()
	for _, text := range texts {
		term.until(text, func() bool { return strings.Contains(term.text(), text) })
	}
}

// ends waits for the program to exit, checks that it left the terminal as it found it, and returns its exit code.
func (term *terminal) ends() int {
	term.Helper()
	term.until("the end", nil)
	_ = term.cmd.Wait()
	for _, mode := range []ansi.Mode{ansi.ModeAltScreenSaveCursor, ansi.ModeMouseButtonEvent, ansi.ModeBracketedPaste} {
		if term.mode(mode) {
			term.Errorf("mode %v was left on", mode)
		}
	}
	if term.screen.CursorHidden() {
		term.Error("the cursor was left hidden")
	}
	return term.cmd.ProcessState.ExitCode()
}
