// Package findings is the Findings pane, where gaps are read and fixed.
package findings

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// Pane lists the findings by file, with the source, the reason and the fixes of the selected one.
type Pane struct {
	snap   *snapshot.Snapshot
	advice bool
	// check is the run under way. The last one's findings stay on show until it ends.
	check *check
	// known is set once a check has ended, having read files files and found safe findings with a safe fix.
	known       bool
	findings    []lint.Finding
	files, safe int

	list    ui.List[*lint.Finding]
	detail  ui.Detail
	preview preview
	guide   *guide
}

// New returns the pane, which checks each snapshot that it is sent.
func New() *Pane {
	return &Pane{list: ui.List[*lint.Finding]{
		ID: func(f *lint.Finding) string { return f.Fingerprint },
		Text: func(f *lint.Finding) string {
			return f.File + " " + f.Rule + " " + string(f.Severity) + " " + f.Message
		},
		Group: func(f *lint.Finding) string { return f.File },
		Row:   drawRow,
	}}
}

// Title names the tab, with its count.
func (p *Pane) Title() string {
	if !p.known {
		return "Findings"
	}
	return fmt.Sprintf("Findings (%d)", len(p.findings))
}

// Keymap lists the pane's keys.
func (p *Pane) Keymap() ui.Keymap {
	finding, ok := p.list.Selected()
	none, guided := ui.Unless(ok, "no finding is selected"), p.guide != nil
	unfixable := none
	if ok && len(finding.Fixes) == 0 {
		unfixable = "this one needs your own edit: press e to open the file at the line"
	}
	own := slices.Concat(
		[]ui.Action{{Keys: ui.Keys("enter"), Label: "fix", Help: "fix the finding, choosing where there are several ways",
			Disabled: unfixable,
			Run:      func() tea.Cmd { return p.fix(finding) }}},
		ui.When(guided,
			ui.Action{Keys: ui.Keys("s", "right"), Label: "skip", Help: "in the walk, leave this gap and go to the next", Run: p.skip},
			ui.Action{Keys: ui.Keys("esc"), Label: "stop", Help: "end the walk", Run: p.endWalk}),
		ui.When(!guided,
			ui.Action{Keys: ui.Keys("w"), Label: "walk", Help: "walk through every gap in turn",
				Disabled: ui.Unless(len(p.findings) > 0, "there are no gaps to walk"), Run: p.startWalk},
			ui.Action{Keys: ui.Keys("a"), Label: fmt.Sprintf("fix %d safe", p.safe), Help: "apply every safe fix",
				Disabled: ui.Unless(p.safe > 0, "no finding has a safe fix"), Run: p.fixAllSafe}),
		[]ui.Action{
			{Keys: ui.Keys("i"), Label: "ignore", Help: "ignore the finding, with a reason",
				Disabled: none, Run: func() tea.Cmd { return p.ignore(finding) }},
			{Keys: ui.Keys("e"), Label: "edit", Help: "open the file in your editor, at the line", Disabled: none,
				Run: func() tea.Cmd { return ui.Send(ui.Edit{Place: finding.Place()}) }},
			{Keys: ui.Keys("v"), Help: "show or hide advice", Off: guided, Run: p.toggleAdvice},
		},
		p.detail.SideActions(),
	)
	if guided {
		return ui.Keymap{Actions: append(own, p.detail.Actions()...)}
	}
	return ui.Keymap{Typing: p.list.Typing(), Actions: p.list.Around(own)}
}

func (p *Pane) toggleAdvice() tea.Cmd {
	status := "Advice is hidden."
	p.advice = !p.advice
	if p.advice {
		status = "Advice is shown too."
	}
	return tea.Batch(ui.Send(ui.Status{Text: status}), ui.Send(ui.Loaded(p.recheck)))
}

// Update checks a new snapshot, takes the filter's text and the mouse, and previews the selection.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case ui.Reloaded:
		p.snap = msg.Snapshot
		return p.recheck()
	case ui.Settled:
		return p.loadPreview()
	}
	p.detail.Route(msg, p.list.Update)
	return nil
}

// View draws the list and the selected finding, or in the walk only the finding.
func (p *Pane) View(f ui.Frame) []string {
	switch {
	case !p.known:
		return ui.Notice(f, f.Theme.Muted, "Checking the repository…", "")
	case len(p.findings) == 0:
		return ui.Notice(f, f.Theme.Success, "✓ Nothing to fix in "+text.Count(p.files, "file")+".", p.whatNext())
	case p.guide != nil:
		return p.drawWalk(f)
	}
	const listPercent = 42
	split := ui.NewSplit(f, listPercent, min(p.list.Rows(), max(f.Height/3, 2)))
	finding, ok := p.list.Selected()
	if !ok {
		return split.Join(p.list.View(split.List), nil)
	}
	return p.detail.View(split, p.list.View(split.List), finding.Fingerprint, p.explain(split.Detail, finding))
}

func (p *Pane) whatNext() string {
	const keep = "To keep it so, run skillbench check in CI."
	if p.advice {
		return keep
	}
	return "Press v to see advice too. " + keep
}

func drawRow(f ui.Frame, finding *lint.Finding) string {
	mark, style := ui.Severity(f.Theme, finding.Severity)
	return ui.Cut(style.Render(mark)+f.Theme.Muted.Render(fmt.Sprintf(" %3d ", finding.Line))+ui.Safe(finding.Message), f.Width)
}
