// Package tasks is the index of what a repository can run. It reads manifests
// and runs nothing. Suggestions ask it what a task does; drift asks it whether
// a command line still resolves.
//
// Each runner is one file, listed in runners. Its load function enters a
// manifest's tasks, and its programs read a command line: they end in call.task
// for a name that must exist, call.launch for another program, or call.step.
// The same reading serves Resolve and Steps. Its fixture is in testdata.
package tasks

import (
	"slices"
	"sync"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Index loads each folder's manifests on first use. It is safe for concurrent use.
type Index struct {
	repo  *repo.Repo
	cache sync.Map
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

	// plan says what the task does when it is given args.
	plan func(args []string) []action
	// parameters is how many of the words after its name it takes, where a line may name several tasks.
	parameters int
}

// Step is one program that a command line ends up running, once tasks are followed.
type Step struct {
	// Args is the program and its words, with known variables filled in. Launchers
	// such as npx, uv run, bundle exec, env and python -m are taken off the front.
	Args []string
	// Launcher holds the words that were taken off.
	Launcher []string
	// Env holds the NAME=value words that stood before it.
	Env    []string
	Dir    string
	Source text.Place
	// Via is the chain of tasks that led here, outermost first.
	Via []*Task
	// IgnoresFailure marks "|| true", make's "-" and their kin.
	IgnoresFailure bool
	// Conditional marks a step under an if, a case or "||", or whose output is captured.
	Conditional bool
	// Members marks a step that a workspace tool starts in a member, where there is no terminal.
	Members bool
	// Partial says why the workspace tool leaves members out, if it does.
	Partial Partial
}

// Partial is a reason that a command covers only part of a workspace.
type Partial string

// The reasons.
const (
	Affected Partial = "affected"
	Filtered Partial = "filter"
)

// Verdict says whether a command line resolves.
type Verdict uint8

// The verdicts. Only No is ever a finding.
const (
	CannotTell Verdict = iota
	Yes
	No
)

// Missing is the kind of thing that a dead command names.
type Missing uint8

// What can be missing.
const (
	// MissingName is a task, package, preset or the like that a manifest lacks.
	MissingName Missing = iota
	MissingFile
	MissingFolder
	// MissingManifest is a runner that the folder does not use, where another runner has the task.
	MissingManifest
)

// IsPath reports whether what is missing is a file or a folder.
func (m Missing) IsPath() bool { return m == MissingFile || m == MissingFolder }

// Dead is the part of a command line that names something missing.
type Dead struct {
	Kind Missing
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
	// Found holds the parts of the line whose commands were seen to exist, or are left to a manifest that may have them.
	Found []text.Range
	// Homeless is set where the line names a task of a runner that has no manifest here.
	Homeless bool
	// Problems are the broken manifests that stood in the way of a verdict.
	Problems []Problem
}

// Problem is a manifest that could not be read.
type Problem struct {
	Source  text.Place
	Message string
}

// Tasks returns the tasks that dir's own manifests and script folders define, in a fixed order.
func (x *Index) Tasks(dir string) []*Task {
	var all []*Task
	for _, m := range x.manifests(dir) {
		all = append(all, m.tasks...)
	}
	return all
}

// Problems returns dir's manifests that are broken.
func (x *Index) Problems(dir string) []Problem {
	var all []Problem
	for _, m := range x.manifests(dir) {
		for _, problem := range m.problems {
			if !slices.Contains(all, problem) {
				all = append(all, problem)
			}
		}
	}
	return all
}

// Resolve parses line as a shell would in dir, and says whether all that it names exists.
// A program that the index knows nothing of, such as git, leaves the verdict at CannotTell.
func (x *Index) Resolve(dir, line string) Resolution {
	q := &query{}
	call{x: x, query: q, dir: dir}.shell(withSlashes(maskStandIns(line)), "", nil)
	switch {
	case len(q.Dead) > 0:
		q.Verdict = No
	case q.sure && !q.unsure:
		q.Verdict = Yes
	}
	return q.Resolution
}

// Steps returns the programs that a command line or whole script runs in dir, in order,
// following tasks, their dependencies and hooks, workspace members and shell scripts.
func (x *Index) Steps(dir, script string) []Step {
	q := &query{follow: true, visited: map[visit]bool{}}
	call{x: x, query: q, dir: dir}.shell(script, "", nil)
	return q.steps
}
