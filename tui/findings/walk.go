package findings

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/lint"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// guide is the state of a walk through every gap. A gap is behind once it has gone or was skipped.
type guide struct {
	skipped map[string]bool
	// total grows if a fix uncovers more gaps.
	total, left int
}

func (p *Pane) startWalk() tea.Cmd {
	p.guide = &guide{skipped: map[string]bool{}}
	p.list.ClearFilter()
	return p.advance()
}

func (p *Pane) skip() tea.Cmd {
	if finding, ok := p.list.Selected(); ok {
		p.guide.skipped[finding.Fingerprint] = true
	}
	return p.advance()
}

// advance selects the first gap that is still ahead, or ends the walk.
func (p *Pane) advance() tea.Cmd {
	g := p.guide
	if g == nil {
		return nil
	}
	var next *lint.Finding
	g.left = 0
	for _, finding := range p.list.Items() {
		if g.skipped[finding.Fingerprint] {
			continue
		}
		g.left++
		if next == nil {
			next = finding
		}
	}
	g.total = max(g.total, len(p.findings))
	if next == nil {
		return p.endWalk()
	}
	p.list.Select(next.Fingerprint)
	return nil
}

func (p *Pane) endWalk() tea.Cmd {
	total := p.guide.total
	p.guide = nil
	return ui.Send(ui.Status{Text: fmt.Sprintf("The walk closed %d of %s.", total-len(p.findings), text.Count(total, "gap"))})
}

func (p *Pane) drawWalk(f ui.Frame) []string {
	g := p.guide
	behind := g.total - g.left
	const widestBar = 30
	title := f.Theme.Title.Render(fmt.Sprintf("Gap %d of %d", behind+1, g.total))
	head := ui.Spread(title, ui.Progress(f.Theme, behind, g.total, min(f.Width/3, widestBar)), f.Width)
	finding, _ := p.list.Selected()
	split := ui.OnlyDetail(f.Sized(f.Width, f.Height-2))
	return append([]string{head, ""}, p.detail.View(split, nil, finding.Fingerprint, p.explain(split.Detail, finding))...)
}
