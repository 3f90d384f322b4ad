package main

import (
	"github.com/spf13/cobra"

	"skillbench/core/text"
)

func (a *app) listCommand() *cobra.Command {
	// The bare command is "list commands" under another name.
	list := a.listCommandsCommand()
	list.Use, list.Short = "list [commands|skills|macros|rules]", "Show the commands, skills, macros or rules"
	list.Long, list.Args = list.Short+"; the commands by default.", onlySubcommands
	list.AddCommand(
		a.listCommandsCommand(),
		a.listMacrosCommand(),
		a.listSkillsCommand(),
		a.listRulesCommand(),
	)
	return list
}

// onlySubcommands refuses any argument, and names the subcommands that it could have been.
func onlySubcommands(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	return usagef("%s has no %q; choose %s", cmd.Name(), args[0], text.Series(names, "or"))
}
