package main

import (
	"os"
	"path/filepath"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui"
	"skillbench/tui/dialog"
)

// addWorkbench makes the workbench what the root command does by itself.
func (a *app) addWorkbench(root *cobra.Command) {
	noMouse := root.Flags().Bool("no-mouse", false, "leave the mouse to the terminal, for selecting text")
	root.Args = a.oneFolder
	root.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 1 {
			a.dir = a.path(args[0])
		}
		if !term.IsTerminal(os.Stdin.Fd()) || !term.IsTerminal(os.Stdout.Fd()) || a.format != formatText {
			return a.check(cmd.Context(), checkFlags{}, nil)
		}
		// A bad configuration is not refused here: the Findings pane shows it, and opens the editor there.
		s, err := snapshot.Open(a.dir)
		if err != nil {
			return err
		}
		changes, err := tui.Run(cmd.Context(), s, tui.Options{Theme: a.theme, Mouse: !*noMouse})
		a.printChanges(changes)
		return err
	}
}

// oneFolder takes at most one argument, and tells a misspelt subcommand from a folder.
func (a *app) oneFolder(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(a.path(args[0])); err == nil || filepath.Base(args[0]) != args[0] {
		return cobra.MaximumNArgs(1)(root, args)
	}
	var names []string
	for _, sub := range root.Commands() {
		if !sub.Hidden {
			names = append(names, sub.Name())
		}
	}
	all := " that exists; the subcommands are " + text.Series(names, "and")
	return usagef("%q is neither a subcommand nor a folder%s", args[0], text.DidYouMean(args[0], names, all))
}

// printChanges leaves a record in the terminal, since the workbench's own screen is gone.
func (a *app) printChanges(changes tui.Changes) {
	for _, plan := range changes.Plans {
		a.out.say("Wrote " + dialog.Files(plan.Files()) + ": " + plan.Title + ".")
	}
	for _, tried := range changes.Tried {
		var names []string
		for _, file := range tried.Trial.Changed {
			names = append(names, file.Path)
		}
		a.out.say("Trying " + tried.Command + " changed " + dialog.Files(names) + ".")
	}
}
