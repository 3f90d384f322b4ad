// Package dialog holds the dialogs that any pane may open: review a diff, ask for words, pick from
// a list, and try a command.
package dialog

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/edit"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// Review shows the diff of a plan, and writes exactly that plan on enter.
// If the files change meanwhile, it plans again and shows the new diff.
type Review struct {
	planner core.Planner
	snap    *snapshot.Snapshot
	plan    edit.Plan
	diff    *ui.Diff
	err     error
	pager   ui.Pager
}

// Confirm returns the command that plans against the files as they are now, and opens the review.
func Confirm(s *snapshot.Snapshot, planner core.Planner) tea.Cmd {
	return func() tea.Msg {
		review := planned(s.Fresh(), planner)
		if review.err != nil {
			return ui.Fail(review.err)()
		}
		if review.plan.Empty() {
			// Writing nothing closes the dialogs that led here, and says so.
			return ui.Write{}
		}
		return ui.Open{Dialog: review}
	}
}

func planned(s *snapshot.Snapshot, planner core.Planner) *Review {
	plan, err := planner(s)
	return &Review{planner: planner, snap: s, plan: plan, diff: ui.NewDiff(plan), err: err}
}

// Title says what the plan does.
func (r *Review) Title() string {
	if r.err != nil {
		return "The files have changed"
	}
	return "Write " + Files(r.plan.Files()) + "?"
}

// Files names up to two files, and counts more.
func Files(names []string) string {
	if len(names) > 2 {
		return text.Count(len(names), "file")
	}
	return text.Series(names, "and")
}

// Keymap lists the review's keys.
func (r *Review) Keymap() ui.Keymap {
	return ui.Keymap{Actions: slices.Concat([]ui.Action{
		{Keys: ui.Keys("enter"), Label: "write", Help: "write the changes shown",
			Disabled: ui.Unless(r.err == nil, "these changes no longer fit the files; press esc"),
			Run:      func() tea.Cmd { return ui.Send(ui.Write{Plan: r.plan}) }},
		{Keys: ui.Keys("esc"), Label: "back", Help: "go back without writing", Run: ui.Dismiss(r)},
	}, r.pager.Actions())}
}

// Update scrolls, and plans again on a reload.
func (r *Review) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Wheel:
		r.pager.Scroll(msg.Lines)
	case ui.Reloaded:
		r.snap = msg.Snapshot
		return ui.Load(func() *Review { return planned(msg.Snapshot, r.planner) }, func(next *Review) tea.Cmd {
			if next.snap == r.snap {
				r.plan, r.diff, r.err = next.plan, next.diff, next.err
			}
			return nil
		})
	}
	return nil
}

// View draws the diff.
func (r *Review) View(f ui.Frame) []string {
	if r.err != nil {
		return ui.Paragraph(f.Theme.Error, r.err.Error(), f.Width)
	}
	return r.pager.View(f, r.diff.Lines(f))
}
