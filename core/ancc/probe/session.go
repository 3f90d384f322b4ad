// Package probe runs a tool in a scratch folder and home, to learn what it offers and whether its SKILL.md is true.
package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"skillbench/core/runner"
	"skillbench/core/shell"
)

const (
	// DefaultTimeout is how long one run may take.
	DefaultTimeout = 10 * time.Second
	// maxOutput is how much of each stream is kept.
	maxOutput = 1 << 20
)

// Tool is a program to probe.
type Tool struct {
	// Path is absolute.
	Path    string
	Timeout time.Duration
	// Starting is told each command line before it runs.
	Starting func(line string)
}

// Locate returns the absolute path of a program: file, or else the bare name that was typed, on PATH.
// The error is the cause alone, without the name.
func Locate(typed, file string) (string, error) {
	name, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(name); (err != nil || info.IsDir()) && filepath.Base(typed) == typed {
		name = typed
	}
	path, err := exec.LookPath(name)
	if failure, ok := errors.AsType[*exec.Error](err); ok {
		return "", cmp.Or(errors.Unwrap(failure.Err), failure.Err)
	}
	return path, err
}

// Name is what the program is called on a command line.
func (t Tool) Name() string { return strings.TrimSuffix(filepath.Base(t.Path), ".exe") }

// session is a series of runs that share one scratch folder and home.
type session struct {
	Tool
	ctx     context.Context
	scratch string
	runs    []run
	// err is the first failure to start the program, or the cancellation. Nothing runs after it.
	err error
}

// run is one finished process.
type run struct {
	line           string
	status         int
	stdout, stderr string
	timedOut       bool
}

func (t Tool) open(ctx context.Context) *session {
	s := &session{Tool: t, ctx: ctx}
	s.startAfresh()
	return s
}

// startAfresh gives later runs an empty folder and home.
func (s *session) startAfresh() {
	s.close()
	var err error
	s.scratch, err = os.MkdirTemp("", "skillbench-probe-")
	for _, folder := range []string{"work", "home", "tmp"} {
		if err == nil {
			err = os.Mkdir(filepath.Join(s.scratch, folder), 0o700)
		}
	}
	if err != nil {
		s.err = fmt.Errorf("cannot make a scratch folder: %w", err)
	}
}

func (s *session) close() { _ = os.RemoveAll(s.scratch) }

// environment holds none of the user's variables but the search path, so the tool finds no credentials in it.
func (s *session) environment() []string {
	home, tmp := filepath.Join(s.scratch, "home"), filepath.Join(s.scratch, "tmp")
	env := []string{"NO_COLOR=1", "TERM=dumb", "COLUMNS=200", "LANG=C.UTF-8"}
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"} {
		env = append(env, name+"="+home)
	}
	for _, name := range []string{"TMPDIR", "TMP", "TEMP"} {
		env = append(env, name+"="+tmp)
	}
	return append(env, "PATH="+os.Getenv("PATH"))
}

func (s *session) run(args ...string) run {
	result := run{line: shell.Join(slices.Concat([]string{s.Name()}, args))}
	if s.err != nil {
		return result
	}
	s.Starting(result.line)
	ctx, cancel := context.WithTimeout(s.ctx, s.Timeout)
	defer cancel()
	var stdout, stderr capped
	status, err := runner.Process{
		Args: slices.Concat([]string{s.Path}, args), Dir: filepath.Join(s.scratch, "work"), Env: s.environment(),
		Stdout: &stdout, Stderr: &stderr,
	}.RunDetached(ctx)
	result.timedOut = errors.Is(err, context.DeadlineExceeded)
	if s.ctx.Err() != nil {
		s.err = errors.New("interrupted")
	} else if !result.timedOut {
		s.err = err
	}
	result.status, result.stdout, result.stderr = int(status), stdout.kept.String(), stderr.kept.String()
	s.runs = append(s.runs, result)
	return result
}

// files lists what the runs have left in the scratch folder and home.
func (s *session) files() []string {
	var names []string
	for _, place := range []struct{ folder, shownAs string }{{"work", ""}, {"home", "~/"}} {
		root := filepath.Join(s.scratch, place.folder)
		_ = filepath.WalkDir(root, func(name string, entry os.DirEntry, err error) error {
			if relative, _ := filepath.Rel(root, name); err == nil && !entry.IsDir() {
				names = append(names, place.shownAs+filepath.ToSlash(relative))
			}
			return nil
		})
	}
	return names
}

// capped keeps the start of a stream and drops the rest, so that the writer never blocks.
type capped struct{ kept bytes.Buffer }

func (c *capped) Write(p []byte) (int, error) {
	c.kept.Write(p[:min(len(p), maxOutput-c.kept.Len())])
	return len(p), nil
}
