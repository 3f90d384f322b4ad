package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"skillbench/core/launch"
	"skillbench/core/runner"
	"skillbench/core/shell"
	"skillbench/core/text"
)

type launchJSON struct {
	*launch.Launch
	DryRun   bool          `json:"dry_run"`
	ExitCode runner.Status `json:"exit_code"`
}

func (a *app) launchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "launch AGENT [INPUT|-]",
		Short: "Push macros into a run of an agent CLI",
		Long: `Push macros into a run of an agent CLI, as [agents.AGENT] in .skillbench.toml says.

The init steps and the input are the opening turn. After success, the post_success steps
go into the same conversation. An input of - is read from stdin. The status is the host's.`,
		Example: `  skillbench launch reviewer 'Mind the migration.' --arg pr=42
  git diff | skillbench launch reviewer - --arg pr=42 --dry-run`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: a.completeAgents,
	}
	arguments, roots := argumentFlags(cmd), a.rootsFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "print both turns and both command lines, and start nothing")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		request := launch.Request{Agent: args[0], Roots: roots(), DryRun: *dryRun}
		if request.Args, err = arguments(); err != nil {
			return err
		}
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		if request.Input, err = launchInput(args[1:]); err != nil {
			return err
		}
		planned, err := launch.Plan(s, request)
		if err != nil {
			return err
		}
		a.errors.warnOfUnused(planned.Unused)
		return a.runLaunch(cmd.Context(), launchJSON{Launch: planned, DryRun: *dryRun})
	}
	return cmd
}

// launchInput reads stdin only when asked to, since a caller with no terminal may leave it open.
func launchInput(args []string) (string, error) {
	if len(args) == 0 {
		return "", nil
	}
	if args[0] != "-" {
		return args[0], nil
	}
	input, err := io.ReadAll(io.LimitReader(os.Stdin, launch.MaxTurn+1))
	if len(input) > launch.MaxTurn {
		err = fmt.Errorf("the input is over %d MiB", launch.MaxTurn>>20)
	}
	return string(input), err
}

func (a *app) runLaunch(ctx context.Context, report launchJSON) (err error) {
	if !report.DryRun {
		ctx, stop := runner.Interruptible(ctx)
		defer stop()
		child := a.attached(runner.Process{})
		streams := launch.Streams{Stdout: child.Stdout, Stderr: child.Stderr, Announce: a.errors.announceTurn}
		if report.ExitCode, err = report.Run(ctx, streams); err != nil {
			return err
		}
	}
	if a.format == formatJSON {
		if err := printJSON(report); err != nil {
			return err
		}
	} else if report.DryRun {
		a.out.turns(report.Opening, report.Closing)
	}
	return exitCode(report.ExitCode)
}

func (p *printer) announceTurn(turn *launch.Turn) {
	p.line(p.paint(p.Muted, turn.Name+" turn: "), p.paint(p.Bold, shell.Join(turn.Command)))
}

func (p *printer) turns(opening, closing *launch.Turn) {
	p.announceTurn(opening)
	fmt.Fprint(p, "\n", text.Printable(opening.Text))
	if closing != nil {
		p.line()
		p.announceTurn(closing)
		fmt.Fprint(p, "\n", text.Printable(closing.Text))
	}
}

func (a *app) completeAgents(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	if s, err := a.snapshot(); err == nil && len(args) == 0 {
		cfg, _ := s.Config()
		for _, agent := range cfg.Agents {
			names = append(names, text.OneLine(agent.Name))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
