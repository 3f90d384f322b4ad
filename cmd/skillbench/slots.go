package main

import (
	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// scopeFlag adds --here, and returns what picks the folder whose AGENTS.md a command works on.
func scopeFlag(cmd *cobra.Command, usage string) func(*snapshot.Snapshot) string {
	here := cmd.Flags().Bool("here", false, usage)
	return func(s *snapshot.Snapshot) string {
		if *here {
			return s.Dir
		}
		return core.NearestScope(s)
	}
}

func forceFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("force", false, "edit even a block that is marked as generated")
}

// completeSlots offers the slots of the working folder's table, each with its binding.
func (a *app) completeSlots(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if s, err := a.snapshot(); err == nil {
		table, _ := core.Commands(s, core.NearestScope(s))
		for _, row := range table.Rows {
			names = append(names, cobra.CompletionWithDesc(string(row.Slot), text.OneLine(row.String())))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// slotCells is a slot's mark, name and binding, for columns.
func (p *printer) slotCells(slot contract.Slot, binding contract.Binding) []string {
	mark, markStyle, style := "✓", p.Success, lipgloss.NewStyle()
	switch binding.State {
	case contract.Stale:
		mark, markStyle = "✗", p.Error
	case contract.NotApplicable:
		mark, markStyle, style = "-", p.Muted, p.Muted
	case contract.Unbound:
		mark, markStyle, style = "?", p.Muted, p.Muted
		if slot.Tier() == contract.Required {
			markStyle = p.Warning
		}
	}
	return []string{p.paint(markStyle, mark) + " " + p.paint(p.Bold, string(slot)), p.paint(style, binding.String())}
}

// rowCells is slotCells with what a reader most needs next: why it is stale, where it comes from, or what could fill it.
func (p *printer) rowCells(row core.Row) []string {
	cells := p.slotCells(row.Slot, row.Binding)
	remark := ""
	switch {
	case row.State == contract.Stale:
		return append(cells, p.paint(p.Error, row.Dead[0].Message))
	case row.Inherited:
		remark = "from " + row.Source.File
	case row.State != contract.Unbound:
		return cells
	case len(row.Suggestions) > 0:
		best := row.Suggestions[0]
		remark = "suggested: " + best.Command + " (" + string(best.Confidence) + ")"
	case row.NotApplicable != "":
		remark = "n/a would fit: " + row.NotApplicable
	}
	return append(cells, p.paint(p.Muted, remark))
}

// warnOfProblems names the broken manifests whose tasks could not be offered.
func (a *app) warnOfProblems(table core.Table) {
	for _, problem := range table.Problems {
		a.errors.warn(problem.Source.String() + ": " + problem.Message)
	}
}
