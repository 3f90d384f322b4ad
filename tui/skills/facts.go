package skills

import (
	"fmt"
	"path"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/themes"
	"skillbench/tui/needs"
	"skillbench/tui/ui"
)

const firstSkill = "Run `skillbench new skill NAME` to start one. It will show here as soon as it is saved."

// facts returns the lines above the preview: about the file, and about the slots that it needs.
func (p *Pane) facts(f ui.Frame) (about, slots []string) {
	o, t := p.open, f.Theme
	switch {
	case o.err != nil:
		return ui.Notice(f, t.Error, o.err.Error(), "Press e to open it in your editor."), nil
	case o.Doc == nil:
		return nil, nil
	case !o.file.Is(inventory.Skill):
		about = []string{ui.Spread(t.Title.Render(ui.Safe(path.Base(o.path))), t.Muted.Render(tokens(o.Tokens)), f.Width)}
		if p.skills == 0 && !p.viewer.Focused {
			about = slices.Concat(ui.Paragraph(t.Note, "No skills yet. "+firstSkill, f.Width), []string{""}, about)
		}
		return about, nil
	}
	cost := t.Muted.Render(fmt.Sprintf("%s when used, %d always", tokens(o.Tokens), o.ListingTokens))
	about = []string{ui.Spread(t.Title.Render(ui.Safe(o.Name)), cost, f.Width)}
	return append(about, ui.Cut(t.Muted.Render("Hosts  ")+loaders(t, o.Summary), f.Width)), needs.Lines(f, o.Needs)
}

func tokens(count int) string {
	if count < 1000 {
		return fmt.Sprintf("~%d tokens", count)
	}
	return fmt.Sprintf("~%.1fk tokens", float64(count)/1000)
}

func loaders(t *themes.Theme, s skill.Summary) string {
	switch {
	case s.Hosts == 0 && s.Published:
		return "none from this folder; it loads once installed"
	case s.Hosts == 0:
		return t.Error.Render("none can load it")
	case s.Hosts == hosts.All:
		return "all"
	}
	return s.Hosts.String()
}

// bind asks about the slot on the cursor's line, or else about one that the skill needs.
func (p *Pane) bind() tea.Cmd {
	o := p.open
	if len(o.Needs) == 0 {
		return ui.Send(ui.Status{Text: "this file needs no slot; a skill names one as AGENTS.md > Commands > Test"})
	}
	dir := path.Dir(o.path)
	if slot, named := o.SlotAt(p.viewer.Place().Line); named {
		return ui.Send(ui.Bind{Slot: slot, Dir: dir})
	}
	return needs.Bind(o.Needs, dir)
}
