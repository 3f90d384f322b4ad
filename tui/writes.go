package tui

import (
	"errors"
	"fmt"
	"sync"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/edit"
	"skillbench/core/repo"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// Changes is what a run of the workbench left changed.
type Changes struct {
	// Plans are the writes that were not undone, in order.
	Plans []edit.Plan
	// Tried are the tried commands that changed files.
	Tried []dialog.Tried
}

// journal makes one write at a time, and keeps the history of them.
type journal struct {
	mu      sync.Mutex
	history edit.History
	closed  bool
}

// step is a write, an undo or a redo.
type step func(edit.History, *repo.Repo) (edit.History, edit.Plan, error)

type outcome struct {
	history edit.History
	plan    edit.Plan
	err     error
}

func (j *journal) take(r *repo.Repo, step step) (o outcome) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.closed {
		return outcome{err: errors.New("the workbench has closed")}
	}
	o.history, o.plan, o.err = step(j.history, r)
	j.history = o.history
	return o
}

// close waits for a write that is under way, refuses any more, and returns those that stand.
func (j *journal) close() []edit.Plan {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.closed = true
	return j.history.Done
}

func (r *root) write(plan edit.Plan) tea.Cmd {
	if plan.Empty() {
		r.closeDialogs(0)
		r.status = ui.Status{Text: "The files already say that, so nothing was written."}
		return nil
	}
	return r.change("Wrote %[1]s. Press u to undo.", func(h edit.History, files *repo.Repo) (edit.History, edit.Plan, error) {
		if err := edit.Apply(files, plan); err != nil {
			return h, plan, err
		}
		return h.Record(plan), plan, nil
	})
}

func (r *root) undo() tea.Cmd {
	return r.change("Undid: %[2]s, in %[1]s. Press U to redo.", edit.History.Undo)
}

func (r *root) redo() tea.Cmd { return r.change("Redid: %[2]s, in %[1]s.", edit.History.Redo) }

// change takes a step off the event loop, says how it went, and reloads: a refusal too may mean new content.
// report is a format for the files and the plan's title.
func (r *root) change(report string, step step) tea.Cmd {
	files := r.snap.Repo
	return ui.Load(func() outcome { return r.journal.take(files, step) }, func(o outcome) tea.Cmd {
		r.undoable, r.redoable = len(o.history.Done) > 0, len(o.history.Undone) > 0
		if o.err != nil {
			r.status = ui.Status{Text: o.err.Error(), Failed: true}
		} else {
			r.closeDialogs(0)
			r.status = ui.Status{Text: fmt.Sprintf(report, dialog.Files(o.plan.Files()), o.plan.Title)}
		}
		return r.reload()
	})
}

func (r *root) noteTried(tried dialog.Tried) {
	if len(tried.Trial.Changed) > 0 {
		r.tried = append(r.tried, tried)
	}
}
