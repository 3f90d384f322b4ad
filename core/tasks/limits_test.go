package tasks_test

import (
	"path"
	"strconv"
	"strings"
	"testing"

	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
)

// repeat joins count lines, each made from format with its number and the next.
func repeat(count int, format string) string {
	var lines strings.Builder
	for i := range count {
		lines.WriteString(strings.NewReplacer("<n>", strconv.Itoa(i), "<next>", strconv.Itoa(i+1)).Replace(format))
	}
	return lines.String()
}

// Without its bound, each of these would take more time or memory than a test has.
func TestHostileManifestsEnd(t *testing.T) {
	long, nested := strings.Repeat("a ", 1<<19), strings.Repeat("$(", 200_000)
	cases := []struct{ name, file, content, line string }{
		{"make variables", "Makefile", repeat(60, "V<n> = $(V<next>)$(V<next>)\n") + "t0: $(V0)\n\techo $(V0)\n", "make t0"},
		{"make doubling", "Makefile", "V := a\n" + repeat(200, "V := $(V) $(V)\n") + "t0:\n\techo $(V)\n", "make t0"},
		{"make graph", "Makefile", repeat(60, "t<n>:\n\tmake t<next> A<n>=1 $(MAKEFLAGS)\n\tmake t<next> B<n>=1\n"), "make t0"},
		{"make eval", "Makefile", "E = $$(eval $$(E))$$(eval $$(E))\n$(eval $(E))\nt0:\n", "make t0"},
		{"make brackets", "Makefile", "t0: " + nested + "\n\t" + nested, "make t0"},
		{"make wide rule", "Makefile", "t0 " + long + ": " + long + "\n" + repeat(1000, "\ttrue\n"), "make t0"},
		{"make patterns", "Makefile", repeat(500, "t<n>%: t<next>%a t<next>%b\n"), "make t0x"},
		{"just variables", "justfile", "v0 := 'ab'\n" + repeat(60, "v<next> := v<n> + v<n>\n") + "t0:\n  echo {{v60}}\n", "just t0"},
		{"just graph", "justfile", repeat(60, "t<n> a='': (t<next> a 'x') (t<next> 'y')\n  just t<next> {{a}}1; just t<next> {{a}}2\n"), "just t0"},
		{"just long line", "justfile", "t0 " + long + ":\n  " + long, "just t0"},
		{"task variables", "Taskfile.yml", "vars:\n  V0: ab\n" + repeat(60, "  V<next>: '{{.V<n>}}{{.V<n>}}'\n") + "tasks: {t0: 'echo {{.V60}}'}", "task t0"},
		{"script graph", "package.json", `{"scripts": {` + repeat(60, `"t<n>": "npm run t<next> -- a; npm run t<next> -- b",`) + `"z": ""}}`, "npm run t0"},
		{"many scripts", "package.json", `{"scripts": {` + repeat(20_000, `"t<n>": "run-s t*",`) + `"z": ""}}`, "npm run t0"},
		{"tox braces", "tox.ini", "[tox]\nenvlist = t0," + strings.Repeat("{a,b}", 100), "tox -e t0"},
		{"shell functions", "t0.sh", repeat(60, "f<n>() { f<next>; f<next>; f<next>; f<next>; f<next>; }\n") + "f0", "sh t0.sh"},
		{"deep path", "t0.sh", "", "./" + strings.Repeat("a/", 2000) + "x.sh"},
		{"shell brackets", "t0.sh", nested, "sh t0.sh"},
		{"shell nesting", "t0.sh", strings.Repeat("if a; then ", 20_000), "sh t0.sh"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			r := repotest.New(t, "")
			repotest.Write(t, r, c.file, c.content)
			index := tasks.New(r.Fresh())
			if got := index.Resolve(".", c.line); got.Verdict == tasks.No {
				t.Errorf("%s is called dead: %+v", c.line, got.Dead)
			}
			if steps := index.Steps(".", c.line); len(steps) > 20_000 {
				t.Errorf("got %d steps", len(steps))
			}
		})
	}
}

func TestManifestsPastALimitAreNamed(t *testing.T) {
	cases := []struct{ name, files, line, want string }{
		{"too large", "-- Makefile --\n" + strings.Repeat("#", repo.MaxFileSize), "make gone", "Makefile is 4.0 MiB"},
		{"includes that double", repeat(40, "-- t<n>.yml --\nincludes: {a: t<next>.yml, b: t<next>.yml}\n"), "task -t t0.yml gone", "t0.yml includes"},
		{"modules that double", repeat(40, "-- m<n>.just --\nmod a 'm<next>.just'\nmod b 'm<next>.just'\n"), "just -f m0.just gone", "m0.just includes"},
		{"a link out of the repository", "-- justfile -> ../justfile --\n", "just gone", "justfile is a symlink"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got := tasks.New(repotest.New(t, c.files)).Resolve(".", c.line)
			if got.Verdict != tasks.CannotTell || len(got.Problems) != 1 || !strings.HasPrefix(got.Problems[0].Message, c.want) {
				t.Errorf("got %+v, want a problem that starts %q", got, c.want)
			}
		})
	}
}

// FuzzManifest changes one file of a fixture, and one line that is asked about it.
func FuzzManifest(f *testing.F) {
	all := fixtures(f)
	repos := make([]*repo.Repo, len(all))
	for i, fixture := range all {
		repos[i] = repotest.New(f, fixture.files)
		_, line, _ := strings.Cut(fixture.claims, "\nno ")
		line, _, _ = strings.Cut(line, " =>")
		for j, name := range fixture.fileNames() {
			f.Add(uint(i), uint(j), repotest.Read(f, repos[i], name), line)
		}
	}
	f.Fuzz(func(t *testing.T, which, file uint, content, line string) {
		r, names := repos[which%uint(len(all))], all[which%uint(len(all))].fileNames()
		name := names[file%uint(len(names))]
		defer repotest.Write(t, r, name, repotest.Read(t, r, name))
		repotest.Write(t, r, name, content)
		index, dir := tasks.New(r.Fresh()), path.Dir(name)
		for _, task := range append(index.Tasks(dir), index.Tasks(".")...) {
			index.Steps(task.Dir, task.Command)
		}
		index.Steps(".", line)
		for _, dead := range index.Resolve(".", line).Dead {
			if dead.Word.Start < 0 || dead.Word.Start > dead.Word.End || dead.Word.End > len(line) {
				t.Errorf("%+v lies outside %q", dead, line)
			}
		}
	})
}
