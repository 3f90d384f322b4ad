package dialog

import (
	"slices"
	"strings"
	"testing"

	"skillbench/tui/ui"
)

func TestOutputReadsAsATerminalWouldShowIt(t *testing.T) {
	var o output
	for _, chunk := range []string{"10%\r", "100%\r", "\n\x1b[3", "2mok\x1b[0m\x07\n", "no newline yet"} {
		_, _ = o.Write([]byte(chunk))
	}
	want := []string{"100%", `ok\x07`, "no newline", " yet"}
	if got := tail(ui.Frame{Width: 10, Height: 9}, o.raw()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOutputIsBounded(t *testing.T) {
	var o output
	_, _ = o.Write([]byte(strings.Repeat("y\n", 3*keptLines) + strings.Repeat("x", 3*keptWidth)))
	if lines := o.raw(); len(lines) != keptLines+1 || len(lines[keptLines]) != keptWidth {
		t.Errorf("kept %d lines, the last of %d bytes", len(lines), len(lines[len(lines)-1]))
	}
}
