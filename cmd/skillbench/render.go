package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/macro"
	"skillbench/core/text"
)

type renderJSON struct {
	core.Rendered
	written
}

func (a *app) renderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render MACRO|FILE",
		Short: "Fill a macro or a task template",
		Long: `Fill a macro or a task template.

A macro is Liquid. In any other file, {{cmdTest}} and its kin come from the command
table, and other placeholders from --arg, git and the clock. A slot that is not bound is refused.`,
		Example: `  skillbench render review-pr --arg pr=42
  skillbench render .agents/templates/task.md --arg slug=cart --out tasks/cart.md`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: a.completeMacros,
	}
	arguments, roots := argumentFlags(cmd), a.rootsFlag(cmd)
	out := cmd.Flags().StringP("out", "o", "", "write to `FILE` in the repository instead of stdout")
	force, dryRun := cmd.Flags().Bool("force", false, "let --out replace a file"), dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		given, err := arguments()
		if err != nil {
			return err
		}
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		rendered, err := core.Render{Target: args[0], Path: a.path(args[0]), Args: given, Roots: roots()}.Run(cmd.Context(), s)
		if err != nil {
			return err
		}
		a.errors.warnOfGaps(rendered)
		if *out == "" {
			return a.printRendered(rendered)
		}
		result, err := a.write(s, *dryRun, rendered.Save(a.path(*out), *force))
		if err != nil {
			return err
		}
		if a.format == formatJSON {
			return printJSON(renderJSON{rendered, result})
		}
		return a.printWritten(result)
	}
	return cmd
}

func (a *app) printRendered(rendered core.Rendered) error {
	if a.format == formatJSON {
		return printJSON(rendered)
	}
	_, err := fmt.Fprint(os.Stdout, text.Printable(rendered.Text))
	return err
}

func (p *printer) warnOfGaps(rendered core.Rendered) {
	p.warnOfUnused(rendered.Unused)
	if len(rendered.Unfilled) > 0 {
		p.warn("left unfilled: " + strings.Join(rendered.Unfilled, ", ") + "; pass --arg NAME=VALUE")
	}
}

func (a *app) completeMacros(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	s, err := a.snapshot()
	if err != nil || len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	registry, _ := macro.Load(s)
	var names []string
	for _, m := range registry {
		if len(m.Faults) == 0 && m.ShadowedBy == "" && strings.HasPrefix(m.Name, typed) {
			names = append(names, m.Name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
