package main

import (
	"github.com/spf13/cobra"

	"skillbench/core/contract"
	"skillbench/core/macro"
)

// argumentFlags adds --arg and --args, and returns what reads them.
func argumentFlags(cmd *cobra.Command) func() (macro.Args, error) {
	pairs := cmd.Flags().StringArray("arg", nil, "one argument, as `NAME=VALUE`; repeat it for more")
	object := cmd.Flags().String("args", "", "arguments as a `JSON` object")
	return func() (macro.Args, error) {
		args, err := macro.ParseArgs(*object, *pairs)
		if err != nil {
			return nil, usageError{err}
		}
		return args, nil
	}
}

// rootsFlag adds --root, and returns what gives its folders as they stand under -C.
func (a *app) rootsFlag(cmd *cobra.Command) func() []string {
	given := cmd.Flags().StringArray("root", nil, "take macros from `DIR` instead of the configured roots; repeat it, and the first wins")
	_ = cmd.MarkFlagDirname("root")
	return func() (roots []string) {
		for _, root := range *given {
			roots = append(roots, a.path(root))
		}
		return roots
	}
}

func (p *printer) warnOfUnused(names []string) {
	for _, name := range names {
		if _, isSlot := contract.FromPlaceholder(name); isSlot {
			p.warn("the argument " + name + " is not used: commands come from " + contract.FileName)
		} else {
			p.warn("the argument " + name + " is not used")
		}
	}
}
