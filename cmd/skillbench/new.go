package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
)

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

func (a *app) newMacroCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "macro NAME",
		Short: "Start a macro in the first macro root",
		Args:  cobra.ExactArgs(1),
	}
	description := cmd.Flags().String("description", "", "what the macro asks for, as `TEXT`")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return a.scaffold(*dryRun, core.NewMacro{Name: args[0], Description: *description}.Plan)
	}
	return cmd
}

func (a *app) newSkillCommand() *cobra.Command {
	var request core.NewSkill
	cmd := &cobra.Command{
		Use:   "skill NAME",
		Short: "Start a skill",
		Long: `Start a skill.

It goes in the repository's own skills folder, or in .agents/skills, which every
host but Claude Code searches.`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&request.Description, "description", "", "what the skill does and when to use it, as `TEXT`")
	cmd.Flags().StringVar(&request.Folder, "in", "", "the skills `FOLDER`, from the root")
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		request.Name = args[0]
		return a.scaffold(*dryRun, request.Plan)
	}
	return cmd
}

func (a *app) scaffold(dryRun bool, planner core.Planner) error {
	s, err := a.snapshot()
	if err != nil {
		return err
	}
	result, err := a.write(s, dryRun, planner)
	if err != nil {
		return err
	}
	return a.printWritten(result)
}
