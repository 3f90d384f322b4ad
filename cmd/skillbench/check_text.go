package main

import (
	"bufio"
	"fmt"
	"path"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"skillbench/core/lint"
	"skillbench/core/report"
	"skillbench/core/text"
	"skillbench/tui/ui"
)

// findings prints each finding with its source line, then what was fixed and the totals.
func (p *printer) findings(results []report.Repository, fixed []report.Fixed, strict bool) error {
	buffer := bufio.NewWriterSize(p, 32<<10)
	out := &printer{Writer: buffer, Theme: p.Theme, coloured: p.coloured}
	within := func(repository, file string) string {
		if len(results) == 1 {
			return file
		}
		return path.Join(repository, file)
	}
	for _, r := range results {
		for i := range r.Findings {
			out.finding(within(r.Name, r.Findings[i].File), &r.Findings[i])
			// A colour profile's writer must see whole escape sequences.
			if buffer.Available() < buffer.Size()/2 {
				_ = buffer.Flush()
			}
		}
	}
	for _, change := range fixed {
		for _, file := range change.Files {
			out.line(out.paint(out.Success, "fixed "), text.OneLine(within(change.Repository, file)))
		}
	}
	out.summaries(results, strict)
	return buffer.Flush()
}

func (p *printer) severityStyle(severity lint.Severity) lipgloss.Style {
	_, style := ui.Severity(p.Theme, severity)
	return style
}

func (p *printer) finding(file string, f *lint.Finding) {
	style := p.severityStyle(f.Severity)
	p.line(p.paint(p.Bold, fmt.Sprintf("%s:%d:%d:", file, f.Line, f.Column)), " ", p.paint(style, string(f.Severity)+":"), " ",
		text.OneLine(f.Message), " ", p.paint(p.Muted, "["+f.Rule+"]"))
	if f.Excerpt != (lint.Excerpt{}) {
		number := "  " + strconv.Itoa(f.Line)
		before, fault, after := fitExcerpt(f.Excerpt)
		p.line(p.paint(p.Muted, number+" | "), before, p.paint(style, fault), after)
		p.line(p.paint(p.Muted, strings.Repeat(" ", len(number))+" | "), strings.Repeat(" ", lipgloss.Width(before)),
			p.paint(style, strings.Repeat("^", max(lipgloss.Width(fault), 1))))
	}
	const mostOthers = 5
	for _, other := range f.Others[:min(len(f.Others), mostOthers)] {
		p.line("  ", p.paint(p.Muted, "also:"), " ", text.OneLine(other.Place().String()))
	}
	if f.Help != "" {
		p.line("  ", p.paint(p.Accent, "help:"), " ", text.OneLine(f.Help))
	}
	if fix, ok := f.SafeFix(); ok {
		p.line("  ", p.paint(p.Success, "--fix:"), " ", text.OneLine(fix.Title))
	}
	p.line()
}

// fitExcerpt cuts a line to what an 80-column terminal shows beside its number.
func fitExcerpt(e lint.Excerpt) (before, fault, after string) {
	const width, lead = 72, 30
	head := []rune(text.OneLine(e.Before))
	fault, after = text.OneLine(e.Fault), text.OneLine(e.After)
	if room := max(width-lipgloss.Width(fault+after), lead); len(head) > room {
		head = append([]rune("…"), head[len(head)-room+1:]...)
	}
	fault = text.Shorten(fault, width-len(head))
	return string(head), fault, text.Shorten(after, max(width-len(head)-lipgloss.Width(fault), 1))
}

// summaries prints the totals, after a line for each repository if there are several.
func (p *printer) summaries(results []report.Repository, strict bool) {
	fixable := 0
	var rows [][]string
	for _, r := range results {
		rows = append(rows, []string{text.OneLine(r.Name), p.summary(report.Summarize(r), strict)})
		for i := range r.Findings {
			if r.Findings[i].Fixable {
				fixable++
			}
		}
	}
	if len(results) > 1 {
		p.columns(append(rows, nil))
	}
	total := p.summary(report.Summarize(results...), strict) + "."
	if fixable > 0 {
		total += fmt.Sprintf(" skillbench check --fix mends %d.", fixable)
	}
	p.line(total)
}

func (p *printer) summary(sum report.Summary, strict bool) string {
	var counts []string
	for i, count := range []int{sum.Errors, sum.Warnings, sum.Notes} {
		if count > 0 {
			counts = append(counts, text.Count(count, string([]lint.Severity{lint.Error, lint.Warning, lint.Note}[i])))
		}
	}
	words, style := text.Series(counts, "and"), p.Warning
	if sum.Fails(strict) {
		style = p.Error
	} else if len(counts) == 0 {
		words, style = "No findings", p.Success
	}
	words = p.paint(style, words) + " in " + text.Count(sum.Files, "file")
	if sum.Hidden > 0 {
		words += fmt.Sprintf(" (%d known, not shown)", sum.Hidden)
	}
	return words
}
