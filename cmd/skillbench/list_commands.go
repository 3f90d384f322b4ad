package main

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/text"
)

type commandsJSON struct {
	File   string     `json:"file"`
	Exists bool       `json:"exists"`
	Slots  []slotJSON `json:"slots"`
}

type slotJSON struct {
	Name        contract.Slot `json:"name"`
	Tier        contract.Tier `json:"tier"`
	Placeholder string        `json:"placeholder"`
	contract.Binding
	Source      text.Place          `json:"source,omitzero"`
	Inherited   bool                `json:"inherited,omitempty"`
	Problem     string              `json:"problem,omitempty"`
	Suggestions []detect.Suggestion `json:"suggestions"`
	// SuggestedReason says why n/a would fit.
	SuggestedReason string `json:"suggested_na,omitempty"`
}

func (a *app) listCommandsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "commands",
		Short: "Show each slot's binding, and what could fill it",
		Args:  cobra.NoArgs,
	}
	scope := scopeFlag(cmd, "suggest commands for the working folder, even if it has no AGENTS.md")
	cmd.RunE = func(*cobra.Command, []string) error {
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		table, err := core.Commands(s, scope(s), slices.Collect(maps.Keys(core.Referrers(cmd.Context(), s)))...)
		if err != nil {
			return err
		}
		table = table.WithOffers(s)
		a.warnOfProblems(table)
		if a.format == formatJSON {
			return printJSON(commandsJSON{table.File, table.Exists, slotsJSON(table.Rows)})
		}
		a.printTable(table)
		return nil
	}
	return cmd
}

func slotsJSON(rows []core.Row) []slotJSON {
	slots := []slotJSON{}
	for _, row := range rows {
		slot := slotJSON{
			Name: row.Slot, Tier: row.Slot.Tier(), Placeholder: row.Slot.Placeholder(), Binding: row.Binding,
			Source: row.Source, Inherited: row.Inherited,
			Suggestions: append([]detect.Suggestion{}, row.Suggestions...), SuggestedReason: row.NotApplicable,
		}
		if row.State == contract.Stale {
			slot.Problem = row.Dead[0].Message
		}
		slots = append(slots, slot)
	}
	return slots
}

func (a *app) printTable(table core.Table) {
	out := a.out
	title := out.paint(out.Title, table.File)
	if !table.Exists {
		title += out.paint(out.Muted, " (not there yet)")
	}
	rows := [][]string{{title}}
	for i, row := range table.Rows {
		if tier := row.Slot.Tier(); i == 0 || tier != table.Rows[i-1].Slot.Tier() {
			rows = append(rows, nil, []string{out.paint(out.Muted, string(tier))})
		}
		rows = append(rows, out.rowCells(row))
	}
	out.columns(rows)
	if len(table.Missing()) > 0 {
		out.line("\nBind the rest in the workbench (skillbench), or with skillbench init or skillbench bind SLOT COMMAND.")
	}
}
