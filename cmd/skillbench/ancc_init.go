package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"skillbench/core/ancc"
	"skillbench/core/edit"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

func (a *app) anccInitCommand() *cobra.Command {
	var draft ancc.Draft
	var program toolFlags
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a SKILL.md with every required section",
		Long: `Write a SKILL.md with every required section and the breadcrumb. With --bin, its
commands and flags come from the tool's --help, which runs in a scratch folder,
under --dry-run too. TODO marks what only the author can say.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
	}
	dryRun := dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		r, err := a.anccRoot(args)
		if err != nil {
			return err
		}
		if _, err := draft.Target(r); err != nil {
			return err
		}
		if cmd.Flags().Changed("bin") {
			if err := a.describe(cmd, program, &draft); err != nil {
				return err
			}
		}
		draft.Name = ancc.ToolName(r, draft.Name)
		done, err := a.write(snapshot.New(r, "."), *dryRun, func(s *snapshot.Snapshot) (edit.Plan, error) { return draft.Plan(s.Repo) })
		if err == nil {
			err = a.printWritten(done)
		}
		if err == nil && !done.DryRun && a.format == formatText {
			a.out.line("Fill in its ", text.Count(strings.Count(draft.Text(), ancc.Gap), ancc.Gap), ", then run skillbench ancc validate.")
		}
		return err
	}
	program.register(cmd, "draft commands and flags from the --help of the tool at `PATH`")
	cmd.Flags().StringVar(&draft.Name, "name", "", "the tool's `NAME` (default: that of --bin, or of the folder)")
	cmd.Flags().BoolVar(&draft.Docs, "docs", false, "write docs/SKILL.md")
	cmd.Flags().BoolVar(&draft.Force, "force", false, "replace the file if it exists")
	return cmd
}

// describe fills a draft from the tool's own help.
func (a *app) describe(cmd *cobra.Command, program toolFlags, draft *ancc.Draft) error {
	tool, err := a.tool(program)
	if err != nil {
		return err
	}
	ctx, stop := runner.Interruptible(cmd.Context())
	defer stop()
	draft.Name = cmp.Or(draft.Name, tool.Name())
	draft.Help, err = tool.Describe(ctx)
	return err
}
