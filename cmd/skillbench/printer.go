package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/term"

	"skillbench/core/text"
	"skillbench/themes"
)

// printer writes styled lines to one stream, with as much colour as the stream can show.
type printer struct {
	io.Writer
	*themes.Theme
	coloured bool
	// failure is the first error in writing, so that a full disk does not pass for success.
	failure error
}

func (p *printer) Write(data []byte) (int, error) {
	n, err := p.Writer.Write(data)
	p.failure = cmp.Or(p.failure, err)
	return n, err
}

func newPrinter(file *os.File, theme *themes.Theme) *printer {
	// On a terminal Detect starts tmux to ask it; the environment says enough.
	profile := colorprofile.Env(os.Environ())
	if !term.IsTerminal(file.Fd()) {
		profile = colorprofile.Detect(file, os.Environ())
	}
	if profile == colorprofile.NoTTY {
		return &printer{Writer: file, Theme: theme}
	}
	return &printer{Writer: &colorprofile.Writer{Forward: file, Profile: profile}, Theme: theme, coloured: true}
}

// paint makes one line of anyone's text safe to print, and styles it.
func (p *printer) paint(style lipgloss.Style, line string) string {
	if line = text.OneLine(line); p.coloured && line != "" {
		return style.Render(line)
	}
	return line
}

// line prints painted parts and plain words of our own.
func (p *printer) line(parts ...string) { fmt.Fprintln(p, strings.Join(parts, "")) }

// say prints one line of anyone's text, unstyled.
func (p *printer) say(line string) { p.line(text.OneLine(line)) }

func (p *printer) warn(message string) {
	p.line(p.paint(p.Warning, "warning: "), text.OneLine(message))
}

// columns prints rows of painted cells, aligned by their width on the screen.
func (p *printer) columns(rows [][]string) {
	var widths []int
	for _, row := range rows {
		// A row's last cell runs on, and widens no column.
		for i, cell := range row[:max(len(row)-1, 0)] {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell)
			if i < len(row)-1 {
				line.WriteString(strings.Repeat(" ", widths[i]-lipgloss.Width(cell)+2))
			}
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	fmt.Fprint(p, out.String())
}

// diff prints a unified diff.
func (p *printer) diff(diff string) {
	for line := range strings.Lines(text.Printable(diff)) {
		line = strings.TrimSuffix(line, "\n")
		if p.coloured {
			line = p.diffStyle(line).TabWidth(lipgloss.NoTabConversion).Render(line)
		}
		p.line(line)
	}
}

func (p *printer) diffStyle(line string) lipgloss.Style {
	switch {
	case strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "@@"):
		return p.Muted
	case strings.HasPrefix(line, "+"):
		return p.Added
	case strings.HasPrefix(line, "-"):
		return p.Removed
	}
	return p.Text
}

func printJSON[T any](value T) error { return text.WriteJSON(os.Stdout, value) }
