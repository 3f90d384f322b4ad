package edit

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/text"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// appending plans a line at the end of each file.
func appending(t *testing.T, r *repo.Repo, line string, names ...string) Plan {
	t.Helper()
	var patches []Patch
	for _, name := range names {
		source := []byte(repotest.Read(t, r, name))
		patches = append(patches, NewPatch(name, source, InsertLines(source, len(source), line)))
	}
	plan, err := Build(r, "append", patches...)
	must(t, err)
	return plan
}

func holds(t *testing.T, r *repo.Repo, name, want string) {
	t.Helper()
	if got := repotest.Read(t, r, name); got != want {
		t.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func isConflict(err error) bool {
	_, conflict := errors.AsType[*ConflictError](err)
	return conflict
}

func TestWriteKeepsModeAndSymlink(t *testing.T) {
	r := repotest.New(t, "-- docs/real.md --\na\n-- link.md -> docs/real.md --\n")
	must(t, os.Chmod(r.Abs("docs/real.md"), 0o640))
	must(t, Apply(r, appending(t, r, "b", "link.md", "docs/real.md")))

	holds(t, r, "docs/real.md", "a\nb\n")
	if entry, _ := r.Fresh().Lookup("link.md"); !entry.IsSymlink() {
		t.Error("the symlink was replaced")
	}
	if info, _ := os.Stat(r.Abs("docs/real.md")); info.Mode() != 0o640 {
		t.Errorf("the mode became %v", info.Mode())
	}
	files, _ := r.Fresh().Walk(".", repo.Filter{Keep: func(string, repo.Entry) bool { return true }})
	if !slices.Equal(files, []string{"docs/real.md", "link.md"}) {
		t.Errorf("the repository now holds %q", files)
	}
}

func TestApplyWritesAllOrNothing(t *testing.T) {
	tests := map[string]func(*testing.T, *repo.Repo){
		"has changed since":    func(t *testing.T, r *repo.Repo) { repotest.Write(t, r, "sub/b", "saved\n") },
		"sub/b is read-only":   func(t *testing.T, r *repo.Repo) { must(t, os.Chmod(r.Abs("sub/b"), 0o444)) },
		"folder of sub/b is r": func(t *testing.T, r *repo.Repo) { must(t, os.Chmod(r.Abs("sub"), 0o555)) },
	}
	for want, interfere := range tests {
		r := repotest.New(t, "-- a --\na\n-- sub/b --\nb\n")
		plan := appending(t, r, "more", "a", "sub/b")
		interfere(t, r)
		b := repotest.Read(t, r, "sub/b")
		if err := Apply(r, plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		holds(t, r, "a", "a\n")
		holds(t, r, "sub/b", b)
		must(t, os.Chmod(r.Abs("sub"), 0o755))
	}
}

func TestAFailedChangeTakesBackTheEarlierOnes(t *testing.T) {
	r := repotest.New(t, "-- a --\na\n")
	plan := appending(t, r, "more", "a")
	must(t, plan.Create(r, "new/file", nil))
	repotest.Write(t, r, "new", "now a file\n")
	if err := Apply(r, plan); err == nil || !strings.Contains(err.Error(), "cannot write new/file") {
		t.Errorf("got %v", err)
	}
	holds(t, r, "a", "a\n")
}

func TestCommitPlansAgainAfterASave(t *testing.T) {
	r := repotest.New(t, "-- a --\na\n")
	saved := false
	_, err := Commit(r, func(fresh *repo.Repo) (Plan, error) {
		plan := appending(t, fresh, "ours", "a")
		if !saved {
			saved = true
			repotest.Write(t, r, "a", "a\ntheirs\n")
		}
		return plan, nil
	})
	must(t, err)
	holds(t, r, "a", "a\ntheirs\nours\n")
}

func TestCreateStaysInside(t *testing.T) {
	r := repotest.New(t, "-- a --\n-- out -> "+t.TempDir()+" --\n-- dangling -> nowhere --\n")
	for name, want := range map[string]string{
		"a": "already exists", "a/b": "not a folder", "../b": "outside", "out/b": "leaves the repository", ".git/b": ".git", "dangling": "symlink to nothing",
	} {
		if err := new(Plan).Create(r, name, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestUndoAndRedo(t *testing.T) {
	r := repotest.New(t, "-- skill.md --\na\n")
	plan, err := Build(r, "fix",
		Patch{Path: "skill.md", Base: DigestOf([]byte("a\n")), Edits: []Edit{Insert(0, "b")}, MoveTo: "SKILL.md"},
		Patch{Path: "deep/er/new", Creates: true, Edits: []Edit{Insert(0, "new\n")}})
	must(t, err)
	must(t, Apply(r, plan))

	history, _, err := History{}.Record(plan).Undo(r)
	must(t, err)
	holds(t, r, "skill.md", "a\n")
	if now := r.Fresh(); now.Exists("deep") || now.Exists("SKILL.md") {
		t.Errorf("undo left %v", now.List("."))
	}

	history, _, err = history.Redo(r)
	must(t, err)
	holds(t, r, "SKILL.md", "ba\n")

	repotest.Write(t, r, "deep/er/new", "edited\n")
	if history, _, err = history.Undo(r); !isConflict(err) || len(history.Done) != 1 {
		t.Errorf("undo over an edit: %v", err)
	}
	holds(t, r, "deep/er/new", "edited\n")
}

func TestBuild(t *testing.T) {
	r := repotest.New(t, "-- a --\none two\n")
	source := []byte("one two\n")
	replace := func(start, end int, with string) Patch {
		return NewPatch("a", source, Replace(text.Range{Start: start, End: end}, with))
	}
	plan, err := Build(r, "", replace(0, 3, "1"), replace(2, 5, "overlaps"), replace(4, 7, "2"))
	must(t, err)
	if want := "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-one two\n+1 2\n"; plan.Diff() != want {
		t.Errorf("the diff is %q", plan.Diff())
	}
	if _, err := Build(r, "", NewPatch("a", []byte("older"), Insert(0, "x"))); !isConflict(err) {
		t.Errorf("an out-of-date patch: %v", err)
	}
}
