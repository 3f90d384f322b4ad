package ancc

import (
	"fmt"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Status is the verdict on one check, or on them all.
type Status string

// The verdicts. Partial is for a whole report with warnings but no failure.
const (
	Pass    Status = "pass"
	Warn    Status = "warn"
	Fail    Status = "fail"
	Partial Status = "partial"
)

// Check is one of the convention's checks.
type Check struct {
	Name string
	// Unmet is the verdict where there is a problem.
	Unmet Status
	// Wants says what holds when the check passes.
	Wants string

	run func(Subject) Outcome
	// standalone marks a check of the repository, which needs no manual.
	standalone bool
}

// Subject is a manual in its repository.
type Subject struct {
	Repo *repo.Repo
	*Manual
}

// Outcome is what a check found: problems, or else the place that satisfies it.
type Outcome struct {
	Problems []Problem
	Evidence text.Place
}

// Problem is one reason that a check is not met.
type Problem struct {
	// Place is a heading or entry, or line 1 for something that a file lacks.
	text.Place
	Message, Help string
	// Echo is set where another check reports the cause.
	Echo bool
	// Part, if set, mends the problem by gaining words or, with Misnamed, by taking over the heading at Place.
	Part     *Part
	Misnamed bool
}

// Run applies the check.
func (c Check) Run(s Subject) Outcome { return c.run(s) }

// Checks returns the 32 checks under the names that the convention's own validator gives them.
func Checks() []Check {
	return []Check{
		{"skill-md-exists", Fail, "SKILL.md or docs/SKILL.md exists", exists, false},
		{"skill-md-install", Fail, "there is an Install section", hasPart(Install), false},
		{"skill-md-commands", Fail, "Commands holds at least one command", hasCommands, false},
		{"skill-md-flags", Fail, "a command documents --format json", hasFormatFlag, false},
		{"skill-md-json-output", Fail, "a command shows its JSON output", hasOutput, false},
		{"skill-md-exit-codes", Fail, "a command lists its exit codes", hasExitCodes, false},
		{"skill-md-not-do", Fail, "there is a What this does NOT do section", hasPart(NotDo), false},
		{"skill-md-parsing", Fail, "there is a Parsing examples section", hasPart(Parsing), false},
		{"has-init-command", Fail, "init is documented", hasCommand("init", "writes a valid default configuration"), false},
		{"has-doctor-command", Warn, "doctor is documented", hasCommand("doctor", "reports the tool's health as JSON"), false},
		{"has-binary-release", Warn, "a release configuration ships binaries", shipsBinaries, true},
		{"json-examples-valid", Warn, "each JSON output block parses", outputsParse, false},
		{"exit-codes-numeric", Warn, "exit code 0 is documented, if any is", hasSuccessCode, false},
		{"commands-not-placeholder", Warn, "no name is a stand-in", hasRealNames, false},
		{"install-has-command", Warn, "Install gives a package-manager or download command", hasInstallCommand, false},
		{"not-do-min-items", Fail, "What this does NOT do has three items or more", hasEnoughLimits, false},
		{"not-do-specificity", Warn, "no limit is a catch-all", limitsAreSpecific, false},
		{"not-do-no-overlap", Warn, "no limit denies a documented command", limitsSpareCommands, false},
		{"not-do-boundary-verbs", Warn, "a limit has a verb of scope", limitsHaveScope, false},
		{"scope-pressure", Warn, "there are at most 10 top-level commands and 8 sections", isFocused, false},
		{"doctor-output-valid", Warn, "doctor's JSON, if shown, has the standard shape", doctorHasShape, false},
		{"handoff-section", Warn, "Handoffs is there, or is not needed", hasHandoffs, false},
		{"provenance-documented", Warn, "JSON that mixes kinds of knowledge names their source", statesProvenance, false},
		{"deprecated-commands", Warn, "any deprecated command has a Deprecated section", listsDeprecations, false},
		{"failure-modes-documented", Warn, "Failure Modes is there, or is not needed", hasFailureModes, false},
		{"trigger-actionable", Warn, "no usage or trigger section is vague", triggersAreClear, false},
		{"tool-references-valid", Warn, "listed tools look like tool names", toolsHaveNames, false},
		{"instructions-specific", Warn, "no section is vague", proseIsClear, false},
		{"skill-line-count", Warn, "the file has at most 500 lines", isShort, false},
		{"duplicate-skill-names", Warn, "no other SKILL.md has the same name", nameIsUnique, false},
		{"changelog-exists", Warn, "CHANGELOG.md exists", hasChangelog, true},
		{"changelog-version-entry", Fail, "any changelog has an entry for the latest version", changelogIsCurrent, true},
	}
}

func (s Subject) met(at int) Outcome { return Outcome{Evidence: s.Place(at)} }

func (s Subject) problem(at int, help, format string, args ...any) Problem {
	return Problem{Place: s.Place(at), Message: fmt.Sprintf(format, args...), Help: help}
}

func unmet(problems ...Problem) Outcome { return Outcome{Problems: problems} }
