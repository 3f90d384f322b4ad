package findings

import (
	"strconv"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/edit"
	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/tui/dialog"
	"skillbench/tui/ui"
)

// option is a fix, with its plan if it needs nothing from the user.
type option struct {
	lint.Fix
	number int
	plan   edit.Plan
	// brief is for the pane, where the finding's own line is the context.
	diff, brief *ui.Diff
	err         error
}

func planOptions(s *snapshot.Snapshot, finding *lint.Finding) []option {
	options := make([]option, len(finding.Fixes))
	for i, fix := range finding.Fixes {
		o := option{Fix: fix, number: i + 1}
		if fix.Kind == lint.Safe || fix.Kind == lint.Choice {
			o.plan, o.err = core.PlanFix(s, fix, "")
			o.diff = ui.NewDiff(o.plan)
			o.brief = o.diff.Brief(finding.File)
		}
		options[i] = o
	}
	return options
}

// preview holds the options of the finding with the fingerprint id. Those of wanted may be on their way.
type preview struct {
	wanted  *lint.Finding
	id      string
	options []option
}

func (p *Pane) loadPreview() tea.Cmd {
	finding, ok := p.list.Selected()
	if !ok || finding == p.preview.wanted {
		return nil
	}
	s := p.snap
	p.preview.wanted = finding
	return ui.Load(func() []option { return planOptions(s, finding) }, func(options []option) tea.Cmd {
		if finding != p.preview.wanted {
			return nil
		}
		p.preview.id, p.preview.options = finding.Fingerprint, options
		return ui.Send(ui.Watch{Files: []string{finding.File}})
	})
}

// fix shows the diff of a finding's one fix, or asks what it needs, or offers the alternatives.
func (p *Pane) fix(finding *lint.Finding) tea.Cmd {
	s := p.snap
	if len(finding.Fixes) > 1 {
		return func() tea.Msg { return ui.Open{Dialog: picker(s, finding)} }
	}
	return begin(s, finding.Fixes[0])
}

func begin(s *snapshot.Snapshot, fix lint.Fix) tea.Cmd {
	review := func(words string) tea.Cmd {
		return dialog.Confirm(s, func(s *snapshot.Snapshot) (edit.Plan, error) { return core.PlanFix(s, fix, words) })
	}
	switch fix.Kind {
	case lint.Bind:
		return ui.Send(ui.Bind{Slot: fix.Slot, Dir: fix.Dir})
	case lint.Words:
		return ui.Show(dialog.NewAsk(ui.Capital(fix.Title)+" in "+fix.Patch.Path, fix.Prompt, fix.Draft, review))
	}
	return review("")
}

// picker shows each alternative's diff, so enter writes it.
func picker(s *snapshot.Snapshot, finding *lint.Finding) *dialog.Pick[option] {
	pick := &dialog.Pick[option]{
		Heading: "Choose a fix: " + finding.Message,
		List: ui.List[option]{
			ID:  func(o option) string { return strconv.Itoa(o.number) },
			Row: func(f ui.Frame, o option) string { return ui.Cut(ui.Safe(o.Title), f.Width) },
		},
		Detail: func(f ui.Frame, o option) []string { return drawOption(f, o, o.diff) },
		Verb:   "apply",
		Choose: func(o option) tea.Cmd {
			if o.plan.Empty() {
				return begin(s, o.Fix)
			}
			return ui.Send(ui.Write{Plan: o.plan})
		},
	}
	pick.List.SetItems(planOptions(s, finding))
	return pick
}

func (p *Pane) fixAllSafe() tea.Cmd {
	findings := p.findings
	return dialog.Confirm(p.snap, func(s *snapshot.Snapshot) (edit.Plan, error) { return core.PlanSafeFixes(s, findings) })
}

// ignore first makes sure that the file can take the comment, so that no reason is typed in vain.
func (p *Pane) ignore(finding *lint.Finding) tea.Cmd {
	s := p.snap
	planner := func(reason string) core.Planner {
		return func(s *snapshot.Snapshot) (edit.Plan, error) { return core.PlanIgnore(s, *finding, reason) }
	}
	question := finding.Place().String() + ": " + finding.Message + "\n\nWhy is it right as it is? Your reason is kept in a comment there."
	return func() tea.Msg {
		if _, err := planner("a reason")(s); err != nil {
			return ui.Fail(err)()
		}
		review := func(reason string) tea.Cmd { return dialog.Confirm(s, planner(reason)) }
		return ui.Open{Dialog: dialog.NewAsk("Ignore "+finding.Rule, question, "", review)}
	}
}
