// Package tui is the workbench: a root that routes messages and lays out the panes.
package tui

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"skillbench/core/snapshot"
	"skillbench/themes"
	"skillbench/tui/watch"
)

// framesPerSecond is the most that Bubble Tea allows. It draws only frames that differ.
const framesPerSecond = 120

// Options are the user's choices for a run of the workbench.
type Options struct {
	Theme *themes.Theme
	Mouse bool
}

// Run shows the workbench until the user quits or a signal ends it, and returns what was changed.
// Whatever ends it, the terminal is restored, no write is cut short and no tried command is left running.
func Run(ctx context.Context, s *snapshot.Snapshot, options Options) (Changes, error) {
	// Bubble Tea handles the interrupt and the termination signal, but not these.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()

	r := newRoot(s, options)
	if r.watcher, r.watchErr = watch.New(s.Repo); r.watchErr == nil {
		defer r.watcher.Close()
	}
	// Left to itself, Bubble Tea would start tmux to ask about colours. The environment says enough.
	colours := tea.WithColorProfile(colorprofile.Env(os.Environ()))
	_, err := tea.NewProgram(r, tea.WithContext(ctx), tea.WithFPS(framesPerSecond), colours).Run()
	r.closeDialogs(0)
	if errors.Is(err, tea.ErrInterrupted) || errors.Is(err, context.Canceled) {
		err = nil
	}
	return Changes{Plans: r.journal.close(), Tried: r.tried}, err
}
