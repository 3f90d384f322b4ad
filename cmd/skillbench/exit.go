package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// exitCode ends the program. As an error it prints nothing: the command has said all that it had to.
type exitCode int

const (
	exitDone    exitCode = 0
	exitFailed  exitCode = 1
	exitUsage   exitCode = 2
	exitBlocked exitCode = 125
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// usageError is a command line that asks for nothing that can be done.
type usageError struct{ error }

func usagef(format string, values ...any) error { return usageError{fmt.Errorf(format, values...)} }

// finish returns the code with which the program ends, once a command has returned.
func (a *app) finish(cmd *cobra.Command, err error) exitCode {
	code := a.report(err)
	if a.out == nil && code == exitUsage {
		fmt.Fprintln(os.Stderr, "usage:", cmd.UseLine())
	} else if a.out != nil && code == exitDone {
		code = a.report(a.out.failure)
	}
	return code
}

// report prints a command's error, and returns the code to exit with.
func (a *app) report(err error) exitCode {
	if code, silent := errors.AsType[exitCode](err); silent || err == nil {
		return code
	}
	fmt.Fprintln(os.Stderr, "skillbench:", text.Printable(err.Error())+remedy(err))
	switch {
	case a.out == nil, is[usageError](err), is[*config.Error](err), is[*repo.NotFoundError](err):
		return exitUsage
	case is[*core.BlockedError](err):
		return exitBlocked
	}
	return exitFailed
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// remedy is the next step, where it is a flag that core knows nothing of.
func remedy(err error) string {
	if is[*contract.GeneratedError](err) {
		return "; change the block's source, or pass --force"
	}
	return ""
}
