package drift_test

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"skillbench/core/contract"
	"skillbench/core/drift"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// mark is «a dead name», or «a dead name→the first name to suggest».
var mark = regexp.MustCompile(`«([^»→]*)(?:→([^»]*))?»`)

// TestRepositories checks each archive in testdata. What its instruction files mark is dead, and nothing else is.
func TestRepositories(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			source, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			r := repotest.New(t, unmarked(string(source)))
			for _, file := range txtar.Parse(source).Files {
				if path.Ext(file.Name) == ".md" {
					wantMarked(t, r, file.Name, string(file.Data))
				}
			}
		})
	}
}

func unmarked(source string) string { return mark.ReplaceAllString(source, "$1") }

// wantMarked checks a file as it is, and as Windows saves it.
func wantMarked(t *testing.T, r *repo.Repo, file, want string) {
	t.Helper()
	compareMarks(t, r, file, want)
	compareMarks(t, r, file, text.BOM+strings.ReplaceAll(want, "\n", "\r\n"))
}

func compareMarks(t *testing.T, r *repo.Repo, file, want string) {
	t.Helper()
	got := unmarked(want)
	doc, err := markdown.Open(file, []byte(got))
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range slices.Backward(drift.Check(r, tasks.New(r), contract.Parse(doc), []string{file}).Findings) {
		name := found.Range.Of(doc.Source)
		if strings.Contains(strings.Split(want, "\n")[doc.Place(found.Range.Start).Line-1], "«"+name+"→") {
			name += "→" + append(found.Alternatives, "")[0]
		}
		got = got[:found.Range.Start] + "«" + name + "»" + got[found.Range.End:]
	}
	gotLines := strings.Split(got, "\n")
	for at, line := range strings.Split(want, "\n") {
		if gotLines[at] != line {
			t.Errorf("%s:%d: got %q, want %q", file, at+1, gotLines[at], line)
		}
	}
}
