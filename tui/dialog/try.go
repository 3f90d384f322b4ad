package dialog

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// filesListed is how many changed files show before f asks for them all.
const filesListed = 4

// Try runs a command with live output, then says how it ended and which files it changed.
type Try struct {
	snap         *snapshot.Snapshot
	dir, command string
	use          func() tea.Cmd

	run *run
	// back counts the lines scrolled up from the end; at 0 the view follows the output.
	back, height int
	allFiles     bool
	files        ui.Pager
}

// run is one go of the command.
type run struct {
	output  output
	started time.Time
	cancel  context.CancelFunc
	// finish runs the command, or waits for the call that does.
	finish func() outcome

	outcome
	stopping, ended bool
}

type outcome struct {
	trial core.Trial
	err   error
}

// Tried tells the root that a command has ended, and may have changed files.
type Tried struct {
	Command string
	Trial   core.Trial
}

// NewTry returns a dialog that runs command in dir once it opens. If use is not nil, enter calls it afterwards.
func NewTry(s *snapshot.Snapshot, dir, command string, use func() tea.Cmd) *Try {
	t := &Try{snap: s, dir: dir, command: command, use: use}
	t.run = t.newRun()
	return t
}

// Title heads the dialog.
func (t *Try) Title() string {
	if t.dir == "." {
		return "Try"
	}
	return "Try in " + t.dir
}

// Keymap lists the keys, which differ while the command runs.
func (t *Try) Keymap() ui.Keymap {
	ended := t.run.ended
	movement := ui.Movement(t.scroll, max(t.height-1, 1), keptLines)
	if t.allFiles {
		movement = t.files.Actions()
	}
	return ui.Keymap{Actions: slices.Concat(
		ui.When(!ended, ui.Action{Keys: ui.Keys("esc", "ctrl+c"), Label: "cancel", Help: "end the command and all that it started",
			Run: ui.Do(t.cancel)}),
		ui.When(ended,
			ui.Action{Keys: ui.Keys("enter"), Label: "use it", Help: "take this command for the slot", Off: t.use == nil,
				Run: func() tea.Cmd { return tea.Sequence(ui.Dismiss(t)(), ui.Send(ui.Resume(t.use))) }},
			ui.Action{Keys: ui.Keys("esc", "enter"), Label: "back", Help: "go back", Run: ui.Dismiss(t)},
			ui.Action{Keys: ui.Keys("t"), Label: "try again", Help: "run the command again", Run: t.again},
			ui.Action{Keys: ui.Keys("f"), Label: "files/output", Help: "switch between the output and every changed file",
				Off: len(t.run.trial.Changed) <= filesListed, Run: ui.Do(func() { t.allFiles = !t.allFiles })},
		),
		movement,
	)}
}

// Update starts the command when the dialog opens, and scrolls.
func (t *Try) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Opened:
		return t.start()
	case ui.Wheel:
		t.scroll(msg.Lines)
	}
	return nil
}

// Stop ends the command's whole process tree and waits for that. It returns what has not been reported yet.
func (t *Try) Stop() Tried {
	if t.run.ended {
		return Tried{}
	}
	t.run.cancel()
	return Tried{t.command, t.run.finish().trial}
}

func (t *Try) newRun() *run {
	ctx, cancel := context.WithCancel(context.Background())
	r := &run{started: time.Now(), cancel: cancel}
	r.finish = sync.OnceValue(func() (o outcome) {
		defer cancel()
		if o.trial.Cancelled = ctx.Err() != nil; !o.trial.Cancelled {
			o.trial, o.err = core.Try(ctx, t.snap, t.dir, t.command, &r.output)
		}
		return o
	})
	return r
}

func (t *Try) start() tea.Cmd {
	r := t.run
	ended := ui.Load(r.finish, func(o outcome) tea.Cmd {
		r.outcome, r.ended = o, true
		return ui.Send(Tried{t.command, o.trial})
	})
	return tea.Batch(ended, ui.Redraw(func() bool { return !r.ended }))
}

func (t *Try) again() tea.Cmd {
	t.run, t.back, t.allFiles = t.newRun(), 0, false
	return ui.Send(ui.Loaded(t.start))
}

func (t *Try) cancel() {
	t.run.stopping = true
	t.run.cancel()
}

func (t *Try) scroll(lines int) {
	t.files.Scroll(lines)
	t.back = max(t.back-lines, 0)
}

// View draws the command, its output and its outcome.
func (t *Try) View(f ui.Frame) []string {
	head := append(ui.Bullet(f.Theme.Muted.Render("$ "), f.Theme.Code, t.command, f.Width), ui.Rule(f))
	foot := append([]string{ui.Rule(f)}, t.verdict(f)...)
	middle := f.Sized(f.Width, f.Height-len(head)-len(foot))
	return slices.Concat(head, ui.Block(middle, t.middle(middle)), foot)
}

func (t *Try) middle(f ui.Frame) []string {
	if t.allFiles {
		return t.files.View(f, changedLines(f, t.run.trial.Changed))
	}
	lines := t.run.output.raw()
	if len(lines) == 0 && t.run.ended {
		return []string{f.Theme.Muted.Render("It printed nothing.")}
	}
	// Scrolling stops with the first line at the top, however the lines wrap.
	t.height, t.back = f.Height, min(t.back, max(len(lines)-1, 0))
	for t.back > 0 && len(tail(f, lines[:len(lines)-t.back])) < f.Height {
		t.back--
	}
	return tail(f, lines[:len(lines)-t.back])
}

func (t *Try) verdict(f ui.Frame) []string {
	r, theme := t.run, f.Theme
	switch {
	case r.stopping && !r.ended:
		return []string{theme.Warning.Render("Stopping…")}
	case !r.ended:
		return []string{theme.Accent.Render("Running… ") + seconds(time.Since(r.started))}
	case r.err != nil:
		return ui.Paragraph(theme.Error, "✗ It did not start: "+r.err.Error(), f.Width)
	}
	verdict := theme.Success.Render("✓ Exit status 0")
	if r.trial.Cancelled {
		verdict = theme.Warning.Render("- Cancelled")
	} else if r.trial.Status != 0 {
		verdict = theme.Error.Render(fmt.Sprintf("✗ Exit status %d", r.trial.Status))
	}
	verdict += " after " + seconds(r.trial.Elapsed) + ". "
	changed := r.trial.Changed
	if len(changed) == 0 {
		return []string{verdict + "No files changed."}
	}
	lines := []string{verdict + theme.Warning.Render("It changed "+text.Count(len(changed), "file")+":")}
	if t.allFiles {
		return lines
	}
	if len(changed) <= filesListed {
		return append(lines, changedLines(f, changed)...)
	}
	more := theme.Muted.Render(fmt.Sprintf("  and %d more; f lists them all", len(changed)-filesListed+1))
	return slices.Concat(lines, changedLines(f, changed[:filesListed-1]), []string{more})
}

func changedLines(f ui.Frame, changed []core.ChangedFile) []string {
	lines := make([]string, len(changed))
	for i, file := range changed {
		kind := fmt.Sprintf("  %-*s ", len(core.Modified), file.Kind)
		lines[i] = kind + ui.CutLeft(ui.Safe(file.Path), f.Width-len(kind))
	}
	return lines
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.1f s", d.Seconds()) }
