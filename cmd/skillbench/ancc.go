package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"skillbench/core/ancc"
	"skillbench/core/ancc/probe"
	"skillbench/core/repo"
)

func (a *app) anccCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ancc",
		Short: "Validate, draft or probe a command-line tool's SKILL.md",
		Long: `The Agent-Native CLI Convention (ANCC) describes a command-line tool to agents
in SKILL.md or docs/SKILL.md. Each subcommand takes DIR as the root.`,
		Args: onlySubcommands,
		RunE: func(*cobra.Command, []string) error {
			return usagef("say what to do: ancc validate, ancc init or ancc probe")
		},
	}
	cmd.AddCommand(a.anccValidateCommand(), a.anccInitCommand(), a.anccProbeCommand())
	return cmd
}

// anccRoot opens the optional DIR argument as the root, whatever lies above it.
func (a *app) anccRoot(args []string) (*repo.Repo, error) {
	if len(args) == 0 {
		return repo.Open(a.dir)
	}
	r, err := repo.Open(a.path(args[0]))
	if err != nil && strings.Contains(args[0], "github.com") {
		return nil, usagef("%s is not a folder; skillbench uses no network, so clone it first", args[0])
	}
	return r, err
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

// toolFlags name a program to run.
type toolFlags struct {
	bin     string
	timeout time.Duration
}

func (f *toolFlags) register(cmd *cobra.Command, binUsage string) {
	cmd.Flags().StringVar(&f.bin, "bin", "", binUsage)
	cmd.Flags().DurationVar(&f.timeout, "timeout", probe.DefaultTimeout, "time limit for each run of the tool")
}

func (a *app) tool(f toolFlags) (probe.Tool, error) {
	if f.timeout <= 0 {
		return probe.Tool{}, usagef("--timeout must be above zero")
	}
	path, err := probe.Locate(f.bin, a.path(f.bin))
	if err != nil {
		return probe.Tool{}, usagef("cannot run %s: %v", f.bin, err)
	}
	starting := func(line string) { a.errors.line(a.errors.paint(a.errors.Muted, "$ "+line)) }
	return probe.Tool{Path: path, Timeout: f.timeout, Starting: starting}, nil
}

// printVerdicts lists the results that did not pass, or all of them, and sums up.
func (a *app) printVerdicts(report ancc.Report, all bool) {
	out := a.out
	var rows [][]string
	echoes := 0
	for _, result := range report.Checks {
		switch {
		case !all && result.Echo:
			echoes++
		case all || result.Status != ancc.Pass:
			name, place := out.paint(out.Bold, result.Name), out.paint(out.Muted, result.String())
			rows = append(rows, []string{a.verdict(result.Status), name, place, out.paint(out.Text, result.Message)})
			if result.Help != "" && !result.Echo {
				rows = append(rows, []string{"", "", "", out.paint(out.Muted, result.Help)})
			}
		}
	}
	out.columns(rows)
	if echoes > 0 {
		out.line(out.paint(out.Muted, fmt.Sprintf("%d more unmet for the same cause; --verbose lists them", echoes)))
	}
	if len(rows) > 0 {
		out.line()
	}
	sum := report.Summary
	out.line("Result: ", a.verdict(report.Status), fmt.Sprintf(" (%d pass, %d fail, %d warn)", sum.Pass, sum.Fail, sum.Warn))
}

func (a *app) verdict(status ancc.Status) string {
	style := a.out.Warning
	switch status {
	case ancc.Pass:
		style = a.out.Success
	case ancc.Fail:
		style = a.out.Error
	}
	return a.out.paint(style, strings.ToUpper(string(status)))
}
