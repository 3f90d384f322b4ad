// Package skills is the Skills pane: every skill and instruction file, as an agent reads it.
package skills

import (
	"context"
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/contract"
	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/mdview"
	"skillbench/tui/ui"
)

// Pane is a list of files beside, or above, a preview of the selected one.
type Pane struct {
	snap  *snapshot.Snapshot
	frame ui.Frame
	// stop ends the listing of an earlier snapshot.
	stop     context.CancelFunc
	list     ui.List[entry]
	skills   int
	listed   bool
	findings map[string][]lint.Finding

	// asked is the latest file sent for, and open the one that has arrived.
	asked  request
	open   opened
	viewer mdview.Model
}

// New returns the pane, which fills in when it is given a snapshot.
func New() *Pane {
	p := &Pane{stop: func() {}}
	p.list = ui.List[entry]{
		ID:    func(e entry) string { return e.Path },
		Text:  func(e entry) string { return e.Name + " " + e.Path + " " + e.Description },
		Name:  func(e entry) string { return e.Name },
		Group: entry.group,
		Row:   p.drawRow,
	}
	return p
}

// Title names the tab.
func (p *Pane) Title() string {
	if p.skills == 0 {
		return "Skills"
	}
	return fmt.Sprintf("Skills (%d)", p.skills)
}

// Keymap lists the keys of the list, or of the preview while it is being read.
func (p *Pane) Keymap() ui.Keymap {
	reading := p.viewer.Focused
	typing := p.list.Typing() || p.viewer.Typing()
	_, selected := p.list.Selected()
	none := ui.Unless(selected, "no file is selected")
	bind := ui.Action{Keys: ui.Keys("b"), Help: "bind a slot that the skill needs", Disabled: none, Run: p.onceOpen(p.bind)}
	enter := ui.Action{Keys: ui.Keys("enter"), Help: "bind the slot that the line names, or another that the skill needs",
		Run: p.onceOpen(p.bind)}
	if len(p.open.Needs) > 0 {
		enter.Label = "bind"
	}
	return ui.Keymap{Typing: typing, Actions: slices.Concat(
		ui.When(!reading && !typing,
			ui.Action{Keys: ui.Keys("enter", "right", "l"), Label: "read", Help: "move into the preview",
				Disabled: none, Run: p.onceOpen(p.read)}),
		ui.When(!reading, p.list.Actions()...),
		ui.When(reading && !typing, enter),
		ui.When(reading, p.viewer.Actions()...),
		ui.When(!typing, slices.Concat(
			ui.When(reading, ui.Action{Keys: ui.Keys("esc", "left", "h"), Label: "back", Help: "go back to the list", Run: ui.Do(p.leave)}),
			p.viewer.SideActions(),
			[]ui.Action{
				{Keys: ui.Keys("e"), Label: "edit", Help: "open your editor at the cursor's line", Disabled: none, Run: p.edit},
				bind,
				{Keys: ui.Keys("a"), Label: "AGENTS.md", Help: "preview AGENTS.md", Run: p.selectAgentsFile},
			})...),
	)}
}

func (p *Pane) read() tea.Cmd {
	if p.open.err != nil {
		return ui.Fail(p.open.err)
	}
	p.viewer.Focused = p.viewer.Doc() != nil
	return nil
}

func (p *Pane) leave() {
	p.viewer.Focused = false
	p.viewer.ClearSearch()
}

func (p *Pane) edit() tea.Cmd {
	selected, _ := p.list.Selected()
	place := text.Place{File: selected.Path, Line: 1}
	if doc := p.viewer.Doc(); doc != nil && doc.Path == selected.Path {
		place = p.viewer.Place()
	}
	return ui.Send(ui.Edit{Place: place})
}

func (p *Pane) selectAgentsFile() tea.Cmd {
	at := slices.IndexFunc(p.list.Items(), entry.isScope)
	if at < 0 {
		return ui.Send(ui.Status{Text: "there is no " + contract.FileName + " yet; bind a slot in the Commands pane to start one"})
	}
	p.list.ClearFilter()
	p.list.Select(p.list.Items()[at].Path)
	return nil
}

// Update takes new snapshots, findings and input, then sends for whatever the screen now lacks.
func (p *Pane) Update(msg tea.Msg) tea.Cmd {
	var listing tea.Cmd
	switch msg := msg.(type) {
	case ui.Reloaded:
		listing = p.reload(msg.Snapshot)
	case ui.Resized:
		p.frame = msg.Frame
	case ui.Checked:
		p.findings = map[string][]lint.Finding{}
		for _, finding := range msg.Findings {
			p.findings[finding.File] = append(p.findings[finding.File], finding)
		}
		p.viewer.Mark(p.findings[p.open.path])
	case ui.Click:
		return tea.Batch(p.click(msg), p.sync())
	case ui.Wheel:
		if p.split().InList(msg.X, msg.Y) {
			p.list.Update(msg)
		} else {
			p.viewer.Update(msg)
		}
	default:
		p.list.Update(msg)
		p.viewer.Update(msg)
	}
	return tea.Batch(listing, p.sync())
}

func (p *Pane) click(at ui.Click) tea.Cmd {
	split := p.split()
	if split.InList(at.X, at.Y) {
		p.leave()
		p.list.Update(at)
		return nil
	}
	x, y := split.InDetail(at.X, at.Y)
	about, slots := p.facts(split.Detail)
	switch {
	case p.list.Typing() || x < 0 || y < 0:
		return nil
	case y >= len(about) && y < len(about)+len(slots):
		return p.bind()
	}
	p.viewer.Update(ui.Click{X: x, Y: y - len(p.header(split.Detail))})
	return p.read()
}

func (p *Pane) split() ui.Split { return ui.ReadingSplit(p.frame, p.list.Rows(), p.viewer.Focused) }

// View draws the list and the preview.
func (p *Pane) View(f ui.Frame) []string {
	switch {
	case !p.listed:
		return ui.Notice(f, f.Theme.Muted, "Looking for skills…", "")
	case len(p.list.Items()) == 0:
		return ui.Notice(f, f.Theme.Bold, "No skills yet", firstSkill)
	}
	split := p.split()
	return split.Join(p.list.View(split.List), append(p.header(split.Detail), p.viewer.View(p.viewerFrame())...))
}

// header is the facts, set off from the text where there is room.
func (p *Pane) header(f ui.Frame) []string {
	const roomy = 16
	about, slots := p.facts(f)
	if f.Height < roomy {
		return append(about, slots...)
	}
	return slices.Concat(about, slots, []string{""})
}

func (p *Pane) viewerFrame() ui.Frame {
	f := p.split().Detail
	return f.Sized(f.Width, f.Height-len(p.header(f)))
}

func (p *Pane) drawRow(f ui.Frame, e entry) string {
	note := ""
	if findings := p.findings[e.Path]; len(findings) > 0 {
		severity := findings[0].Severity
		if slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Severity == lint.Error }) {
			severity = lint.Error
		}
		sign, style := ui.Severity(f.Theme, severity)
		note = style.Render(fmt.Sprintf("%s %d", sign, len(findings)))
	}
	if !e.isSkill() {
		return ui.Spread(ui.CutLeft(ui.Safe(e.Path), f.Width-ui.Width(note)-1), note, f.Width)
	}
	return ui.Described(f, ui.Safe(e.Name), e.Description, note)
}
