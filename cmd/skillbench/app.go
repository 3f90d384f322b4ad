package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/themes"
)

// app is what every subcommand shares: the common flags and the two output streams.
type app struct {
	dir       string
	format    format
	themeName string

	// These are set once the command line has proved well formed.
	theme       *themes.Theme
	out, errors *printer
}

type format string

const (
	formatText format = "text"
	formatJSON format = "json"
)

// moreFormats is the annotation by which a command takes formats beyond text and json, separated by spaces.
const moreFormats = "formats"

func formatsOf(cmd *cobra.Command) []string {
	return append([]string{string(formatText), string(formatJSON)}, strings.Fields(cmd.Annotations[moreFormats])...)
}

func completeFormats(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	return formatsOf(cmd), cobra.ShellCompDirectiveNoFileComp
}

// begin finishes checking the command line. Any error up to its end is bad usage.
func (a *app) begin(cmd *cobra.Command, _ []string) (err error) {
	if err := cmd.ValidateRequiredFlags(); err != nil {
		return err
	}
	if err := cmd.ValidateFlagGroups(); err != nil {
		return err
	}
	if formats := formatsOf(cmd); !slices.Contains(formats, string(a.format)) {
		return usagef("unknown format %q; choose %s", a.format, text.Series(formats, "or"))
	}
	if a.theme, err = themes.Choose(a.themeName); err != nil {
		return err
	}
	a.out, a.errors = newPrinter(os.Stdout, a.theme), newPrinter(os.Stderr, a.theme)
	return nil
}

// snapshot opens the repository around the working folder, and refuses a bad configuration.
func (a *app) snapshot() (*snapshot.Snapshot, error) {
	s, err := snapshot.Open(a.dir)
	if err != nil {
		return nil, err
	}
	return s, core.CheckConfig(s)
}

// path turns a path from the command line into one that holds under -C.
func (a *app) path(given string) string {
	if filepath.IsAbs(given) {
		return given
	}
	return filepath.Join(a.dir, given)
}
