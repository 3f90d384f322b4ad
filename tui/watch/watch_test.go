package watch

import (
	"path/filepath"
	"slices"
	"testing"

	"skillbench/core/repo/repotest"
)

func TestWatchesAreBoundedAndReachWhatIsAskedFor(t *testing.T) {
	r := repotest.New(t, `
-- .gitignore --
a/
-- a/ignored --
-- b/file --
-- b/deep/file --
-- c/file --
-- d/file --
-- e/file --
-- f/file --
`)
	w, err := New(r)
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	w.limit = 2
	w.Cover(r)
	for _, file := range []string{"c/file", "d/file", "b/deep/file"} {
		w.Add([]string{file})
	}
	var watched []string
	for _, dir := range w.events.WatchList() {
		name, _ := filepath.Rel(r.Root(), dir)
		watched = append(watched, filepath.ToSlash(name))
	}
	if slices.Sort(watched); !slices.Equal(watched, []string{".", "b", "b/deep", "d"}) {
		t.Fatalf("watching %q", watched)
	}

	repotest.Write(t, r, "b/deep/file", "changed")
	if !w.Wait() {
		t.Error("the change was not reported")
	}
}
