package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/instruction"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

// cut is where Codex stops reading a file.
type cut struct {
	instruction.Budget
	// commands is the section of commands that it loses in whole or in part, if any.
	commands *markdown.Section
}

// codexCut is nil for a file that Codex reads whole, or not at all.
var codexCut = perFile(func(p *Pass) *cut {
	if !p.Hosts.Has(hosts.Codex) {
		return nil
	}
	for _, name := range p.File.Paths {
		budget, read := instruction.CodexBudget(p.Repo, name, path.Dir(name))
		if read && budget.Left < len(p.Source) && strings.TrimSpace(string(p.Source[budget.Left:])) != "" {
			return &cut{budget, lostCommands(p.Doc, budget.Left)}
		}
	}
	return nil
})

var commandsTitle = text.Pattern(`(?i)\b(commands?|build(ing)?|test(s|ing)?|lint(ing)?|format(ting)?|validation|verification)\b`)

// lostCommands returns the contract section if it has code past the offset.
// With no such section, it is the first about building or testing that has code, if all of that lies past the offset.
func lostCommands(doc *markdown.Doc, at int) *markdown.Section {
	file := contract.Parse(doc)
	if file.Section != nil {
		hasLateEntry := slices.ContainsFunc(file.Entries, func(e contract.Entry) bool { return e.Value.End > at })
		if late := max(at, file.Section.Start); hasLateEntry || late < file.Section.End && slices.Contains(doc.Source[late:file.Section.End], '`') {
			return file.Section
		}
		return nil
	}
	for _, section := range doc.Sections() {
		if code := slices.Index(doc.Source[section.Start:section.End], '`'); code >= 0 && section.Level > 1 && commandsTitle().MatchString(section.Title) {
			if section.Start+code < at {
				return nil
			}
			return &section
		}
	}
	return nil
}

func (c *cut) size() string {
	if c.Cap%1024 == 0 {
		return fmt.Sprintf("%d KiB", c.Cap/1024)
	}
	return text.Count(c.Cap, "byte")
}

// describe says where the cut falls.
func (c *cut) describe(p *Pass) string {
	if c.Left == c.Cap {
		return fmt.Sprintf("Codex stops reading at %s, on line %d", c.size(), p.Lines().Line(c.Left))
	}
	return fmt.Sprintf("Codex stops reading at %s, which with the files above is line %d", c.size(), p.Lines().Line(c.Left))
}

func checkCommandsCut(p *Pass) {
	c := codexCut(p)
	switch {
	case c == nil || c.commands == nil:
	case c.Spender != "":
		// Every file below shares this cause, so the finding is the same for each.
		if doc, err := markdown.Read(p.Repo, c.Spender); err != nil || !losesOwnCommands(p, doc) {
			p.At(c.Spender).ReportFile("this file uses up the %s that Codex reads, so it sees no commands in the AGENTS.md files below", c.size()).
				WithHelp("move detail to other files and link to them")
		}
	default:
		finding := p.ReportLine(p.Lines().Line(c.commands.Start), "%s, so it misses commands in this section", c.describe(p))
		finding.WithHelp("move the section to the top, or shorten what comes before it").WithFix(moveToTop(p, *c.commands, c.Left)...)
	}
}

func losesOwnCommands(p *Pass, doc *markdown.Doc) bool {
	budget, _ := instruction.CodexBudget(p.Repo, doc.Path, path.Dir(doc.Path))
	return lostCommands(doc, budget.Left) != nil
}

// moveToTop offers to put a section before the first of its rank, if it then fits.
func moveToTop(p *Pass, section markdown.Section, room int) []Fix {
	sections := p.Doc.Sections()
	top := sections[slices.IndexFunc(sections, func(s markdown.Section) bool { return s.Level >= section.Level })].Start
	ending := text.LineEnding(p.Source)
	moved := strings.TrimRight(section.Of(p.Source), "\r\n") + ending + ending
	if top == section.Start || top+len(moved) > room {
		return nil
	}
	return []Fix{p.Choice("move the section to the top", edit.Insert(top, moved), edit.Replace(section.Range, ""))}
}

func checkTextCut(p *Pass) {
	if c := codexCut(p); c != nil && c.commands == nil && c.Spender == "" {
		p.ReportLine(p.Lines().Line(c.Left), "%s, and misses the last %s", c.describe(p), text.Count(len(p.Source)-c.Left, "byte"))
	}
}
