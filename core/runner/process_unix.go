//go:build unix

package runner

import (
	"os"
	"os/exec"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

var relayed = []os.Signal{syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP}

// Shell returns the process that runs a command line in dir. As with system(3), the shell need not be on PATH.
func Shell(dir, line string) Process { return Process{Args: []string{"/bin/sh", "-c", line}, Dir: dir} }

func attributes(string) *syscall.SysProcAttr { return &syscall.SysProcAttr{} }

// inForeground returns how to pass a signal on. On a terminal the child shares our process group, so
// that it can read the keyboard and be suspended with us. Elsewhere it gets a group of its own to signal.
func inForeground(cmd *exec.Cmd) (relay func(os.Signal)) {
	if !hasTerminal() {
		cmd.SysProcAttr.Setpgid = true
		return func(received os.Signal) { _ = syscall.Kill(-cmd.Process.Pid, received.(syscall.Signal)) }
	}
	return func(received os.Signal) {
		// The terminal sends these two to the whole group itself, and a second ctrl+c often means "abort".
		if (received == syscall.SIGINT || received == syscall.SIGQUIT) && ownsTerminal() {
			return
		}
		signalEach(append(descendants(cmd.Process.Pid), cmd.Process.Pid), received.(syscall.Signal))
	}
}

func hasTerminal() bool {
	_, err := terminalGroup()
	return err == nil
}

func ownsTerminal() bool {
	group, err := terminalGroup()
	return err == nil && group == syscall.Getpgrp()
}

func terminalGroup() (int, error) {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return 0, err
	}
	defer terminal.Close()
	return unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
}

// detach gives the child a session of its own, and returns what kills whatever is left of it.
func detach(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr.Setsid = true
	// A descendant may have moved to another group, and cannot be traced once its parent has gone.
	var tree []int
	cmd.Cancel = func() error {
		tree = descendants(cmd.Process.Pid)
		signalEach(append(tree, -cmd.Process.Pid), syscall.SIGTERM)
		return nil
	}
	return func() { signalEach(append(tree, -cmd.Process.Pid), syscall.SIGKILL) }
}

func signalEach(pids []int, signal syscall.Signal) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, signal)
	}
}

// descendants lists the processes below pid.
func descendants(pid int) []int {
	table := processes()
	tree := []int{pid}
	for i := 0; i < len(tree); i++ {
		for _, p := range table {
			if p.parent == tree[i] && !slices.Contains(tree, p.id) {
				tree = append(tree, p.id)
			}
		}
	}
	return tree[1:]
}

type process struct{ id, parent int }

func statusOf(state *os.ProcessState) Status {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return Status(128 + wait.Signal())
	}
	return Status(state.ExitCode())
}
