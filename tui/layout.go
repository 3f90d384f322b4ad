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
	// A popup's text is short enough to read, and stands a little below the upper rule.
	popupWidth, popupTop = 84, 2
	minWidth, minHeight  = 24, 9
	// boxSide is a dialog's border and the blank column inside it.
	boxSide = 2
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
	for i, d := range r.dialogs {
		// A popup shows what it was opened from, but not another popup.
		if _, small := d.(ui.Popup); !small || i == len(r.dialogs)-1 {
			r.overlay(lines[rowsAbove-1:], d)
		}
	}
	status := r.statusLines(screen)
	copy(lines[len(lines)-len(status):], status)
	return ui.Block(screen, append(lines, r.footer(screen)))
}

// overlay draws a dialog in a box over lines, which run from rule to rule. It fills them, unless it is
// a ui.Popup and the screen has room to show what lies behind.
func (r *root) overlay(lines []string, d ui.Pane) {
	screen := r.screen()
	inner := screen.Sized(r.width-2*boxSide, len(lines)-2)
	if _, small := d.(ui.Popup); !small || !screen.Wide() {
		r.content = area{boxSide, rowsAbove, inner.Width, inner.Height}
		copy(lines, boxed(inner, d.Title(), d.View(inner)))
		return
	}
	inner = inner.Sized(popupWidth, inner.Height-2*popupTop)
	content := d.View(inner)
	inner.Height = min(len(content), inner.Height)
	boxWidth := inner.Width + 2*boxSide
	x := (r.width - boxWidth) / 2
	r.content = area{x + boxSide, rowsAbove + popupTop, inner.Width, inner.Height}

	box, dim := boxed(inner, d.Title(), content), screen.Theme.Muted
	for i, line := range lines {
		plain := ansi.Strip(line)
		if i < popupTop || i >= popupTop+len(box) {
			lines[i] = dim.Render(plain)
			continue
		}
		// A blank column on either side sets the box off from what lies behind.
		left, right := ui.Fit(ansi.Truncate(plain, x-1, ""), x), ansi.TruncateLeft(plain, x+boxWidth+1, "")
		lines[i] = dim.Render(left) + box[i-popupTop] + " " + dim.Render(right)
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
