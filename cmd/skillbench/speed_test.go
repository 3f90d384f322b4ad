//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

// buildProduct builds the binary that users get. The test binary starts more slowly.
func buildProduct(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "skillbench")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return program
}

// sideBySide lets two jobs take turns, and reports their median times and the ratio. theirs may be nil.
func sideBySide(b *testing.B, ours, theirs func() time.Duration) {
	var ourTimes, theirTimes []time.Duration
	for b.Loop() {
		ourTimes = append(ourTimes, ours())
		if theirs != nil {
			theirTimes = append(theirTimes, theirs())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMilliseconds(ourTimes), "ms")
	if theirs != nil {
		b.ReportMetric(medianMilliseconds(theirTimes), "other-ms")
		b.ReportMetric(medianMilliseconds(ourTimes)/medianMilliseconds(theirTimes), "ratio")
	}
}

func medianMilliseconds(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// timed runs a program in dir with a scratch home. Status 1 is a checker's way to report findings.
func timed(b *testing.B, dir string, args ...string) func() time.Duration {
	// Otherwise gh leaves a child behind to send telemetry, which takes a core from the next turn.
	env := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.TempDir(), "GH_TELEMETRY=false", "GH_NO_UPDATE_NOTIFIER=1"}
	return func() time.Duration {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir, cmd.Env = dir, env
		started := time.Now()
		if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 {
			b.Fatalf("%q: %v", args, err)
		}
		return time.Since(started)
	}
}

func gitRepo(b *testing.B, archive string) *repo.Repo {
	r := repotest.New(b, archive)
	if out, err := inRepo(r, "sh", "-c", "git init -q && git add -A").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return r
}

func manySkills(b *testing.B, count int) string {
	body := strings.Repeat("## Step\n\nRun `make test`, then read [the guide](https://example.com/guide) — twice.\n\n```sh\necho $HOME\n```\n\n", 80)
	var archive strings.Builder
	for i := range count {
		fmt.Fprintf(&archive, "-- skills/s%d/SKILL.md --\n---\nname: s%[1]d\ndescription: Does a thing. Use when asked.\n---\n%s", i, body)
	}
	return gitRepo(b, archive.String()).Root()
}

// BenchmarkAgainstGH checks the repository that SKILLS names, or else 1,000 made-up skills.
// If GH is the path of GitHub's CLI, its skill checker takes turns with ours.
func BenchmarkAgainstGH(b *testing.B) {
	dir := os.Getenv("SKILLS")
	if dir == "" {
		dir = manySkills(b, 1000)
	}
	var gh func() time.Duration
	if program := os.Getenv("GH"); program != "" {
		gh = timed(b, dir, program, "skill", "publish", "--dry-run")
	}
	sideBySide(b, timed(b, dir, buildProduct(b), "check"), gh)
}

// monorepo has 200 packages, each with an AGENTS.md and 500 files in 25 folders.
func monorepo(b *testing.B) string {
	const commands = "## Commands\n\n- Validation: `true`\n- Test: `pnpm test`\n- Format: `pnpm format`\n"
	var archive strings.Builder
	addPackage := func(dir string) {
		fmt.Fprintf(&archive, "-- %s/AGENTS.md --\n%s-- %[1]s/package.json --\n", dir, commands)
		fmt.Fprintf(&archive, `{"name": %q, "scripts": {"test": "vitest run", "format": "prettier -w ."}}`+"\n", filepath.Base(dir))
	}
	addPackage(".")
	archive.WriteString("-- .gitignore --\nnode_modules/\ndist/\n*.log\n-- pnpm-workspace.yaml --\npackages: [packages/*]\n-- task.md --\nRun {{cmdTest}}.\n")
	for p := range 200 {
		addPackage(fmt.Sprint("packages/p", p))
		for file := range 500 {
			fmt.Fprintf(&archive, "-- packages/p%d/src/m%d/f%d.ts --\n", p, file%25, file)
		}
	}
	return gitRepo(b, archive.String()).Root()
}

// BenchmarkMonorepo sets check against git's own walk, and the subcommands that need no walk against start-up.
func BenchmarkMonorepo(b *testing.B) {
	program, dir := buildProduct(b), monorepo(b)
	b.Run("check", func(b *testing.B) {
		sideBySide(b, timed(b, dir, program, "check"), timed(b, dir, "git", "ls-files", "-co", "--exclude-standard"))
	})
	startUp := timed(b, dir, program, "--version")
	for _, line := range []string{"run Validation", "render task.md", "list", "doctor"} {
		args := append([]string{program}, strings.Fields(line)...)
		b.Run(args[1], func(b *testing.B) { sideBySide(b, timed(b, dir, args...), startUp) })
	}
	b.Run("bind", func(b *testing.B) {
		// Each turn binds the other command, so that it has something to write.
		this, next := timed(b, dir, program, "bind", "Lint", "pnpm test"), timed(b, dir, program, "bind", "Lint", "pnpm format")
		sideBySide(b, func() time.Duration {
			this, next = next, this
			return this()
		}, startUp)
	})
}
