package main

import (
	"slices"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/edit"
	"skillbench/core/snapshot"
)

type initJSON struct {
	File string `json:"file"`
	written
	// Bound holds the slots that this run filled, and Unbound and Stale those that are left.
	Bound   []slotJSON `json:"bound"`
	Unbound []slotJSON `json:"unbound"`
	Stale   []slotJSON `json:"stale"`
}

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Create or complete the Commands section of AGENTS.md",
		Long: `Create or complete the Commands section of AGENTS.md.

Only unbound slots are filled, and only with high-confidence suggestions. What is
left is listed. Where a CLAUDE.md would hide AGENTS.md, it gains the import.`,
		Args: cobra.NoArgs,
	}
	scope := scopeFlag(cmd, "start a nested AGENTS.md in the working folder")
	force, dryRun := forceFlag(cmd), dryRunFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		var request core.Init
		result, err := a.write(s, *dryRun, func(s *snapshot.Snapshot) (edit.Plan, error) {
			table, err := core.Commands(s, scope(s))
			if err != nil {
				return edit.Plan{}, err
			}
			request = core.Init{Table: table.WithOffers(s), Force: *force}
			return request.Plan(s)
		})
		if err != nil {
			return err
		}
		a.warnOfProblems(request.Table)
		return a.printInit(request, result)
	}
	return cmd
}

func (a *app) printInit(request core.Init, result written) error {
	bound, stale, left := request.Rows()
	if a.format == formatJSON {
		return printJSON(initJSON{request.Table.File, result, slotsJSON(bound), slotsJSON(left), slotsJSON(stale)})
	}
	if err := a.printWritten(result); err != nil {
		return err
	}
	// A dry run's stdout is the diff alone, so that it can be applied.
	out := a.out
	if result.DryRun {
		out, bound = a.errors, nil
	}
	var rows [][]string
	for _, row := range slices.Concat(bound, stale, left) {
		rows = append(rows, out.rowCells(row))
	}
	out.columns(rows)
	if len(left)+len(stale) > 0 {
		out.line("\nBind what is left with skillbench bind SLOT COMMAND, or mark it with skillbench bind SLOT --na REASON.")
	}
	return nil
}
