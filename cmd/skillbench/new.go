package main

import "github.com/spf13/cobra"

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new skill|macro NAME",
		Short: "Start a skill or a macro that passes check",
		Args:  onlySubcommands,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say what to start: new skill NAME, or new macro NAME")
		},
	}
	cmd.AddCommand(
		a.newSkillCommand(),
		a.newMacroCommand(),
	)
	return cmd
}
