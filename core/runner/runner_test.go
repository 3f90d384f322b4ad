//go:build unix

package runner

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func TestArgumentsStayText(t *testing.T) {
	arguments := []string{"plain", "", "a b", "$HOME `id` $(id)", "it's", "*", "x\ny", `\`, "#", "; exit 9", "~"}
	want := "[" + strings.Join(arguments, "][") + "]"
	for _, line := range []string{"printf [%s]", "printf [%s] # a note", "true && (cd . && printf [%s]);", "printf [%s] 2>&1", "{ printf [%s]; }"} {
		full, err := WithArguments(line, arguments)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		process := Shell(t.TempDir(), full)
		process.Stdout = &out
		if status, err := process.Run(); status != 0 || err != nil || out.String() != want {
			t.Errorf("%s printed %q, with status %d, %v", full, &out, status, err)
		}
	}
	for _, line := range []string{"for a in b; do c; done", "A=b", "echo 'open"} {
		if full, err := WithArguments(line, arguments); err == nil {
			t.Errorf("%s became %s", line, full)
		}
	}
}

func TestStatus(t *testing.T) {
	for line, want := range map[string]Status{"exit 7": 7, "kill -TERM $$": 143} {
		if got, err := Shell(t.TempDir(), line).Run(); got != want || err != nil {
			t.Errorf("%s: %d, %v", line, got, err)
		}
	}
	if _, err := (Process{Args: []string{"no-such-program"}}).Run(); err == nil || !strings.Contains(err.Error(), "no-such-program is not installed") {
		t.Errorf("got %v", err)
	}
}

func TestCancelEndsTheWholeTree(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	process := Shell(t.TempDir(), `(trap '' TERM; echo ready; sleep 1000) & wait`)
	process.Stdout = writer
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = bufio.NewReader(reader).ReadString('\n')
		cancel()
	}()
	if _, err := process.RunDetached(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	// The pipe ends only once every process that holds it has.
	writer.Close()
	if _, err := io.ReadAll(reader); err != nil {
		t.Error(err)
	}
}
