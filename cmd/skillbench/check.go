package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/edit"
	"skillbench/core/lint"
	"skillbench/core/repo"
	"skillbench/core/report"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

const (
	formatSARIF  format = "sarif"
	formatGitHub format = "github"
)

// checkFlags are the options of check. The zero value is a plain check.
type checkFlags struct {
	fix, dryRun, strict, advice    bool
	since, baseline, writeBaseline string
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report what is wrong in the files that agents read",
		Long: `Report what is wrong in the files that agents read.

A PATH is a repository, a folder or a file; with none, it is the whole repository.
The exit code is 1 if there is an error, or with --strict a warning.
--format also takes sarif and github. "skillbench list rules ID" explains a rule.`,
		Annotations: map[string]string{moreFormats: string(formatSARIF + " " + formatGitHub)},
		RunE:        func(cmd *cobra.Command, paths []string) error { return a.check(cmd.Context(), f, paths) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.fix, "fix", false, "apply the fixes that keep the author's meaning")
	flags.BoolVar(&f.dryRun, "dry-run", false, "with --fix or --write-baseline, print the diff and change nothing")
	flags.BoolVar(&f.strict, "strict", false, "fail on warnings too")
	flags.BoolVar(&f.advice, "advice", false, "show notes too")
	flags.StringVar(&f.since, "since", "", "show only findings that the git revision `REV` does not have")
	flags.StringVar(&f.baseline, "baseline", "", "show only findings that `FILE` does not have")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "accept today's findings by saving them in `FILE`")
	cmd.MarkFlagsMutuallyExclusive("write-baseline", "baseline")
	cmd.MarkFlagsMutuallyExclusive("write-baseline", "since")
	return cmd
}

func (a *app) check(ctx context.Context, f checkFlags, paths []string) error {
	// Each file is garbage at once and little stays, so collecting less often is cheap in memory.
	debug.SetGCPercent(150)
	targets, err := core.Targets(a.dir, paths)
	if err != nil {
		return err
	}
	options := lint.Options{Advice: f.advice}
	if len(targets) > 1 && f.baseline+f.writeBaseline != "" {
		return usagef("a baseline belongs to one repository, and the paths are in %d", len(targets))
	}
	if f.baseline != "" {
		if options.Known, err = core.ReadBaseline(a.path(f.baseline)); err != nil {
			return usageError{err}
		}
	}
	results, fixed, failure := a.checkEach(ctx, f, targets, options)
	switch {
	case len(results) == 0:
		return failure
	case f.writeBaseline != "":
		return a.writeBaseline(f, results[0].Findings)
	}
	if err := a.printReport(f, results, fixed); err != nil {
		return err
	}
	if failure == nil && report.Summarize(results...).Fails(f.strict) {
		return exitFailed
	}
	return failure
}

// checkEach goes on past a repository that cannot be checked, and says why at once.
func (a *app) checkEach(ctx context.Context, f checkFlags, targets []core.Target, options lint.Options) (results []report.Repository, fixed []report.Fixed, failure error) {
	for _, target := range targets {
		meter := newMeter(target.Name)
		options.Paths, options.Progress = target.Paths, meter.show
		result, change, err := a.checkOne(ctx, f, snapshot.New(target.Repo.Fresh(), "."), options)
		meter.clear()
		if is[*repo.RevisionError](err) {
			err = usageError{err}
		}
		if err != nil {
			if len(targets) > 1 {
				results = append(results, report.Repository{Name: target.Name, Root: target.Repo.Root(), Failure: err.Error()})
				err = fmt.Errorf("%s: %w", target.Name, err)
			}
			failure = a.report(err)
			continue
		}
		if result.Files == 0 && len(target.Paths) > 0 && !slices.Contains(target.Paths, ".") {
			a.errors.warn("no skill, instruction file, macro, template or spec in " + text.Series(target.Paths, "or"))
		}
		results = append(results, report.Repository{Name: target.Name, Root: target.Repo.Root(), Result: result})
		if f.fix {
			fixed = append(fixed, report.Fixed{Repository: target.Name, DryRun: change.DryRun, Files: change.Files, Diff: change.Diff})
		}
	}
	return results, fixed, failure
}

func (a *app) checkOne(ctx context.Context, f checkFlags, s *snapshot.Snapshot, options lint.Options) (result lint.Result, change written, err error) {
	if f.since != "" {
		if options.Known, err = core.KnownAt(ctx, s, f.since, options); err != nil {
			return result, change, err
		}
	}
	if f.fix {
		change, err = a.write(s, f.dryRun, func(s *snapshot.Snapshot) (edit.Plan, error) { return core.PlanAllFixes(ctx, s, options) })
		if err != nil {
			return result, change, err
		}
		s = s.Fresh()
	}
	result, err = lint.Run(ctx, s, options)
	return result, change, err
}

func (a *app) writeBaseline(f checkFlags, findings []lint.Finding) error {
	plan, err := core.WriteBaseline(a.path(f.writeBaseline), findings, f.dryRun)
	if err != nil {
		return err
	}
	if a.format == formatJSON || f.dryRun {
		return a.printWritten(a.writtenBy(plan, f.dryRun))
	}
	a.out.say(f.writeBaseline + " now accepts " + text.Count(len(findings), "finding") + ".")
	return nil
}

func (a *app) printReport(f checkFlags, results []report.Repository, fixed []report.Fixed) error {
	switch a.format {
	case formatJSON:
		return report.JSON(os.Stdout, results, fixed, f.strict)
	case formatSARIF:
		return report.SARIF(os.Stdout, results, currentVersion())
	case formatGitHub:
		a.errors.summaries(results, f.strict)
		return report.GitHub(os.Stdout, results)
	}
	if f.fix && f.dryRun {
		// A dry run's stdout is the diff alone, so that it can be applied.
		for _, change := range fixed {
			a.out.diff(change.Diff)
		}
		a.errors.summaries(results, f.strict)
		return nil
	}
	return a.out.findings(results, fixed, f.strict)
}
