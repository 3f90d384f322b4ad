package tasks_test

import (
	"fmt"
	"os"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/tasks"
)

func TestNodeManager(t *testing.T) {
	cases := []struct{ name, manifest, others, want string }{
		{"no sign", `{}`, "", "npx tsc"},
		{"lockfile", `{}`, "-- pnpm-lock.yaml --\n", "pnpm exec tsc"},
		{"declared over a lockfile", `{"packageManager": "yarn@1.22.0"}`, "-- package-lock.json --\n", "yarn tsc"},
		{"settings", `{}`, "-- bunfig.toml --\n", "bunx tsc"},
	}
	for _, c := range cases {
		index := tasks.New(repotest.New(t, "-- package.json --\n"+c.manifest+"\n-- web/package.json --\n{}\n"+c.others))
		if root, nested := index.Node(".").Exec("tsc"), index.Node("web").Exec("tsc"); root != c.want || nested != c.want {
			t.Errorf("%s: got %q, and %q below, want %q", c.name, root, nested, c.want)
		}
	}
}

func TestPythonManager(t *testing.T) {
	for files, want := range map[string]string{
		"-- pyproject.toml --\nbuild-system.build-backend = 'hatchling.build'\n": "pytest",
		"-- pyproject.toml --\ntool.hatch.envs.default = {}\n":                   "hatch run pytest",
		"-- pyproject.toml --\ntool.poetry = {}\n-- uv.lock --\n":                "uv run pytest",
		"-- Pipfile --\n": "pipenv run pytest",
	} {
		if got := tasks.New(repotest.New(t, files)).Python(".").Exec("pytest"); got != want {
			t.Errorf("%q: got %q, want %q", files, got, want)
		}
	}
}

func TestDependencies(t *testing.T) {
	index := tasks.New(repotest.New(t, `-- requirements-dev.txt --
# tools
Pytest_Cov>=4
-- Gemfile --
gem "rubocop"
-- bin/rubocop --
#!/usr/bin/env ruby
-- composer.json --
{"require-dev": {"pestphp/pest": "^3"}}
-- mix.exs --
[{:credo, "~> 1.7"}]
`))
	if got, _ := index.Python(".").Dependency("pytest-cov"); got.Source.String() != "requirements-dev.txt:2" {
		t.Errorf("got %+v", got)
	}
	cases := []struct {
		project             *tasks.Dependencies
		name, program, want string
	}{
		{index.Ruby("."), "rubocop", "rubocop", "Gemfile:1 bin/rubocop"},
		{index.Composer("."), "pestphp/pest", "pest", "composer.json:1 vendor/bin/pest"},
		{index.Mix("."), "credo", "credo", "mix.exs:1 mix credo"},
	}
	for _, c := range cases {
		if place, _ := c.project.Dependency(c.name); place.String()+" "+c.project.Exec(c.program) != c.want {
			t.Errorf("got %s %s, want %s", place, c.project.Exec(c.program), c.want)
		}
	}
}

func TestPackagesLeaveOutForeignTrees(t *testing.T) {
	index := tasks.New(repotest.New(t, "-- go.mod --\n-- web/package.json --\n-- app/App.csproj --\n-- docs/Makefile --\n-- vendor/x/go.mod --\n"))
	if got := fmt.Sprint(index.Packages(), index.TaskFolders()); got != "[app web] [app docs web]" {
		t.Errorf("got %s", got)
	}
}

func TestExecutableWithNoInterpreterIsShell(t *testing.T) {
	r := repotest.New(t, "-- script/test --\ngo test ./...\n")
	if err := os.Chmod(r.Abs("script/test"), 0o755); err != nil || !r.IsExecutable("script/test") {
		t.Skip("no execute bit here")
	}
	if got := answer(tasks.New(r), ".", "runs", "script/test"); got != "runs script/test => go test ./..." {
		t.Errorf("got %s", got)
	}
}
