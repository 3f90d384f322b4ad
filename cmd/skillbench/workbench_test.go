//go:build unix

package main

import (
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

const (
	enterKey = "\r"
	// escapeKey is in the kitty protocol's form, which the next key cannot turn into an alt combination.
	escapeKey = "\x1b[27u"

	unboundProject = `
-- package.json --
{"scripts": {"check": "eslint . && vitest run", "test": "vitest run", "format": "prettier --write ."}}
-- package-lock.json --
{}
`
	boundProject = `
-- AGENTS.md --
## Commands

| Name | Command |
| --- | --- |
| Validation | ` + "`sh fail.sh`" + ` |
| Test | ` + "`sh hang.sh`" + ` |
| Format | ` + "`true`" + ` |
-- fail.sh --
printf '\033]0;stolen\007\033[31mone test failed\033[0m\n'
echo report > report.txt
exit 3
-- hang.sh --
touch begun
(trap '' TERM HUP; echo "still going"; exec sleep 600) 3> alive &
wait
`
	quotingSkill = "-- skills/ship/SKILL.md --\n---\nname: ship\ndescription: Use when: shipping\n---\nShip it.\n"
)

func fileHolds(t *testing.T, r *repo.Repo, name, text string) {
	t.Helper()
	if content := repotest.Read(t, r, name); !strings.Contains(content, text) {
		t.Errorf("no %q in %s:\n%s", text, name, content)
	}
}

func TestWorkbenchOnboardsInTwoKeys(t *testing.T) {
	for name, silent := range map[string]bool{"answering terminal": false, "silent terminal": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := repotest.New(t, unboundProject)
			term := openTerminal(t, r, terminalSetup{silent: silent})
			term.sees("Validation")
			term.send(enterKey + enterKey + "q")
			if code := term.ends(); code != 0 {
				t.Errorf("exit code %d", code)
			}
			term.sees("Wrote AGENTS.md: bind Validation, Test, Format")
			fileHolds(t, r, "AGENTS.md", "`npm run format`")
		})
	}
}

func TestWorkbenchTriesACommand(t *testing.T) {
	t.Parallel()
	term := openTerminal(t, repotest.New(t, boundProject), terminalSetup{})
	term.sees("sh fail.sh")
	term.send("t")
	term.sees("one test failed", "Exit status 3 after", "added    report.txt")
	term.send("q")
	term.ends()
	term.sees("Trying sh fail.sh changed report.txt")
	if strings.Contains(term.raw.String(), "stolen") {
		t.Error("the command's escape sequence reached the terminal")
	}
}

func TestWorkbenchEndsATriedCommandsWholeTree(t *testing.T) {
	for name, end := range map[string]func(*terminal){
		"cancel":    func(term *terminal) { term.send("\x03"); term.sees("Cancelled after"); term.send("q") },
		"quit":      func(term *terminal) { term.send("q") },
		"terminate": func(term *terminal) { _ = term.cmd.Process.Signal(syscall.SIGTERM) },
		"hang up":   func(term *terminal) { _ = term.cmd.Process.Signal(syscall.SIGHUP) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := repotest.New(t, boundProject)
			alive := pipeHeldByChild(t, r.Abs("alive"))
			term := openTerminal(t, r, terminalSetup{})
			term.sees("sh hang.sh")
			term.send("jt")
			term.sees("still going", "Running…")
			end(term)
			term.ends()
			term.sees("Trying sh hang.sh changed begun")
			if _, err := alive.Read(make([]byte, 1)); err != io.EOF {
				t.Errorf("the grandchild still holds its pipe: %v", err)
			}
		})
	}
}

// pipeHeldByChild makes a named pipe, which reads as ended once no process has it open for writing.
func pipeHeldByChild(t *testing.T, name string) *os.File {
	t.Helper()
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pipe.Close() })
	_ = pipe.SetReadDeadline(time.Now().Add(giveUpAfter))
	return pipe
}

func TestWorkbenchFixesAndUndoes(t *testing.T) {
	t.Parallel()
	r := repotest.New(t, boundProject+quotingSkill)
	term := openTerminal(t, r, terminalSetup{})
	term.sees("Findings (1)")
	term.send("2" + enterKey)
	term.sees(`+description: "Use when: shipping"`, "enter write")
	term.send(enterKey)
	term.sees("Nothing to fix")
	fileHolds(t, r, "skills/ship/SKILL.md", `description: "Use when: shipping"`)
	term.send("u")
	term.sees("Findings (1)")
	fileHolds(t, r, "skills/ship/SKILL.md", "description: Use when: shipping")
	term.send("q")
	term.ends()
	if strings.Contains(term.text(), "Wrote") {
		t.Errorf("an undone write was reported:\n%s", term.text())
	}
}

func TestWorkbenchReturnsFromTheEditor(t *testing.T) {
	t.Parallel()
	r := repotest.New(t, boundProject+`-- my tools/vim --
#!/bin/sh
echo "editing at $1"
read -r command
sed "s/true/$command/" "$2" > edited && mv edited "$2"
`)
	term := openTerminal(t, r, terminalSetup{silent: true, env: []string{"EDITOR=false", "VISUAL='" + r.Abs("my tools/vim") + "'"}})
	term.sees("sh fail.sh")
	term.send("jje")
	term.sees("editing at +7")
	term.send("echo tidy\n")
	term.sees("> ✓ Format        echo tidy")
	term.until("the mouse come back", func() bool { return term.mode(ansi.ModeMouseButtonEvent) })
	term.send("\x1b[<0;20;2M")
	term.sees("[2 Findings")
}

func TestWorkbenchReloadsAndKeepsItsPlace(t *testing.T) {
	t.Parallel()
	r := repotest.New(t, boundProject)
	term := openTerminal(t, r, terminalSetup{args: []string{"--no-mouse", r.Root()}})
	term.sees("sh fail.sh")
	term.send("jj")
	repotest.Write(t, r, "AGENTS.md", strings.Replace(repotest.Read(t, r, "AGENTS.md"), "true", "echo saved", 1))
	term.sees("> ✓ Format        echo saved", "Findings (0)")
	repotest.Write(t, r, "skills/new/SKILL.md", "---\nname: new\n---\n")
	term.sees("Findings (1)")
	if term.mode(ansi.ModeMouseButtonEvent) {
		t.Error("--no-mouse left the mouse on")
	}
}

func TestWorkbenchNeverTakesAPasteAsKeys(t *testing.T) {
	t.Parallel()
	paste := func(text string) string { return ansi.BracketedPasteStart + text + ansi.BracketedPasteEnd }
	r := repotest.New(t, unboundProject)
	term := openTerminal(t, r, terminalSetup{})
	term.sees("npm run check")
	term.send(paste("\r\rq") + "c" + paste("echo quick\r"))
	term.sees("Command: echo quick")
	term.send(enterKey + enterKey)
	term.sees("Write AGENTS.md?")
	term.send(paste("\r") + escapeKey + escapeKey + "q")
	term.ends()
	if r.Fresh().Exists("AGENTS.md") {
		t.Error("a paste confirmed the write")
	}
}
