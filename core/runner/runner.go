// Package runner starts child processes, passes signals on to them, and ends them whole.
package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"time"
)

// grace is how long a child has to end after it is asked to, and to let go of its output after it has ended.
const grace = 2 * time.Second

// Process is a program to run. A nil stream is the null device.
type Process struct {
	Args []string
	// Dir is an absolute path.
	Dir string
	// Env is the whole environment; nil passes ours on.
	Env            []string
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// line is set by Shell, since cmd.exe takes a command line and not a list.
	line string
}

// Status is a child's exit status. A signal gives 128 plus its number, as in a shell.
type Status int

// Interrupted is the status that a shell gives after ctrl+c.
const Interrupted Status = 130

// Run runs the process in the foreground, as a shell would: it may use the terminal, and the
// signals that would end us go to it and all that it started. The error means that it did not start.
func (p Process) Run() (Status, error) {
	signals := make(chan os.Signal, len(relayed))
	signal.Notify(signals, relayed...)
	defer signal.Stop(signals)

	cmd := p.command(context.Background())
	relay := inForeground(cmd)
	if err := cmd.Start(); err != nil {
		return 0, p.notStarted(err)
	}
	ended := make(chan struct{})
	go func() {
		// The process's state says all that the error would.
		_ = cmd.Wait()
		close(ended)
	}()
	for {
		select {
		case received := <-signals:
			relay(received)
		case <-ended:
			return statusOf(cmd.ProcessState), nil
		}
	}
}

// RunDetached runs the process away from the terminal, and leaves nothing of it running.
// When ctx is done, the whole process tree is ended and the error is ctx's.
func (p Process) RunDetached(ctx context.Context) (Status, error) {
	cmd := p.command(ctx)
	sweep := detach(cmd)
	if err := cmd.Start(); err != nil {
		return 0, p.notStarted(err)
	}
	_ = cmd.Wait()
	sweep()
	return statusOf(cmd.ProcessState), ctx.Err()
}

func (p Process) command(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, p.Args[0], p.Args[1:]...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.Dir, p.Env, grace
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.Stdin, p.Stdout, p.Stderr
	cmd.SysProcAttr = attributes(p.line)
	return cmd
}

func (p Process) notStarted(err error) error {
	if errors.Is(err, exec.ErrNotFound) {
		return notInstalled(p.Args[0])
	}
	return fmt.Errorf("cannot start %s: %w", p.Args[0], err)
}

// Find says why a program could not be started, if it could not. It starts nothing.
func Find(program string) error {
	if _, err := exec.LookPath(program); errors.Is(err, exec.ErrNotFound) {
		return notInstalled(program)
	} else if err != nil {
		return fmt.Errorf("%s is missing, or not executable", program)
	}
	return nil
}

func notInstalled(program string) error {
	return fmt.Errorf("%s is not installed, or not on PATH", program)
}

// Interruptible returns a context that is done once a signal has been received that Run passes on.
// It tells a caller not to start the next child, whatever status the last one chose.
func Interruptible(parent context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(parent, relayed...)
}
