package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"skillbench/core/text"
)

// TestMain puts this binary on PATH as skillbench, so that every test drives the real main.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillbench": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			// An empty .git marks the root, whatever lies above the temporary folder.
			return os.MkdirAll(filepath.Join(env.WorkDir, ".git"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "crlf": crlf},
	})
}

// exits runs a program and checks its exit code: exits 125 skillbench run Test
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

// crlf saves files as Windows editors do, with a BOM and CRLF.
func crlf(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		saved := text.BOM + strings.ReplaceAll(ts.ReadFile(name), "\n", "\r\n")
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(saved), 0o644))
	}
}
