package findings

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/config"
	"skillbench/core/lint"
	"skillbench/tui/ui"
)

// quietFor is how long a check may run before its progress is worth showing.
const quietFor = 150 * time.Millisecond

// check is one run of the rules that has not ended yet.
type check struct {
	cancel      context.CancelFunc
	done, total atomic.Int64
	started     time.Time
}

// recheck runs the rules over the snapshot, in place of any run that is under way.
func (p *Pane) recheck() tea.Cmd {
	if p.check != nil {
		p.check.cancel()
	}
	ctx, cancel := context.WithCancel(context.Background())
	c, s := &check{cancel: cancel, started: time.Now()}, p.snap
	p.check = c
	options := lint.Options{Advice: p.advice, Progress: func(done, total int) {
		c.done.Store(int64(done))
		c.total.Store(int64(total))
	}}
	run := func() lint.Result {
		defer cancel()
		result, err := lint.Run(ctx, s, options)
		if fault, ok := errors.AsType[*config.Error](err); ok {
			result.Findings = []lint.Finding{configFinding(fault)}
		}
		return result
	}
	ended := func(result lint.Result) tea.Cmd { return p.checked(c, result) }
	return tea.Batch(ui.Load(run, ended), ui.Redraw(func() bool { return p.check == c }))
}

// configFinding lists a bad configuration like any other fault, so that e opens it at the line.
func configFinding(fault *config.Error) lint.Finding {
	return lint.Finding{
		Severity: lint.Error, File: config.File, Line: max(fault.Line, 1), Fingerprint: config.File,
		Message: fault.Message, Help: "nothing else is checked until this is mended",
	}
}

func (p *Pane) checked(c *check, result lint.Result) tea.Cmd {
	if c != p.check {
		return nil
	}
	p.check, p.known, p.files, p.safe = nil, true, result.Files, 0
	items := make([]*lint.Finding, len(result.Findings))
	for i := range result.Findings {
		if items[i] = &result.Findings[i]; items[i].Fixable {
			p.safe++
		}
	}
	p.findings = result.Findings
	p.list.SetItems(items)
	return tea.Batch(ui.Send(ui.Checked{Findings: result.Findings}), p.advance())
}

// Progress draws how far a slow check has come. It is empty when none is running.
func (p *Pane) Progress(f ui.Frame) string {
	if p.check == nil || time.Since(p.check.started) < quietFor {
		return ""
	}
	total := int(p.check.total.Load())
	if total == 0 {
		return f.Theme.Muted.Render("finding files…")
	}
	const barWidth = 10
	done := int(p.check.done.Load())
	return f.Theme.Muted.Render(fmt.Sprintf("checking %d of %d files ", done, total)) + ui.Progress(f.Theme, done, total, barWidth)
}
