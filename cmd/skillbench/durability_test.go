//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

// inRepo passes on PATH alone, so that no theme or colour setting of the user's changes the output.
func inRepo(r *repo.Repo, args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir, cmd.Env = r.Root(), []string{"PATH=" + os.Getenv("PATH")}
	return cmd
}

func holdsOnlyAgentsFile(t *testing.T, r *repo.Repo) {
	t.Helper()
	for _, entry := range r.Fresh().List(".") {
		if entry.Name != ".git" && entry.Name != "AGENTS.md" {
			t.Errorf("%s was left behind", entry.Name)
		}
	}
}

func TestConcurrentBindsLoseNothing(t *testing.T) {
	const writers = 30
	r := repotest.New(t, "-- .git/HEAD --\n")
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			if out, err := inRepo(r, "skillbench", "bind", fmt.Sprint("Job", i), fmt.Sprint("echo ", i)).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, out)
			}
		})
	}
	running.Wait()
	content := repotest.Read(t, r, "AGENTS.md")
	for i := range writers {
		if !strings.Contains(content, fmt.Sprintf("`{{cmdJob%d}}` | `echo %[1]d`", i)) {
			t.Errorf("binding %d was lost", i)
		}
	}
	holdsOnlyAgentsFile(t, r)
}

// longFile takes long enough to write that a kill can land in the middle.
func longFile(command string) string {
	return "## Commands\n- Test: `" + command + "`\n## Notes\n```\n" + strings.Repeat(strings.Repeat("words ", 200)+"\n", 1000) + "```\n"
}

func TestAKillLeavesAWholeFile(t *testing.T) {
	const moments = 25
	r := repotest.New(t, "-- .git/HEAD --\n")
	bind := func() *exec.Cmd {
		repotest.Write(t, r, "AGENTS.md", longFile("old"))
		return inRepo(r, "skillbench", "bind", "Test", "new")
	}
	whole, started := bind(), time.Now()
	if err := whole.Run(); err != nil {
		t.Fatal(err)
	}
	lifetime := time.Since(started)

	for moment := range time.Duration(moments) {
		cmd := bind()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		kill := time.AfterFunc(lifetime*moment/moments, func() { _ = cmd.Process.Signal(os.Kill) })
		_ = cmd.Wait()
		kill.Stop()
		if got := repotest.Read(t, r, "AGENTS.md"); got != longFile("old") && got != longFile("new") {
			t.Fatalf("a kill left %d bytes", len(got))
		}
		holdsOnlyAgentsFile(t, r)
	}
}

// A limit on file size fails a write part-way, as a full disk does, and needs no privileges.
func TestAFullDiskLeavesTheOldFile(t *testing.T) {
	r := repotest.New(t, "-- .git/HEAD --\n")
	repotest.Write(t, r, "AGENTS.md", longFile("old"))
	out, err := inRepo(r, "sh", "-c", "trap '' XFSZ; ulimit -f 8; skillbench bind Test new").CombinedOutput()
	if err == nil || !strings.Contains(string(out), "cannot write AGENTS.md: file too large") {
		t.Errorf("%v: %s", err, out)
	}
	if repotest.Read(t, r, "AGENTS.md") != longFile("old") || len(r.Fresh().List(".git")) != 1 {
		t.Error("the failed write left its mark")
	}
	holdsOnlyAgentsFile(t, r)
}
