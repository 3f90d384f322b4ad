package main

import (
	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/shell"
	"skillbench/core/text"
)

type bindJSON struct {
	File string        `json:"file"`
	Slot contract.Slot `json:"slot"`
	contract.Binding
	written
}

func (a *app) bindCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bind SLOT (COMMAND | --na REASON | --unset)",
		Short: "Change one binding",
		Long:  "Change one binding, in the nearest AGENTS.md from the working folder up.",
		Example: `  skillbench bind Test 'go test ./...'
  skillbench bind Benchmark --na 'no benchmarks'
  skillbench -C packages/web bind Test 'pnpm test' --here`,
		ValidArgsFunction: a.completeSlots,
	}
	reason := cmd.Flags().String("na", "", "mark the slot as not applicable, with a `REASON`")
	unset := cmd.Flags().Bool("unset", false, "leave the slot unbound")
	scope := scopeFlag(cmd, "start a nested AGENTS.md in the working folder")
	force, dryRun := forceFlag(cmd), dryRunFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		binding, err := requestedBinding(args, cmd.Flags().Changed("na"), *reason, *unset)
		if err != nil {
			return err
		}
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		// A file that cannot be read is reported by the write, if it is the one to change.
		scopes, _ := s.Contract(s.Dir)
		slot, err := scopes.ParseSlot(args[0])
		if err != nil {
			return err
		}
		request := core.Bind{Dir: scope(s), Assignments: []contract.Assignment{{Slot: slot, Binding: binding}}, Force: *force}
		result, err := a.write(s, *dryRun, request.Plan)
		if err != nil {
			return err
		}
		if dead := core.WhyStale(s, request.Dir, binding); len(dead) > 0 {
			binding.State = contract.Stale
			a.errors.warn(dead[0].Message)
		}
		file, _ := contract.Locate(s.Repo, request.Dir)
		return a.printBind(bindJSON{file, slot, binding, result})
	}
	return cmd
}

func requestedBinding(args []string, notApplicable bool, reason string, unset bool) (contract.Binding, error) {
	switch {
	case len(args) == 2 && !notApplicable && !unset:
		return contract.Runs(args[1]), nil
	case len(args) == 1 && notApplicable && !unset:
		return contract.DoesNotApply(reason), nil
	case len(args) == 1 && unset && !notApplicable:
		return contract.Nothing(), nil
	case len(args) > 2 && !notApplicable && !unset:
		meant := shell.Join([]string{"bind", args[0], shell.Join(args[1:])})
		return contract.Binding{}, usagef("the command must be one argument: skillbench %s", meant)
	}
	return contract.Binding{}, usagef("bind takes a slot and one of COMMAND, --na REASON or --unset")
}

func (a *app) printBind(result bindJSON) error {
	switch {
	case a.format == formatJSON:
		return printJSON(result)
	case result.DryRun || len(result.Files) == 0:
		return a.printWritten(result.written)
	}
	cells := a.out.slotCells(result.Slot, result.Binding)
	a.out.columns([][]string{append(cells, a.out.paint(a.out.Muted, "written to "+text.Series(result.Files, "and")))})
	return nil
}
