package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/snapshot"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the configuration, and that bound programs are installed",
		Long: `Check that the configuration is valid, and that each bound program and launch
host is on PATH. Nothing is run. Warnings alone exit 0.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			s, err := snapshot.Open(a.dir)
			if err != nil {
				return err
			}
			diagnosis := core.Doctor(s)
			if err := a.printDiagnosis(diagnosis); err != nil {
				return err
			}
			switch {
			case diagnosis.ConfigError != nil:
				return exitUsage
			case diagnosis.Status == core.Fail:
				return exitFailed
			}
			return nil
		},
	}
}

func (a *app) printDiagnosis(diagnosis core.Diagnosis) error {
	if a.format == formatJSON {
		return printJSON(diagnosis)
	}
	out := a.out
	var rows [][]string
	for _, check := range diagnosis.Checks {
		style := out.Success
		switch check.Status {
		case core.Warn:
			style = out.Warning
		case core.Fail:
			style = out.Error
		}
		rows = append(rows, []string{out.paint(style, string(check.Status)), out.paint(out.Bold, check.Name), out.paint(out.Text, check.Message)})
	}
	out.columns(rows)
	return nil
}
