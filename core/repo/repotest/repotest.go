// Package repotest lays out small repositories for tests.
package repotest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skillbench/core/repo"
)

// New writes a txtar archive into a temporary repository. A file that starts with "#!"
// is executable, and a file named "link -> target" is a symlink.
func New(t testing.TB, archive string) *repo.Repo {
	t.Helper()
	root := t.TempDir()
	must(t, os.Mkdir(filepath.Join(root, ".git"), 0o755))
	r, err := repo.Open(root)
	must(t, err)
	for _, file := range txtar.Parse([]byte(archive)).Files {
		if link, target, ok := strings.Cut(file.Name, " -> "); ok {
			must(t, os.MkdirAll(filepath.Dir(r.Abs(link)), 0o755))
			must(t, os.Symlink(target, r.Abs(link)))
		} else {
			Write(t, r, file.Name, string(file.Data))
		}
	}
	return r
}

// Write puts exact bytes in a file. A view that has listed the folder needs Fresh to see a new one.
func Write(t testing.TB, r *repo.Repo, name, content string) {
	t.Helper()
	mode := os.FileMode(0o644)
	if strings.HasPrefix(content, "#!") {
		mode = 0o755
	}
	must(t, os.MkdirAll(filepath.Dir(r.Abs(name)), 0o755))
	must(t, os.WriteFile(r.Abs(name), []byte(content), mode))
}

// Read returns what a file holds on disk now.
func Read(t testing.TB, r *repo.Repo, name string) string {
	t.Helper()
	content, err := os.ReadFile(r.Abs(name))
	must(t, err)
	return string(content)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
