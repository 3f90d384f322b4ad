package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
)

func (a *app) newMacroCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "macro NAME",
		Short: "Start a macro in the first macro root",
		Args:  cobra.ExactArgs(1),
	}
	description := cmd.Flags().String("description", "", "what the macro asks for, as `TEXT`")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		result, err := write(s, *dryRun, core.NewMacro{Name: args[0], Description: *description}.Plan)
		if err != nil {
			return err
		}
		return a.printWritten(result)
	}
	return cmd
}
