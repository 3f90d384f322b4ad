package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"skillbench/tui/ui"
)

const (
	// The header, the tabs and a rule are above the body; a rule and the footer are below it.
	rowsAbove, rowsBelow = 3, 2
	// margin is the blank column on either side of the body.
	margin = 1
	// widestDialog keeps a dialog's lines short enough to read.
	widestDialog        = 124
	minWidth, minHeight = 24, 9
)

func (r *root) screen() ui.Frame {
	return ui.Frame{Theme: r.themes[0]}.Sized(r.width, r.height)
}

func (r *root) body() ui.Frame {
	return r.screen().Sized(r.width-2*margin, r.height-rowsAbove-rowsBelow)
}

func (r *root) View() tea.View {
	view := tea.NewView(strings.Join(r.frame(), "\n"))
	view.AltScreen = true
	if r.mouse {
		view.MouseMode = tea.MouseModeCellMotion
	}
	if palette := r.themes[0].Palette; palette.Background != "" {
		view.BackgroundColor, view.ForegroundColor = palette.Background.Value(), palette.Text.Value()
	}
	return view
}

// frame draws the whole screen, which is never larger than the terminal.
func (r *root) frame() []string {
	screen, body := r.screen(), r.body()
	r.targets = r.targets[:0]
	if r.width < minWidth || r.height < minHeight {
		return ui.Block(screen, ui.Wrap("The window is too small. Press q to quit.", r.width))
	}
	r.content = area{margin, rowsAbove, body.Width, body.Height}
	rule := []string{ui.Rule(screen)}
	lines := slices.Concat([]string{r.header(screen), r.tabBar(screen)}, rule,
		ui.Indent(ui.Spaces(margin), ui.Block(body, r.tabs[r.active].View(body))), rule)
	for _, d := range r.dialogs {
		r.overlay(lines[rowsAbove-1:], d)
	}
	status := r.statusLines(screen)
	copy(lines[len(lines)-len(status):], status)
	return ui.Block(screen, append(lines, r.footer(screen)))
}

// overlay draws a dialog in a box over lines, which it dims. A box of full height has its edges on the two rules.
func (r *root) overlay(lines []string, d ui.Pane) {
	screen := r.screen()
	inner := screen.Sized(min(r.width-4, widestDialog), len(lines)-2)
	content := d.View(inner)
	inner.Height = min(len(content), inner.Height)
	x, y := (r.width-inner.Width-4)/2, min((len(lines)-inner.Height-2)/2, 3)
	r.content = area{x + 2, rowsAbove + y, inner.Width, inner.Height}

	box := boxed(inner, d.Title(), content)
	for i, line := range lines {
		plain, dim := ansi.Strip(line), screen.Theme.Border
		switch {
		case i < y || i >= y+len(box):
			lines[i] = dim.Render(plain)
		case i == 0 || i == len(lines)-1:
			edge := dim.Render(strings.Repeat("─", x))
			lines[i] = edge + box[i-y] + edge
		default:
			lines[i] = ui.Spaces(x) + box[i-y]
		}
	}
}

func boxed(inner ui.Frame, title string, content []string) []string {
	edge := inner.Theme.Accent
	title = " " + inner.Theme.Title.Render(ui.Cut(ui.Safe(title), inner.Width-2)) + " "
	box := []string{edge.Render("╭─") + title + edge.Render(strings.Repeat("─", max(inner.Width+1-ui.Width(title), 0))+"╮")}
	side := edge.Render("│")
	for _, line := range ui.Block(inner, content) {
		box = append(box, side+" "+line+" "+side)
	}
	return append(box, edge.Render("╰"+strings.Repeat("─", inner.Width+2)+"╯"))
}
