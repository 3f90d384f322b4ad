package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"skillbench/core/lint"
	"skillbench/core/snapshot"
	"skillbench/themes"
	"skillbench/tui/commands"
	"skillbench/tui/dialog"
	"skillbench/tui/findings"
	"skillbench/tui/macros"
	"skillbench/tui/skills"
	"skillbench/tui/ui"
	"skillbench/tui/watch"
)

// root is the one tea.Model. It passes input to the pane on top and everything else to all of them.
type root struct {
	// snap is the snapshot that the panes have, and coming the newest, which they will get.
	snap, coming *snapshot.Snapshot

	commands *commands.Pane
	findings *findings.Pane
	tabs     []ui.Pane
	active   int
	dialogs  []ui.Pane

	width, height int
	// themes has the one in use first.
	themes []*themes.Theme
	mouse  bool
	status ui.Status
	counts map[lint.Severity]int
	// targets are the clickable parts of the last frame, and content is where its top pane was drawn.
	targets []target
	content area

	// busy counts the actions under way. Input waits in queue until there are none.
	busy  int
	queue []tea.Msg

	journal journal
	// undoable and redoable follow the journal, which is locked during a write.
	undoable, redoable bool
	tried              []dialog.Tried

	watcher  *watch.Watcher
	watchErr error
	watching bool
}

func newRoot(s *snapshot.Snapshot, options Options) *root {
	r := &root{snap: s, commands: commands.New(s), findings: findings.New(), themes: themes.Cycle(options.Theme), mouse: options.Mouse}
	r.tabs = []ui.Pane{r.commands, r.findings, skills.New(), macros.New()}
	return r
}

// Init reads the command table before anything slower competes with it.
func (r *root) Init() tea.Cmd {
	if r.watchErr != nil {
		r.status = ui.Status{Text: "Live reload is off (" + r.watchErr.Error() + "). Press R to reload.", Failed: true}
	}
	return tea.Sequence(r.await(r.commands.Start()), ui.Send(ui.Loaded(r.reload)))
}

func (r *root) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := r.route(msg)
	return r, tea.Batch(cmd, r.top().Update(ui.Settled{}))
}

func (r *root) route(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseClickMsg, tea.MouseWheelMsg:
		return r.input(msg)
	case finished:
		return r.finish()
	case tea.WindowSizeMsg:
		r.width, r.height = msg.Width, msg.Height
		return r.resized()
	case ui.Loaded:
		return msg()
	case ui.Resume:
		return r.await(msg())
	case ui.Status:
		r.status = msg
	case ui.Open:
		r.dialogs = append(r.dialogs, msg.Dialog)
		return msg.Dialog.Update(ui.Opened{})
	case ui.Close:
		if at := slices.Index(r.dialogs, msg.Dialog); at >= 0 {
			r.closeDialogs(at)
		}
	case ui.Bind:
		return r.await(r.commands.Bind(msg))
	case ui.Edit:
		return r.await(r.edit(msg.Place))
	case ui.Write:
		return r.await(r.write(msg.Plan))
	case ui.Watch:
		return r.watch(func() []string { return msg.Files })
	case ui.Checked:
		return r.checked(msg)
	case dialog.Tried:
		r.noteTried(msg)
		return r.reload()
	default:
		return r.broadcast(msg)
	}
	return nil
}

func (r *root) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, pane := range slices.Concat(r.tabs, r.dialogs) {
		cmds = append(cmds, pane.Update(msg))
	}
	return tea.Batch(cmds...)
}

func (r *root) resized() tea.Cmd { return r.broadcast(ui.Resized{Frame: r.body()}) }

// top is the pane that has the keys.
func (r *root) top() ui.Pane {
	if len(r.dialogs) > 0 {
		return r.dialogs[len(r.dialogs)-1]
	}
	return r.tabs[r.active]
}

// closeDialogs keeps the first n dialogs, and stops whatever the others have running.
func (r *root) closeDialogs(n int) {
	for _, d := range r.dialogs[n:] {
		if try, ok := d.(*dialog.Try); ok {
			r.noteTried(try.Stop())
		}
	}
	r.dialogs = r.dialogs[:n]
}
