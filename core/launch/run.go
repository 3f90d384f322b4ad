package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"skillbench/core/runner"
)

// Streams are where a launch's output goes as it comes.
type Streams struct {
	Stdout, Stderr io.Writer
	// Announce is told of each turn as it starts.
	Announce func(*Turn)
}

// Run runs the opening turn and, if that succeeds and ctx is not done, the closing one. It returns the last status.
func (l *Launch) Run(ctx context.Context, streams Streams) (runner.Status, error) {
	if err := findPrograms(l.Opening.Command, cmp.Or(l.Closing, l.Opening).Command); err != nil {
		return 0, err
	}
	status, err := l.runTurn(ctx, l.Opening, streams)
	if status != 0 || err != nil || l.Closing == nil {
		return status, err
	}
	if l.SessionID == "" {
		return 0, errors.New("the host named no conversation, so the closing turn was not sent")
	}
	l.Closing.Command = withSession(l.Closing.Command, l.SessionID)
	return l.runTurn(ctx, l.Closing, streams)
}

func (l *Launch) runTurn(ctx context.Context, turn *Turn, streams Streams) (runner.Status, error) {
	process := runner.Process{Args: turn.Command, Dir: l.dir, Stdin: strings.NewReader(turn.Text), Stdout: streams.Stdout, Stderr: streams.Stderr}
	events := &eventWriter{Streams: streams}
	if l.events {
		process.Stdout = events
	}
	streams.Announce(turn)
	status, err := process.Run()
	if err != nil {
		return 0, err
	}
	events.flush()
	if events.failed {
		status = cmp.Or(status, 1)
	}
	// A host may exit 0 when it is interrupted, and that is no success.
	if ctx.Err() != nil {
		status = cmp.Or(status, runner.Interrupted)
	}
	turn.ExitCode = &status
	if l.SessionID = cmp.Or(l.SessionID, events.thread); events.thread != "" && events.thread != l.SessionID {
		return status, fmt.Errorf("the host sent the closing turn to the conversation %s, not %s", events.thread, l.SessionID)
	}
	return status, nil
}
