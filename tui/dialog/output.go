package dialog

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"

	"skillbench/tui/ui"
)

// Only the end of a command's output is kept, so one that never stops printing costs no more memory.
const (
	keptLines = 2000
	keptWidth = 2000
)

// output collects what a child prints, as plain lines. It is safe for concurrent use.
type output struct {
	mu      sync.Mutex
	lines   []string
	partial []byte
	// returned is set after a carriage return: the next text redraws the line, as a progress bar does.
	returned bool
}

func (o *output) Write(chunk []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for rest := chunk; len(rest) > 0; {
		end := bytes.IndexAny(rest, "\r\n")
		if end < 0 {
			o.extend(rest)
			break
		}
		o.extend(rest[:end])
		if o.returned = rest[end] == '\r'; !o.returned {
			o.lines, o.partial = append(o.lines, string(o.partial)), o.partial[:0]
		}
		rest = rest[end+1:]
	}
	o.lines = o.lines[max(len(o.lines)-keptLines, 0):]
	return len(chunk), nil
}

func (o *output) extend(part []byte) {
	if o.returned && len(part) > 0 {
		o.partial, o.returned = o.partial[:0], false
	}
	o.partial = append(o.partial, part[:min(len(part), keptWidth-len(o.partial))]...)
}

// raw returns the lines so far, the unfinished one included.
func (o *output) raw() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	lines := slices.Clone(o.lines)
	if len(o.partial) > 0 {
		lines = append(lines, string(o.partial))
	}
	return lines
}

// tail wraps the end of lines to fill the frame, with the child's escape sequences taken out.
func tail(f ui.Frame, lines []string) []string {
	var rows []string
	for i := len(lines) - 1; i >= 0 && len(rows) < f.Height; i-- {
		plain := ui.Safe(ui.Untab(ansi.Strip(lines[i])))
		rows = append(strings.Split(ansi.Hardwrap(plain, max(f.Width, 1), true), "\n"), rows...)
	}
	return rows[max(len(rows)-f.Height, 0):]
}
