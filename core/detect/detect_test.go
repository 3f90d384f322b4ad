package detect

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// A file in testdata holds small repositories. Each starts with "=== its name", then what is
// wanted of it, one line each, then its files as a txtar archive:
//
//	in: packages/a             the scope, if not the root
//	Test: high go test ./...   the first suggestion and its confidence
//	Test: caveat covers only   the start of the first suggestion's caveat
//	Lint: none                 nothing above low
//	Lint: n/a no linter        no suggestion, and the start of the reason
//	Lint: unknown              no suggestion and no reason
//	Install: never make install
type fixture struct {
	name, dir, archive string
	wants              []string
}

func fixtures(t testing.TB) []fixture {
	t.Helper()
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	var all []fixture
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range strings.Split("\n"+string(source), "\n=== ")[1:] {
			head, archive, _ := strings.Cut(section, "\n-- ")
			lines := strings.Split(head, "\n")
			dir, nested := strings.CutPrefix(lines[1], "in: ")
			f := fixture{name: strings.TrimSuffix(filepath.Base(file), ".txt") + "/" + lines[0], dir: ".", archive: "-- " + archive, wants: lines[1:]}
			if nested {
				f.dir, f.wants = dir, lines[2:]
			}
			all = append(all, f)
		}
	}
	return all
}

func suggest(r *repo.Repo, dir string) Offers { return Suggest(r, tasks.New(r), dir) }

// meets reports whether an offer is what a fixture's line wants.
func meets(offer Offer, want string) bool {
	verb, rest, _ := strings.Cut(want, " ")
	first := append(slices.Clone(offer.Suggestions), Suggestion{})[0]
	switch verb {
	case "none":
		return every(offer.Suggestions, func(s Suggestion) bool { return s.Confidence == Low })
	case "n/a":
		return len(offer.Suggestions) == 0 && offer.NotApplicable != "" && strings.HasPrefix(offer.NotApplicable, rest)
	case "unknown":
		return len(offer.Suggestions) == 0 && offer.NotApplicable == ""
	case "never":
		return every(offer.Suggestions, func(s Suggestion) bool { return s.Command != rest })
	case "caveat":
		return first.Confidence != High && strings.HasPrefix(first.Caveat, rest)
	}
	return string(first.Confidence) == verb && first.Command == rest
}

func describe(offer Offer) string {
	var lines []string
	for _, s := range offer.Suggestions {
		lines = append(lines, fmt.Sprintf("%s %s {%s}", s.Confidence, s.Command, s.Caveat))
	}
	return cmp.Or(strings.Join(lines, "; "), "n/a "+offer.NotApplicable)
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			r := repotest.New(t, f.archive)
			offers := suggest(r, f.dir)
			for _, line := range f.wants {
				slot, want, _ := strings.Cut(line, ": ")
				if !slices.Contains(contract.KnownSlots, contract.Slot(slot)) {
					t.Fatalf("no slot %q", slot)
				}
				if offer := offers[contract.Slot(slot)]; !meets(offer, want) {
					t.Errorf("want %s\ngot %s", line, describe(offer))
				}
			}
			checkPromises(t, r, f.dir, offers)
		})
	}
}

// checkPromises holds every suggestion to what is promised of all.
func checkPromises(t *testing.T, r *repo.Repo, dir string, offers Offers) {
	t.Helper()
	if again := suggest(r.Fresh(), dir); !reflect.DeepEqual(offers, again) {
		t.Error("a second run gave other offers")
	}
	index := tasks.New(r)
	for slot, offer := range offers {
		for i, s := range offer.Suggestions {
			if s.Confidence == High && (i > 0 || s.Caveat != "") {
				t.Errorf("%s: %q is high, but is partial or not first", slot, s.Command)
			}
			if index.Resolve(dir, s.Command).Verdict == tasks.No {
				t.Errorf("%s: %q would be stale at once", slot, s.Command)
			}
			if len(s.Evidence) == 0 || !every(s.Evidence, func(e Evidence) bool { return r.IsFile(e.File) && e.Line > 0 && e.Note != "" }) {
				t.Errorf("%s: %q has evidence %v", slot, s.Command, s.Evidence)
			}
		}
	}
}

func TestEvidenceNamesTheTaskAndWhoRunsIt(t *testing.T) {
	r := repotest.New(t, `
-- package.json --
{
  "scripts": {
    "test": "vitest run"
  }
}
-- CONTRIBUTING.md --
# Contributing

Run `+"`npm test`"+` first.
-- .github/workflows/ci.yml --
on: pull_request
jobs:
  test:
    steps:
      - run: |
          npm install
          npm run test
`)
	want := []Evidence{
		{text.Place{File: "package.json", Line: 3}, "vitest run"},
		{text.Place{File: "CONTRIBUTING.md", Line: 3}, "npm test"},
		{text.Place{File: ".github/workflows/ci.yml", Line: 7}, "npm run test"},
	}
	if got := suggest(r, ".")[contract.Test].Suggestions[0].Evidence; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			r := repotest.New(t, f.archive)
			clean := suggest(r, f.dir)
			files, _ := r.Walk(".", repo.Filter{Keep: func(string, repo.Entry) bool { return true }})
			// A script's first line must stay as it is for the system to run it.
			for _, file := range filter(files, func(file string) bool { return !r.IsExecutable(file) }) {
				repotest.Write(t, r, file, text.BOM+strings.ReplaceAll(strings.TrimRight(repotest.Read(t, r, file), "\n"), "\n", "\r\n"))
			}
			for slot, offer := range suggest(r.Fresh(), f.dir) {
				if got, want := describe(offer), describe(clean[slot]); got != want {
					t.Errorf("%s: got %s, want %s", slot, got, want)
				}
			}
		})
	}
}

func TestSurveySamplesALargeTree(t *testing.T) {
	var archive strings.Builder
	for i := range 3 * surveyBudget {
		fmt.Fprintf(&archive, "-- pkg/p%03d/a.go --\n", i)
	}
	s := takeSurvey(repotest.New(t, archive.String()), ".")
	if len(s.files) > surveyBudget || !s.sampled || int(s.total+0.5) != 3*surveyBudget {
		t.Errorf("saw %d files and estimated %.1f, of %d", len(s.files), s.total, 3*surveyBudget)
	}
}

func BenchmarkSuggest(b *testing.B) {
	var repos []*repo.Repo
	for _, f := range fixtures(b) {
		repos = append(repos, repotest.New(b, f.archive))
	}
	for i := 0; b.Loop(); i++ {
		suggest(repos[i%len(repos)].Fresh(), ".")
	}
}

func TestTheBestNamedOfManyTasksAreKept(t *testing.T) {
	var makefile strings.Builder
	for i := range 2 * maxTasks {
		fmt.Fprintf(&makefile, "test-p%d:\n\tgo test ./p%d\n", i, i)
	}
	offer := suggest(repotest.New(t, "-- Makefile --\n"+makefile.String()+"test:\n\tgo test ./...\n"), ".")[contract.Test]
	if !meets(offer, "high make test") {
		t.Errorf("got %s", describe(offer))
	}
}

func FuzzSuggest(f *testing.F) {
	f.Add("cd a && vitest", "black --check . || true")
	f.Add("", "go run")
	f.Add("npm run lint -- ''", "\"\" ${{ matrix.task }}")
	f.Fuzz(func(t *testing.T, script, statement string) {
		r := repotest.New(t, "-- go.mod --\n-- pyproject.toml --\n")
		quoted, _ := json.Marshal(script)
		repotest.Write(t, r, "package.json", fmt.Sprintf(`{"scripts": {"test": %s, "lint": %[1]s, "check": %[1]s, "other": %[1]s}}`, quoted))
		repotest.Write(t, r, "AGENTS.md", "- Test: `"+statement+"`\n- Validation: `"+statement+"`\n")
		quoted, _ = json.Marshal(statement)
		repotest.Write(t, r, ".github/workflows/ci.yml", fmt.Sprintf("on: pull_request\njobs: {a: {steps: [run: %s]}}", quoted))
		for slot, offer := range suggest(r.Fresh(), ".") {
			if !every(offer.Suggestions, func(s Suggestion) bool { return s.Command != "" && text.OneLine(s.Command) == s.Command }) {
				t.Errorf("%s: %s", slot, describe(offer))
			}
		}
	})
}
