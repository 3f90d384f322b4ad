//go:build unix

package lint

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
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
		rerunAsNobody(t)
		return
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

// rerunAsNobody runs the test in a child without root, which can read anything. The test
// binary lies in a private folder, so the child gets a copy.
func rerunAsNobody(t *testing.T) {
	const nobody = 65534
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	self, err := os.Executable()
	must(err)
	binary, err := os.ReadFile(self)
	must(err)
	dir := t.TempDir()
	must(os.Chmod(filepath.Dir(dir), 0o755))
	must(os.Chmod(dir, 0o777))
	must(os.WriteFile(filepath.Join(dir, "test"), binary, 0o700))
	must(os.Chmod(filepath.Join(dir, "test"), 0o755))

	var output bytes.Buffer
	child := exec.CommandContext(t.Context(), filepath.Join(dir, "test"), "-test.v", "-test.run=^"+t.Name()+"$")
	child.Dir, child.Env, child.Stdout, child.Stderr = dir, []string{"TMPDIR=" + dir, "HOME=" + dir}, &output, &output
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if err := child.Start(); err != nil {
		t.Skipf("root cannot start a program as another user here: %v", err)
	}
	if err := child.Wait(); err != nil || !bytes.Contains(output.Bytes(), []byte("--- PASS")) {
		t.Fatalf("%v\n%s", err, &output)
	}
}
