package ui

import "fmt"

// Pager is a scroll position in lines that are drawn afresh for each frame.
type Pager struct {
	top, height, total int
}

// View returns the lines that show. Where some do not, the last row says so.
func (p *Pager) View(f Frame, lines []string) []string { return p.view(f, lines, "") }

func (p *Pager) view(f Frame, lines []string, hint string) []string {
	p.height, p.total = f.Height, len(lines)
	if len(lines) <= f.Height || f.Height < 2 {
		p.top = 0
		return lines[:min(len(lines), f.Height)]
	}
	p.height--
	p.Scroll(0)
	end := p.top + p.height
	position := fmt.Sprintf("lines %d-%d of %d", p.top+1, end, p.total)
	if end < p.total {
		position = hint + "↓ " + position
	}
	return append(lines[p.top:end:end], Spread("", f.Theme.Muted.Render(position), f.Width))
}

// SideView is View for a pager that is scrolled by its SideActions.
func (p *Pager) SideView(f Frame, lines []string) []string { return p.view(f, lines, "J K scroll  ") }

// Scroll moves by lines, as far as the last view allows.
func (p *Pager) Scroll(lines int) {
	p.top = max(min(p.top+lines, p.total-p.height), 0)
}

// Reset goes back to the top.
func (p *Pager) Reset() { p.top = 0 }

// Actions are the keys of a pager that has the focus.
func (p *Pager) Actions() []Action {
	return Movement(p.Scroll, max(p.height-1, 1), p.total)
}

// SideActions are the keys of a pager beside a list, which has the arrows.
func (p *Pager) SideActions() []Action {
	half := max(p.height/2, 1)
	return []Action{
		{Keys: Keys("J", "ctrl+d"), Help: "scroll the detail down", Run: Do(func() { p.Scroll(half) })},
		{Keys: Keys("K", "ctrl+u"), Help: "scroll the detail up", Run: Do(func() { p.Scroll(-half) })},
	}
}

// Movement returns the keys that move through total rows, page of them at a time.
func Movement(move func(by int), page, total int) []Action {
	by := func(n int) func() { return func() { move(n) } }
	return []Action{
		{Keys: Keys("down", "j"), Help: "move down", Run: Do(by(1))},
		{Keys: Keys("up", "k"), Help: "move up", Run: Do(by(-1))},
		{Keys: Keys("pgdown", "ctrl+f"), Help: "page down", Run: Do(by(page))},
		{Keys: Keys("pgup", "ctrl+b"), Help: "page up", Run: Do(by(-page))},
		{Keys: Keys("g", "home"), Help: "go to the top", Run: Do(by(-total))},
		{Keys: Keys("G", "end"), Help: "go to the end", Run: Do(by(total))},
	}
}
