// Package tasks is the index of what a repository can run. It reads manifests
// and runs nothing. Suggestions ask it what a task does; drift asks it whether
// a command line still resolves.
package tasks

import (
	"skillbench/core/repo"
	"skillbench/core/text"
)

// Index loads each folder's manifests on first use. It is safe for concurrent use.
type Index struct {
	repo *repo.Repo
}

// New returns an index of r.
func New(r *repo.Repo) *Index { return &Index{repo: r} }

// Runner names the program that owns a task: "npm", "make", "just", "script".
type Runner string

// Task is one thing that a manifest or script folder defines.
type Task struct {
	Runner Runner
	Name   string
	// Command runs the task from Dir: "pnpm test", "mise run lint", "./scripts/check".
	Command string
	Dir     string
	Source  text.Place
	// Summary is what the task runs as its author wrote it, in one line, for evidence.
	Summary     string
	Description string
	// Default marks the task that runs when the runner is given none.
	Default bool
	// NeedsArgument marks a task with a required parameter, and Private one that is not for direct use.
	NeedsArgument, Private bool
}

// Step is one program that a command line ends up running, once tasks are followed.
type Step struct {
	// Args is the program and its words, with known variables filled in. Launchers
	// such as npx, uv run, bundle exec, env and python -m are taken off the front.
	Args []string
	// Env holds the NAME=value words that stood before it.
	Env    []string
	Dir    string
	Source text.Place
	// Via is the chain of tasks that led here, outermost first.
	Via []*Task
	// IgnoresFailure marks "|| true", make's "-" and their kin.
	IgnoresFailure bool
}

// Verdict says whether a command line resolves.
type Verdict uint8

// The verdicts. Only No is ever a finding.
const (
	CannotTell Verdict = iota
	Yes
	No
)

// Dead is the part of a command line that names something missing.
type Dead struct {
	// Word is where the missing name stands in the line.
	Word text.Range
	// Message says what is missing: package.json has no script "test:unit".
	Message string
	// Alternatives could replace Word, likeliest first.
	Alternatives []string
}

// Resolution is what the index knows of a command line.
type Resolution struct {
	Verdict Verdict
	// Dead is set where the verdict is No.
	Dead []Dead
	// Tasks are those that the line calls directly.
	Tasks []*Task
}

// Problem is a manifest that could not be read.
type Problem struct {
	Source  text.Place
	Message string
}

// Tasks returns the tasks that dir's own manifests and script folders define, in a fixed order.
func (x *Index) Tasks(dir string) []*Task { return nil }

// Resolve parses line as a shell would in dir, and says whether all that it names exists.
func (x *Index) Resolve(dir, line string) Resolution { return Resolution{} }

// Steps returns the programs that a command line or whole script runs in dir, in order,
// following tasks, their dependencies and hooks, workspace members and shell scripts.
func (x *Index) Steps(dir, script string) []Step { return nil }

// Problems returns dir's manifests that are broken.
func (x *Index) Problems(dir string) []Problem { return nil }

// Packages returns the folders below the root that are packages of their own, in order.
func (x *Index) Packages() []string { return nil }
