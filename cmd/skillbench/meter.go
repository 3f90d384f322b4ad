package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/charmbracelet/x/term"

	"skillbench/core/text"
)

// meter shows progress on one line of a terminal's stderr, once the work has taken long enough to notice.
type meter struct {
	label    string
	terminal bool

	mutex sync.Mutex
	due   time.Time
	shown bool
}

const meterInterval = 100 * time.Millisecond

func newMeter(label string) *meter {
	const widestLabel = 40
	return &meter{
		label:    text.Shorten(text.OneLine(label), widestLabel),
		terminal: term.IsTerminal(os.Stderr.Fd()) && os.Getenv("TERM") != "dumb",
		due:      time.Now().Add(meterInterval),
	}
}

func (m *meter) show(done, total int) {
	if !m.terminal {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if now := time.Now(); now.After(m.due) {
		m.due, m.shown = now.Add(meterInterval), true
		fmt.Fprintf(os.Stderr, "\rchecking %s: %d of %d files\x1b[K", m.label, done, total)
	}
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
}
