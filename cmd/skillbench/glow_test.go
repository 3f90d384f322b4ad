//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

const longSkill = "skills/long/SKILL.md"

// longSkillProject has a SKILL.md of 10,000 lines.
func longSkillProject() string {
	var archive strings.Builder
	fmt.Fprintf(&archive, "%s-- %s --\n---\nname: long\ndescription: A long skill.\n---\n", boundProject, longSkill)
	for step := range 714 {
		fmt.Fprintf(&archive, "## Step %d\n\nLandmark: read the **whole** report, run `make check`, and\nsee [the guide](#step-1) for the rest.\n\n"+
			"- Keep the change small.\n- Say *why* it is needed.\n\n```sh\nmake test ARGS=\"-run Step\"\n```\n\n> Ask if unsure.\n\n", step+1)
	}
	return archive.String()
}

// race is the work that one program is timed on: from its start until it prints a word.
type race struct {
	setup terminalSetup
	// keys are sent at the first frame, which has the word first.
	first, keys, word string
	// fromKeys starts the clock at the keys instead.
	fromKeys bool
}

func (c race) run(b *testing.B, r *repo.Repo) time.Duration {
	started := time.Now()
	term := openTerminal(b, r, c.setup)
	if c.keys != "" {
		term.printed(c.first)
		if c.fromKeys {
			started = time.Now()
		}
		term.send(c.keys)
	}
	term.printed(c.word)
	elapsed := time.Since(started)
	_ = term.cmd.Process.Kill()
	term.until("the end", nil)
	return elapsed
}

// printed looks in the output and not on the screen, where a long page may have scrolled by.
func (term *terminal) printed(word string) {
	term.until(word, func() bool {
		term.mu.Lock()
		defer term.mu.Unlock()
		return bytes.Contains(term.raw.Bytes(), []byte(word))
	})
}

// BenchmarkAgainstGlow times the workbench on a pseudo-terminal, and reports the median. If GLOW is
// the path of glow, the two take turns and the ratio is reported too.
func BenchmarkAgainstGlow(b *testing.B) {
	ours, glow := buildProduct(b), os.Getenv("GLOW")
	r := repotest.New(b, longSkillProject())
	for _, work := range []struct {
		name         string
		ours, theirs race
	}{
		{"FirstFrame",
			race{setup: terminalSetup{program: ours}, word: "Validation"},
			race{setup: terminalSetup{program: glow}, word: "Glow"}},
		{"FirstPage",
			race{setup: terminalSetup{program: ours}, first: "Skills", keys: "3", word: "Landmark"},
			race{setup: terminalSetup{program: glow, args: []string{longSkill}}, word: "Landmark"}},
		{"FirstPageFromKey",
			race{setup: terminalSetup{program: ours}, first: "Skills", keys: "3", word: "Landmark", fromKeys: true},
			race{setup: terminalSetup{program: glow, args: []string{longSkill}}, word: "Landmark"}},
	} {
		b.Run(work.name, func(b *testing.B) {
			var theirs func() time.Duration
			if glow != "" {
				theirs = func() time.Duration { return work.theirs.run(b, r) }
			}
			sideBySide(b, func() time.Duration { return work.ours.run(b, r) }, theirs)
		})
	}
}
