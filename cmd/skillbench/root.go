package main

import (
	"cmp"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"skillbench/themes"
)

// version is set by a release build.
var version string

// buildCommands are hidden commands that only a tagged build has.
var buildCommands []*cobra.Command

func currentVersion() string {
	built := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		built = strings.TrimPrefix(strings.Trim(info.Main.Version, "()"), "v")
	}
	return cmp.Or(version, built, "devel")
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "skillbench [DIR]",
		Short: "Make a repository ready for coding agents, and keep it so",
		Long: `Make a repository ready for coding agents, and keep it so.

With no subcommand, skillbench opens the workbench: the AGENTS.md command table,
findings, skills and macros. Without a terminal it behaves as "skillbench check".`,
		Version:           currentVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: a.begin,
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.dir, "directory", "C", ".", "work as if started in `DIR`")
	flags.StringVar((*string)(&a.format), "format", string(formatText), "output `FORMAT`: text or json")
	flags.StringVar(&a.themeName, "theme", "", "colour `THEME`: "+strings.Join(themes.Names(), ", ")+", or a TOML file")
	_ = root.MarkPersistentFlagDirname("directory")
	_ = root.RegisterFlagCompletionFunc("format", completeFormats)
	_ = root.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(themes.Names(), cobra.ShellCompDirectiveDefault))

	root.AddCommand(
		a.initCommand(),
		a.listCommand(),
		a.bindCommand(),
		a.runCommand(),
		a.renderCommand(),
		a.launchCommand(),
		a.checkCommand(),
		a.newCommand(),
		a.anccCommand(),
		a.doctorCommand(),
	)
	root.AddCommand(buildCommands...)
	a.addWorkbench(root)
	return root
}
