package main

import (
	"github.com/spf13/cobra"

	"skillbench/core/ancc"
)

// exitPartial is ancc's code for warnings alone. No other outcome of "ancc validate" may have it.
const exitPartial exitCode = 2

func (a *app) anccValidateCommand() *cobra.Command {
	var verbose, badge bool
	cmd := &cobra.Command{
		Use:   "validate [DIR]",
		Short: "Apply the convention's 32 checks",
		Long: `Apply the convention's 32 checks to SKILL.md or docs/SKILL.md. Flags, JSON and
exit codes are those of "ancc validate": 0 pass, 1 fail or bad usage, 2 warnings only.`,
		Args:              func(cmd *cobra.Command, args []string) error { return a.asFailure(cobra.MaximumNArgs(1)(cmd, args)) },
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error { return a.asFailure(a.begin(cmd, args)) },
		ValidArgsFunction: completeFolders,
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := a.anccRoot(args)
			if err != nil {
				return a.asFailure(err)
			}
			report := ancc.Validate(r)
			if badge {
				report.BadgeURL = report.Badge()
			}
			if err := a.printValidation(report, verbose); err != nil {
				return err
			}
			switch report.Status {
			case ancc.Fail:
				return exitFailed
			case ancc.Partial:
				return exitPartial
			}
			return nil
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return a.asFailure(err) })
	cmd.Flags().BoolVar(&verbose, "verbose", false, "list the checks that pass too")
	cmd.Flags().BoolVar(&badge, "badge", false, "print the address of a badge for the result")
	return cmd
}

// asFailure prints an error and makes it exit 1, whatever its kind.
func (a *app) asFailure(err error) error {
	if err == nil {
		return nil
	}
	_ = a.report(err)
	return exitFailed
}

func (a *app) printValidation(report ancc.Report, verbose bool) error {
	if a.format == formatJSON {
		return printJSON(report)
	}
	a.printVerdicts(report, verbose)
	if report.BadgeURL != "" {
		a.out.line("Badge: [![ANCC](", report.BadgeURL, ")](https://ancc.dev)")
	}
	return nil
}
