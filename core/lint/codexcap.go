package lint

import (
	"cmp"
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
	if !p.Hosts.Has(hosts.Codex) || instruction.Shipped(p.Repo, path.Dir(p.File.Path)) {
		return nil
	}
	for _, name := range p.File.Paths {
		budget, read := instruction.CodexBudget(p.Repo, name, path.Dir(name))
		if read && budget.Left < len(p.Source) && strings.TrimSpace(string(p.Source[budget.Left:])) != "" {
			return &cut{budget, lostCommands(contractOf(p), budget.Left)}
		}
	}
	return nil
})

const commandsWord = `(commands?|build(ing)?|test(s|ing)?|lint(ing)?|format(ting)?|validation|verification)`

// commandsTitle matches a heading that closes on such a word, or a short one that opens on it.
var commandsTitle = text.Pattern(`(?i)^\PL*` + commandsWord + `\b\S*( \S+){0,3}$|\b` + commandsWord + `\PL*$`)

// lostCommands returns the contract section if it has code past the offset.
// With no such section, it is the first about building or testing that has code, if all of that lies past the offset.
func lostCommands(file *contract.File, at int) *markdown.Section {
	doc := file.Doc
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
	switch c.Left {
	case c.Cap:
		return fmt.Sprintf("Codex stops reading at %s, on line %d", c.size(), p.Lines().Line(c.Left))
	case 0:
		return fmt.Sprintf("Codex stops reading at %s, which the files above use up", c.size())
	}
	return fmt.Sprintf("Codex stops reading at %s, which with the files above is line %d", c.size(), p.Lines().Line(c.Left))
}

func checkCommandsCut(p *Pass) {
	c := codexCut(p)
	if c == nil || c.commands == nil {
		return
	}
	help := "move the section to the top, or shorten what comes before it"
	if c.Spender != "" {
		help = "shorten " + c.Spender + ", which takes most of that"
	}
	finding := p.ReportLine(p.Lines().Line(c.commands.Start), "%s, so it misses commands in this section", c.describe(p))
	// One long file is the cause for all that lie below it.
	finding.WithHelp(help).WithFix(moveToTop(p, *c.commands, c.Left)...).causedBy(cmp.Or(c.Spender, p.File.Path))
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
	if c := codexCut(p); c != nil && c.commands == nil && c.Left > 0 {
		p.ReportLine(p.Lines().Line(c.Left), "%s, and misses the last %s", c.describe(p), text.Count(len(p.Source)-c.Left, "byte"))
	}
}
