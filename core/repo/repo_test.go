package repo_test

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

func TestFind(t *testing.T) {
	r := repotest.New(t, "-- a/b/file --\n-- worktree/.git --\n-- worktree/c/file --\n")
	for start, want := range map[string][2]string{".": {".", "."}, "a/b": {".", "a/b"}, "worktree/c": {"worktree", "c"}} {
		found, dir, err := repo.Find(r.Abs(start))
		if err != nil || found.Root() != r.Abs(want[0]) || dir != want[1] {
			t.Errorf("from %s: %v, %q, %v", start, found, dir, err)
		}
	}
	if _, _, err := repo.Find(r.Abs("a/b/file")); err == nil || !strings.Contains(err.Error(), "no such folder") {
		t.Errorf("from a file: %v", err)
	}
}

func TestReadRefusesByName(t *testing.T) {
	r := repotest.New(t, `
-- .gitignore --
.env
-- .env --
-- .git/config --
-- folder/file --
text
-- inside -> folder/file --
-- secret -> .env --
-- internal -> .git/config --
-- outside -> .. --
-- dangling -> nowhere --
-- loop -> loop --
-- huge --
`)
	if err := os.Truncate(r.Abs("huge"), 21<<20); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"secret": "which git ignores", "internal": "into .git", "outside/x": "leaves the repository", "../x": "outside the repository",
		"dangling": "symlink to nothing", "loop": "loops", "huge": "21.0 MiB, over the limit of 4 MiB", "folder": "not a regular file",
	} {
		_, err := r.Read(name)
		if refused, ok := errors.AsType[*repo.RefusedError](err); !ok || !strings.Contains(refused.Reason, want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if content, err := r.Read("inside"); string(content) != "text\n" {
		t.Errorf("through a symlink: %q, %v", content, err)
	}
	if _, err := r.Read("Folder/file"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("in another letter case: %v", err)
	}
}

func TestWalkIgnoresAsGitDoes(t *testing.T) {
	kept := []string{"a/build.md", "a/keep.log", "a/top", "cache/x/.keep", "docs/a/b.html", "out", "{a}x"}
	ignored := []string{"a/build/x", "a/deep/gen.go", "a/x.log", "cache/x/y", "docs/b.html", "local", "top", "trailing", "{a,b}"}
	r := repotest.New(t, "-- "+strings.Join(slices.Concat(kept, ignored), " --\n-- ")+" --\n")
	repotest.Write(t, r, ".gitignore", "\ufeff*.log\r\n# a comment\r\n/top\r\nbuild/\r\nout/\r\ndocs/*.html\r\ntrailing  \r\n{a,b}\r\ncache/**\r\n!cache/**/\r\n!.keep\r\n.gitignore")
	repotest.Write(t, r, "a/.gitignore", "!keep.log\n**/gen.go\n")
	repotest.Write(t, r, ".git/info/exclude", "local\n")
	r = r.Fresh()

	if got, errs := r.Walk(".", repo.Filter{Keep: func(string, repo.Entry) bool { return true }}); !slices.Equal(got, kept) || errs != nil {
		t.Errorf("walked %q, %v", got, errs)
	}
	for _, name := range slices.Concat(kept, ignored, []string{"build/not/there"}) {
		if got := r.Ignored(name, false); got == slices.Contains(kept, name) {
			t.Errorf("Ignored(%s) = %v", name, got)
		}
	}
}

func TestGlob(t *testing.T) {
	r := repotest.New(t, "-- p/a/x.json --\n-- p/a/b/x.json --\n-- p/node_modules/x.json --\n-- p/a/up -> .. --\n")
	for pattern, want := range map[string]string{"p/*": "p/a", "p/**/x.json": "p/a/b/x.json p/a/x.json", "p/{a,z}/x.json": "p/a/x.json", "q/*": ""} {
		if got := strings.Join(r.Glob(".", pattern), " "); got != want {
			t.Errorf("%s matches %q, want %q", pattern, got, want)
		}
	}
}

func TestSpelling(t *testing.T) {
	r := repotest.New(t, "-- Docs/caf\u00e9.md --\n")
	if got, _ := r.Spelling("docs/CAFE\u0301.md"); got != "Docs/caf\u00e9.md" {
		t.Errorf("got %q", got)
	}
}
