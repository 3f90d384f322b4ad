package macros

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/macro"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// maxShown is how many characters of a turn are drawn. A copy has them all.
const maxShown = 200_000

// inputs are all that a turn depends on.
type inputs struct {
	snap         *snapshot.Snapshot
	macro        *macro.Macro
	edits, width int
}

// turn is a rendering, ready to draw. Where there is none, its text is the macro's own.
type turn struct {
	inputs
	macro.Draft
	err    error
	needs  []core.Row
	lines  []string
	tokens int
}

func (in inputs) render(args macro.Args) turn {
	t := turn{inputs: in, needs: core.Needs(in.snap, in.snap.Dir, in.macro.Slots)}
	if in.macro.Dialect == macro.Liquid {
		t.Draft, t.err = in.macro.Draft(macro.Env{Snapshot: in.snap}, args)
	} else if len(in.macro.Faults) > 0 {
		t.err = errors.New(place(in.macro).String() + ": " + in.macro.Faults[0].Message)
	}
	if t.err != nil || in.macro.Dialect != macro.Liquid {
		t.Text = in.macro.Body
	}
	shown := text.Shorten(t.Text, maxShown)
	if shown != t.Text {
		shown += "\n\n(The rest is not shown. A copy has all of it.)"
	}
	t.lines, t.tokens = ui.Wrap(shown, in.width), skill.Tokens([]byte(t.Text))
	return t
}

func (p *Pane) inputs() inputs {
	return inputs{p.listed, p.form.macro, p.form.edits, p.split().Detail.Width}
}

// sync follows the selection and renders it. One rendering runs at a time, since each may take seconds.
func (p *Pane) sync() tea.Cmd {
	selected, _ := p.list.Selected()
	if previous := p.form.macro; selected == nil || previous == nil || selected.Path != previous.Path {
		p.turn, p.form.focus, p.open = turn{}, 0, false
		p.pager.Reset()
	}
	p.form.macro = selected
	p.form.focus = max(min(p.form.focus, len(p.form.params())-1), 0)
	in := p.inputs()
	if selected == nil || p.rendering || p.turn.inputs == in {
		return nil
	}
	p.rendering = true
	args := p.form.args()
	return ui.Load(func() turn { return in.render(args) }, func(t turn) tea.Cmd {
		p.rendering = false
		if t.macro == p.form.macro {
			p.turn = t
		}
		return p.sync()
	})
}

// withTurn renders what the form holds now, and hands it on. Keys typed meanwhile wait.
func (p *Pane) withTurn(use func(turn) tea.Cmd) tea.Cmd {
	in, args := p.inputs(), p.form.args()
	if p.turn.inputs == in {
		return use(p.turn)
	}
	return func() tea.Msg {
		t := in.render(args)
		return ui.Resume(func() tea.Cmd { return use(t) })
	}
}

func (t turn) bindFirst() tea.Cmd { return ui.Send(ui.Bind{Slot: t.Unbound[0], Dir: t.snap.Dir}) }

func (p *Pane) enter() tea.Cmd {
	return p.withTurn(func(t turn) tea.Cmd {
		p.open = true
		if len(t.Unbound) > 0 {
			return t.bindFirst()
		}
		return nil
	})
}

// copyTurn copies only a finished turn, and otherwise leads to what it lacks.
func (p *Pane) copyTurn() tea.Cmd {
	return p.withTurn(func(t turn) tea.Cmd {
		switch {
		case t.err != nil:
			return ui.Fail(t.err)
		case len(t.Missing) > 0:
			p.open = true
			p.form.focus = max(slices.IndexFunc(p.form.params(), func(param macro.Param) bool { return param.Name == t.Missing[0] }), 0)
			return ui.Fail(fmt.Errorf("nothing was copied: fill in %s", text.Series(t.Missing, "and")))
		case len(t.Unbound) > 0:
			return t.bindFirst()
		}
		// A control code in the clipboard would act on whichever terminal it is pasted into.
		return tea.Batch(tea.SetClipboard(text.Printable(t.Text)),
			ui.Send(ui.Status{Text: fmt.Sprintf("sent %s to the terminal's clipboard", text.Count(strings.Count(t.Text, "\n")+1, "line"))}))
	})
}

// heading says what the text below it is, and what the turn still lacks.
func (t turn) heading(f ui.Frame) []string {
	title, style := fmt.Sprintf("Turn, ~%d tokens", t.tokens), f.Theme.Muted
	switch {
	case t.macro == nil:
		return []string{ui.Rule(f)}
	case t.err != nil:
		const faultRows = 3
		fault := ui.Bullet(f.Theme.Error.Render("✗ "), f.Theme.Error, text.Shorten(t.err.Error(), faultRows*f.Width), f.Width)
		return append([]string{titled(f, style.Render("Template"))}, fault...)
	case t.macro.Dialect != macro.Liquid:
		title = "As written: " + t.macro.Host().String() + " fills it in"
	case len(t.Unbound) > 0:
		title, style = "Draft: bind "+contract.Names(t.Unbound, "and"), f.Theme.Warning
	case len(t.Missing) > 0:
		title, style = "Draft: fill in "+text.Series(t.Missing, "and"), f.Theme.Warning
	}
	return []string{titled(f, style.Render(ui.Safe(title)))}
}

func titled(f ui.Frame, title string) string {
	start := f.Theme.Border.Render("── ") + title + " "
	return ui.Cut(start+ui.Rule(f.Sized(f.Width-ui.Width(start), 1)), f.Width)
}
