package tui

import (
	tea "charm.land/bubbletea/v2"

	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/tui/ui"
)

// reload takes a new snapshot and hands it to the panes, once its folders are watched.
func (r *root) reload() tea.Cmd {
	s, watcher := r.snap.Fresh(), r.watcher
	r.coming = s
	return ui.Load(func() *snapshot.Snapshot {
		if watcher != nil {
			watcher.Cover(s.Repo)
		}
		return s
	}, func(s *snapshot.Snapshot) tea.Cmd {
		if s != r.coming {
			return nil
		}
		r.snap = s
		return r.broadcast(ui.Reloaded{Snapshot: s})
	})
}

// checked counts the findings, and only now listens for changes again, so that a busy folder
// cannot keep a long check from ever ending.
func (r *root) checked(msg ui.Checked) tea.Cmd {
	r.counts = map[lint.Severity]int{}
	for i := range msg.Findings {
		r.counts[msg.Findings[i].Severity]++
	}
	s := r.snap
	return tea.Batch(r.broadcast(msg), r.awaitChange(), r.watch(func() []string { return agentFiles(s) }))
}

func agentFiles(s *snapshot.Snapshot) []string {
	var names []string
	for _, file := range s.Inventory().Files {
		names = append(names, file.Path)
	}
	return names
}

func (r *root) watch(files func() []string) tea.Cmd {
	watcher := r.watcher
	if watcher == nil {
		return nil
	}
	return func() tea.Msg {
		watcher.Add(files())
		return nil
	}
}

func (r *root) awaitChange() tea.Cmd {
	if r.watcher == nil || r.watching {
		return nil
	}
	r.watching = true
	return ui.Load(r.watcher.Wait, func(changed bool) tea.Cmd {
		r.watching = false
		if !changed {
			return nil
		}
		return r.reload()
	})
}
