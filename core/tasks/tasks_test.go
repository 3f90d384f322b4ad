package tasks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// A fixture in testdata is a small repository, after lines that say what is right of it:
//
//	in DIR                      the folder for the lines that follow
//	tasks => COMMAND; ...       the folder's tasks that are not private
//	problems => PLACE; ...      its broken manifests
//	yes LINE, maybe LINE        the verdict
//	no LINE => WORD: MESSAGE    the verdict, and each dead word with its alternatives
//	runs LINE => STEP; ...      the programs that it ends up running
type fixture struct{ name, claims, files string }

func fixtures(t testing.TB) []fixture {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	var all []fixture
	for _, name := range names {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		claims, files, _ := strings.Cut(string(source), "\n-- ")
		all = append(all, fixture{filepath.Base(name), claims, "-- " + files})
	}
	return all
}

func TestFixtures(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) { f.check(t, tasks.New(repotest.New(t, f.files))) })
	}
}

func TestFixturesAsWindowsSavesThem(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.name, func(t *testing.T) {
			r := repotest.New(t, f.files)
			for _, name := range f.fileNames() {
				content := strings.ReplaceAll(strings.TrimSuffix(repotest.Read(t, r, name), "\n"), "\n", "\r\n")
				// A mark before "#!" would keep the script from starting.
				if !strings.HasPrefix(content, "#!") {
					content = text.BOM + content
				}
				repotest.Write(t, r, name, content)
			}
			f.check(t, tasks.New(r.Fresh()))
		})
	}
}

func (f fixture) fileNames() []string {
	var names []string
	for line := range strings.Lines(f.files) {
		if name, found := strings.CutPrefix(line, "-- "); found && !strings.Contains(name, "->") {
			names = append(names, strings.TrimSuffix(name, " --\n"))
		}
	}
	return names
}

func (f fixture) check(t *testing.T, index *tasks.Index) {
	dir := "."
	for number, claim := range strings.Split(f.claims, "\n") {
		question, _, _ := strings.Cut(claim, " =>")
		verb, line, _ := strings.Cut(question, " ")
		if verb == "in" {
			dir = line
		} else if got := answer(index, dir, verb, line); got != claim && verb != "" && verb != "#" {
			t.Errorf("testdata/%s:%d\n got: %s\nwant: %s", f.name, number+1, got, claim)
		}
	}
}

// answer writes the claim that would be right.
func answer(index *tasks.Index, dir, verb, line string) string {
	var parts []string
	switch verb {
	case "tasks":
		for _, task := range index.Tasks(dir) {
			if !task.Private {
				parts = append(parts, task.Command+mark("default", task.Default)+mark("needs argument", task.NeedsArgument))
			}
		}
	case "problems":
		for _, problem := range index.Problems(dir) {
			parts = append(parts, problem.Source.String())
		}
	case "runs":
		for _, step := range index.Steps(dir, line) {
			parts = append(parts, strings.Join(step.Args, " ")+mark("in "+step.Dir, step.Dir != dir)+
				mark("may fail", step.IgnoresFailure)+mark(string(step.Partial), step.Partial != ""))
		}
	default:
		resolution := index.Resolve(dir, line)
		verb = map[tasks.Verdict]string{tasks.Yes: "yes", tasks.No: "no", tasks.CannotTell: "maybe"}[resolution.Verdict]
		for _, dead := range resolution.Dead {
			parts = append(parts, fmt.Sprintf("%s: %s", dead.Word.Of([]byte(line)), dead.Message)+
				mark(strings.Join(dead.Alternatives, ", "), len(dead.Alternatives) > 0))
		}
	}
	return strings.TrimSuffix(strings.TrimSpace(verb+" "+line)+" => "+strings.Join(parts, "; "), " => ")
}

func mark(label string, holds bool) string {
	if holds {
		return " (" + label + ")"
	}
	return ""
}
