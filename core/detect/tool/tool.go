// Package tool knows what programs do: which job each serves, whether it rewrites
// files, and whether it is unsafe to bind. The knowledge is in tables, one a file.
package tool

import (
	"iter"
	"math/bits"
)

// Jobs is a set of the things that a command can be for.
type Jobs uint16

// The jobs. Each but Gate has the name of its slot; Gate is a run of several checks.
const (
	Test Jobs = 1 << iota
	Format
	Lint
	Typecheck
	Build
	Install
	ValidateDeps
	Benchmark
	MarkdownLint
	LinkCheck
	CitationCheck
	Gate

	// Checks are the jobs that a gate is made of.
	Checks = Test | Format | Lint | Typecheck
)

// Has reports whether the sets share a job.
func (j Jobs) Has(other Jobs) bool { return j&other != 0 }

// Count is the number of jobs in the set.
func (j Jobs) Count() int { return bits.OnesCount16(uint16(j)) }

// Each yields the jobs one by one.
func (j Jobs) Each() iter.Seq[Jobs] {
	return func(yield func(Jobs) bool) {
		for job := Test; job <= Gate; job <<= 1 {
			if j.Has(job) && !yield(job) {
				return
			}
		}
	}
}

// Language is the kind of source that a program works on.
type Language string

// The languages. Any is for a program that serves whatever it is given,
// and Other for one that serves side files: shell, YAML, spelling.
const (
	Any        Language = ""
	Other      Language = "side files"
	C          Language = "C and C++"
	Dart       Language = "Dart"
	DotNet     Language = ".NET"
	Elixir     Language = "Elixir"
	Go         Language = "Go"
	JavaScript Language = "JavaScript"
	JVM        Language = "JVM"
	PHP        Language = "PHP"
	Python     Language = "Python"
	Ruby       Language = "Ruby"
	Rust       Language = "Rust"
	Swift      Language = "Swift"
	Zig        Language = "Zig"
)

// Hazard is why a command must never be offered.
type Hazard uint8

// The hazards.
const (
	Safe Hazard = iota
	// Waits covers watch modes, servers and anything else that does not exit by itself.
	Waits
	// Ships covers deploying, publishing and pushing.
	Ships
	// Installs covers installing the product, and anything that needs root.
	Installs
	// Alters covers upgrading dependencies, committing, discarding work and rewriting what tests expect.
	Alters
)

// Use is what one run of a program does.
type Use struct {
	// Tool names the program and subcommand, such as "cargo clippy". It is empty for one that is not known.
	Tool string
	// Name is the one it was called by, where Tool stands for several programs that behave alike.
	Name string
	// Does is what the run is for. Also is what it serves as where nothing better exists.
	Does, Also Jobs
	Language   Language
	// Chore marks a run that only helps others, such as mkdir or echo.
	Chore bool
	// Writes marks a run that rewrites source files.
	Writes bool
	Hazard Hazard
	// Once is the flag that would stop it from watching.
	Once string
	// Holds are the flags that keep a formatter from writing, which it does without them.
	Holds []string
	// Unready marks a run that does not work as it stands: ctest with nothing built, black with no files.
	Unready bool
	// Filter is the flag, if any, that chooses a part of the work.
	Filter string
	// Operands are the words that are no flags, and Unusual the flags that an everyday run does without.
	Operands, Unusual []string
	// Values are the words after an unusual flag, which may be its value or one more operand.
	Values []string
}

// entry describes programs that behave alike. Lists of flags are split at spaces,
// and a flag that ends in "=" takes a value.
type entry struct {
	// names lists programs with their subcommands, split at commas. The first names the tool.
	names      string
	does, also Jobs
	chore      bool
	hazard     Hazard
	unready    bool
	// needsOperand marks one that does nothing useful until it is given files.
	needsOperand bool
	// bare limits the entry to a run with no subcommand.
	bare bool
	// writes says whether it rewrites files as it is, and any of flip reverses that.
	writes bool
	flip   string
	// unless lifts the hazard; for a watch mode, the first is the flag to add.
	unless string
	// usual are the flags of an everyday run, and filters those that choose a part.
	usual, filters string
	modes          []mode

	language Language
}

// mode is what an entry does instead when it is given one of the words.
type mode struct {
	words      string
	does, also Jobs
	hazard     Hazard
}
