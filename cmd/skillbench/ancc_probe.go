package main

import (
	"github.com/spf13/cobra"

	"skillbench/core/ancc"
	"skillbench/core/ancc/probe"
	"skillbench/core/runner"
)

func (a *app) anccProbeCommand() *cobra.Command {
	var program toolFlags
	var lines []string
	cmd := &cobra.Command{
		Use:   "probe --bin PATH [DIR]",
		Short: "Run a tool to test what its SKILL.md says",
		Long: `Run a tool to test what its SKILL.md says. It runs only --help, init,
doctor --format json and each --try, in a scratch folder and home, with stdin
closed and a time limit. This is not a sandbox: probe only a tool that you trust.
A failure exits 1; warnings alone exit 0.`,
		Example:           `  skillbench ancc probe --bin ./bin/tool --try "scan --format json"`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := a.anccRoot(args)
			if err != nil {
				return err
			}
			tool, err := a.tool(program)
			if err != nil {
				return err
			}
			tries := make([][]string, len(lines))
			for i, line := range lines {
				if tries[i], err = probe.Arguments(line); err != nil {
					return usageError{err}
				}
			}
			ctx, stop := runner.Interruptible(cmd.Context())
			defer stop()
			report, err := tool.Probe(ctx, r, tries)
			if err != nil {
				return err
			}
			return a.printProbe(report)
		},
	}
	program.register(cmd, "the tool to run, by its `PATH`")
	cmd.Flags().StringArrayVar(&lines, "try", nil, "also run the tool with `ARGS`, and check its exit code and JSON; may be repeated")
	_ = cmd.MarkFlagRequired("bin")
	return cmd
}

func (a *app) printProbe(report probe.Report) (err error) {
	if a.format == formatJSON {
		err = printJSON(report)
	} else {
		a.printVerdicts(report.Report, true)
	}
	if err == nil && report.Status == ancc.Fail {
		return exitFailed
	}
	return err
}
