package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
)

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
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		request.Name = args[0]
		result, err := write(s, *dryRun, request.Plan)
		if err != nil {
			return err
		}
		return a.printWritten(result)
	}
	return cmd
}
