//go:build unix

package main

import (
	"testing"

	"github.com/charmbracelet/x/ansi"

	"skillbench/core/repo/repotest"
)

func TestWorkbenchCopiesATurnThroughTheTerminal(t *testing.T) {
	r := repotest.New(t, boundProject+"-- .agents/commands/greet.md --\n---\ndescription: Greets.\n---\nHello {{ who }}, run {{ cmdFormat }}.\n")
	term := openTerminal(t, r, terminalSetup{silent: true})
	term.sees("Macros (1)")
	term.send("4" + enterKey + "q世界" + enterKey + "y")
	term.printed(ansi.SetSystemClipboard("Hello q世界, run true."))
}
