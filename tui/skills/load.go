package skills

import (
	"context"
	"path"
	"slices"
	"sort"
	"strings"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
	"skillbench/tui/ui"
)

// entry is a row of the list.
type entry struct {
	*inventory.File
	Name, Description string
}

func (e entry) isSkill() bool { return e.Is(inventory.Skill) }
func (e entry) isScope() bool { return e.Is(inventory.Scope) }

func (e entry) group() string {
	if !e.isSkill() {
		return "Instructions"
	}
	if folder := path.Dir(path.Dir(e.Path)); folder != "." {
		return folder
	}
	return "Skills"
}

// entries lists the skills by folder, then the instruction files from the root down. A skill
// without a summary goes by its folder's name.
func entries(s *snapshot.Snapshot, summaries []skill.Summary) []entry {
	byPath := make(map[string]*skill.Summary, len(summaries))
	for i := range summaries {
		byPath[summaries[i].Path] = &summaries[i]
	}
	var skills, instructions []entry
	for _, file := range s.Inventory().Of(inventory.Skill | inventory.Instruction) {
		switch summary := byPath[file.Path]; {
		case summary != nil:
			skills = append(skills, entry{file, summary.Name, summary.Description})
		case file.Is(inventory.Skill):
			skills = append(skills, entry{File: file, Name: skill.FolderName(file.Path)})
		default:
			instructions = append(instructions, entry{File: file})
		}
	}
	slices.SortStableFunc(instructions, func(a, b entry) int { return strings.Count(a.Path, "/") - strings.Count(b.Path, "/") })
	return append(skills, instructions...)
}

// reload lists the files. The first time it shows their names at once, before any has been read.
func (p *Pane) reload(s *snapshot.Snapshot) tea.Cmd {
	p.stop()
	ctx, stop := context.WithCancel(context.Background())
	p.snap, p.stop = s, stop
	show := func(listed []entry) tea.Cmd {
		if s != p.snap {
			return nil
		}
		p.list.SetItems(listed)
		p.listed, p.skills = true, sort.Search(len(listed), func(i int) bool { return !listed[i].isSkill() })
		return p.sync()
	}
	read := ui.Load(func() []entry {
		// Only a newer snapshot stops this, and show then drops the result.
		summaries, _ := core.Skills(ctx, s)
		return entries(s, summaries)
	}, show)
	if p.listed {
		return read
	}
	return ui.Load(func() []entry { return entries(s, nil) }, func(listed []entry) tea.Cmd { return tea.Batch(show(listed), read) })
}

// request names a file as it is in one snapshot.
type request struct {
	snap *snapshot.Snapshot
	file *inventory.File
}

// opened is a file with all that the preview says about it.
type opened struct {
	request
	path string
	core.Preview
	err error
}

func (r request) read() opened {
	preview, err := core.OpenPreview(r.snap, r.file)
	if err == nil {
		// Indexed here, the lines cost the event loop nothing.
		preview.Doc.Lines()
	}
	return opened{r, r.file.Path, preview, err}
}

func (p *Pane) wanted() request {
	selected, _ := p.list.Selected()
	return request{p.snap, selected.File}
}

// sync sends for the selected file if it has changed, and for the rows that the preview lacks.
func (p *Pane) sync() tea.Cmd {
	var load tea.Cmd
	if wanted := p.wanted(); wanted != p.asked {
		p.asked = wanted
		if wanted.file == nil {
			p.show(opened{request: wanted})
		} else {
			load = ui.Load(wanted.read, func(o opened) tea.Cmd {
				p.show(o)
				return tea.Batch(p.sync(), ui.Send(ui.Watch{Files: []string{o.path}}))
			})
		}
	}
	if p.frame.Theme == nil {
		return load
	}
	p.viewer.Resize(p.viewerFrame())
	return tea.Batch(load, p.viewer.Sync())
}

func (p *Pane) show(o opened) {
	if o.request != p.wanted() {
		return
	}
	p.open = o
	p.viewer.Show(o.Doc)
	p.viewer.Mark(p.findings[o.path])
	if o.Doc == nil {
		p.leave()
	}
}

// onceOpen returns a Run function that waits for the selected file, so that keys typed ahead act on it.
func (p *Pane) onceOpen(run func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		wanted := p.wanted()
		if p.open.request == wanted {
			return run()
		}
		return func() tea.Msg {
			o := wanted.read()
			return ui.Resume(func() tea.Cmd {
				p.show(o)
				return run()
			})
		}
	}
}
