package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
)

type runJSON struct {
	ExitCode exitCode  `json:"exit_code"`
	Slots    []jobJSON `json:"slots"`
}

type jobJSON struct {
	Name contract.Slot `json:"name"`
	contract.Binding
	Dir string `json:"dir"`
	// ExitCode is absent for a slot that did not run.
	ExitCode *runner.Status `json:"exit_code,omitempty"`
}

func (a *app) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run (SLOT... [-- ARGS] | --spec FILE)",
		Short: "Run bound commands, or a spec's proofs",
		Long: `Run bound commands in order, each in the folder of the file that binds it.

The first to fail ends the run with its status. If any slot is unbound, nothing
runs and the status is 125. Under --format json the commands' output goes to stderr.

With --spec, each VERIFY BY clause gets a verdict. The status is 1 if any failed,
else 125 if any was blocked.`,
		Example: `  skillbench run Validation Test
  skillbench run Test -- -run TestParse
  skillbench run --spec specs/cart/spec.md`,
		ValidArgsFunction: a.completeSlots,
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "print the commands and run nothing")
	specFile := cmd.Flags().String("spec", "", "run the VERIFY BY proofs of `FILE`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *specFile != "" && len(args) > 0 {
			return usagef("--spec takes no slot or arguments: the spec names its own")
		} else if *specFile != "" {
			return a.runSpec(cmd.Context(), *specFile, *dryRun)
		}
		var extra []string
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, extra = args[:dash], args[dash:]
		}
		if len(args) == 0 {
			return usagef("name a slot to run, such as: skillbench run Test")
		}
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		jobs, err := core.Jobs(s, args, extra)
		if blocked, ok := errors.AsType[*core.BlockedError](err); ok && a.format == formatJSON {
			slot := jobJSON{Name: blocked.Entry.Slot, Binding: blocked.Entry.Binding, Dir: blocked.Entry.Dir()}
			return errors.Join(err, printJSON(runJSON{exitBlocked, []jobJSON{slot}}))
		}
		if err != nil {
			return err
		}
		return a.runJobs(cmd.Context(), s, jobs, *dryRun)
	}
	return cmd
}

func (a *app) runJobs(ctx context.Context, s *snapshot.Snapshot, jobs []core.Job, dryRun bool) error {
	ctx, stop := runner.Interruptible(ctx)
	defer stop()
	outcomes, status, err := core.RunJobs(ctx, jobs, func(job core.Job) (*runner.Status, error) {
		if job.State == contract.Bound && !dryRun {
			status, err := a.runJob(s, job)
			return &status, err
		}
		if a.format == formatText {
			a.out.announce(job)
		}
		return nil, nil
	})
	if err != nil {
		return err
	}
	report := runJSON{ExitCode: exitCode(status)}
	for _, outcome := range outcomes {
		report.Slots = append(report.Slots, jobJSON{outcome.Slot, outcome.Binding, outcome.Dir, outcome.Status})
	}
	if a.format == formatJSON {
		if err := printJSON(report); err != nil {
			return err
		}
	}
	return report.ExitCode
}

func (a *app) runJob(s *snapshot.Snapshot, job core.Job) (runner.Status, error) {
	a.errors.announce(job)
	return a.attached(runner.Shell(s.Repo.Abs(job.Dir), job.Command)).Run()
}

// attached gives a child our own streams, but keeps stdout for the report where one is asked for.
func (a *app) attached(process runner.Process) runner.Process {
	process.Stdin, process.Stdout, process.Stderr = os.Stdin, os.Stdout, os.Stderr
	if a.format != formatText {
		process.Stdout = os.Stderr
	}
	return process
}

func (p *printer) announce(job core.Job) {
	label := string(job.Slot)
	if job.Dir != "." {
		label += " in " + job.Dir
	}
	p.line(p.paint(p.Muted, label+": "), p.paint(p.Bold, job.String()))
}
