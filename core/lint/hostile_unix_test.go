//go:build unix

package lint

import (
	"os"
	"syscall"
	"testing"

	"skillbench/core/repo/repotest"
)

func TestFIFOIsRefusedByName(t *testing.T) {
	r := repotest.New(t, witness+"-- .claude/skills/ship/notes.txt --\n")
	if err := syscall.Mkfifo(r.Abs(shipPath), 0o600); err != nil {
		t.Fatal(err)
	}
	wantFindings(t, faultsIn(t, r), shipPath+":1 "+unreadable, witnessFault)
}

func TestForbiddenPathsAreRefusedByName(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read anything")
	}
	for _, name := range []string{shipPath, ".claude/skills"} {
		r := repotest.New(t, witness+"-- "+shipPath+" --\n"+shipHead)
		if err := os.Chmod(r.Abs(name), 0); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = os.Chmod(r.Abs(name), 0o700) })
		wantFindings(t, faultsIn(t, r), name+":1 "+unreadable, witnessFault)
	}
}
