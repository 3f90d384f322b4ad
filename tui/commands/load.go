package commands

import (
	"context"
	"maps"
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/snapshot"
	"skillbench/tui/ui"
)

// reading is a table as read from one snapshot.
type reading struct {
	snap    *snapshot.Snapshot
	table   core.Table
	offered bool
	err     error
}

// reader returns the work of reading a scope, which is safe off the event loop.
func (p *Pane) reader(dir string, withOffers bool) func() reading {
	s, extra := p.snap, slices.Collect(maps.Keys(p.referrers))
	return func() reading {
		table, err := core.Commands(s, dir, extra...)
		if withOffers && err == nil {
			table = table.WithOffers(s)
		}
		return reading{s, table, withOffers, err}
	}
}

// show takes a reading, unless the snapshot or the scope has changed since it began.
func (p *Pane) show(r reading) tea.Cmd {
	if r.snap != p.snap || r.table.Dir != p.dir {
		return nil
	}
	p.table, p.offered, p.err = r.table, r.offered, r.err
	p.list.SetItems(r.table.Rows)
	files := []string{r.table.File}
	for _, row := range r.table.Rows {
		for _, s := range row.Suggestions {
			for _, e := range s.Evidence {
				files = append(files, e.File)
			}
		}
	}
	return ui.Send(ui.Watch{Files: files})
}

// load returns the command that reads the scope with its suggestions, and shows it.
func (p *Pane) load() tea.Cmd { return ui.Load(p.reader(p.dir, true), p.show) }

// Start returns the command that reads the bare table, and opens onboarding if a required slot is unbound.
func (p *Pane) Start() tea.Cmd {
	read := p.reader(p.dir, false)
	return func() tea.Msg {
		r := read()
		return ui.Resume(func() tea.Cmd {
			p.show(r)
			if r.err != nil || len(r.table.Missing()) == 0 {
				return nil
			}
			return ui.Show(newOnboarding(p))
		})
	}
}

// reload reads the table with its suggestions, and apart from that who refers to each slot, which needs the whole tree.
func (p *Pane) reload() tea.Cmd {
	p.stopSearch()
	ctx, cancel := context.WithCancel(context.Background())
	s := p.snap
	p.stopSearch = cancel
	find := func() map[contract.Slot][]core.Referrer { return core.Referrers(ctx, s) }
	return tea.Batch(p.load(), ui.Load(find, func(found map[contract.Slot][]core.Referrer) tea.Cmd {
		if s != p.snap {
			return nil
		}
		p.referrers = found
		return p.load()
	}))
}

// withOffers returns a Run function that waits for the suggestions, if they have not arrived, and then runs.
func (p *Pane) withOffers(run func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if p.offered {
			return run()
		}
		return tea.Sequence(p.load(), ui.Send(ui.Resume(p.withOffers(run))))
	}
}
