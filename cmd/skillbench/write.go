package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/edit"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// written is what a subcommand changed, or under --dry-run would change.
type written struct {
	DryRun bool     `json:"dry_run"`
	Files  []string `json:"files"`
	Diff   string   `json:"diff"`
}

func dryRunFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("dry-run", false, "print the diff and change nothing")
}

// write applies a plan, or under --dry-run only makes it.
func (a *app) write(s *snapshot.Snapshot, dryRun bool, planner core.Planner) (written, error) {
	var plan edit.Plan
	var err error
	if dryRun {
		plan, err = planner(s)
	} else {
		plan, err = core.Write(s, planner)
	}
	return a.writtenBy(plan, dryRun), err
}

// writtenBy works out the diff only where it will be printed, since a plan may touch thousands of files.
func (a *app) writtenBy(plan edit.Plan, dryRun bool) written {
	w := written{DryRun: dryRun, Files: plan.Files()}
	if dryRun || a.format == formatJSON {
		w.Diff = plan.Diff()
	}
	return w
}

// printWritten prints the diff of a dry run, or else names the files.
func (a *app) printWritten(w written) error {
	switch {
	case a.format == formatJSON:
		return printJSON(w)
	case len(w.Files) == 0:
		a.out.line("Nothing to change.")
	case w.DryRun:
		a.out.diff(w.Diff)
	default:
		a.out.say("Wrote " + text.Series(w.Files, "and") + ".")
	}
	return nil
}
