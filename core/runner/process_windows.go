package runner

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

var relayed = []os.Signal{os.Interrupt}

// Shell returns the process that runs a command line in dir.
func Shell(dir, line string) Process {
	return Process{Args: []string{"cmd"}, Dir: dir, line: `cmd /d /s /c "` + line + `"`}
}

func attributes(line string) *syscall.SysProcAttr { return &syscall.SysProcAttr{CmdLine: line} }

// inForeground relays nothing: the console sends ctrl+c to every process attached to it.
func inForeground(*exec.Cmd) (relay func(os.Signal)) { return func(os.Signal) {} }

func detach(cmd *exec.Cmd) (sweep func()) {
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
	cmd.Cancel = func() error { return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
	return func() {}
}

func statusOf(state *os.ProcessState) Status { return Status(state.ExitCode()) }
