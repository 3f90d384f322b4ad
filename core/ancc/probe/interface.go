package probe

import (
	"fmt"
	"slices"
	"strings"

	"skillbench/core/ancc"
	"skillbench/core/ancc/usage"
	"skillbench/core/text"
)

// compareInterface holds the file's commands and flags against the tool's help.
func (p *prober) compareInterface() {
	section, _ := p.manual.Section(ancc.Commands)
	var commands, flags []fault
	for _, command := range p.manual.Commands {
		if pages, exists := p.pagesOf(command.Path); exists {
			flags = append(flags, absentFlags(command, pages)...)
		} else {
			commands = append(commands, fault{command.Start, p.Name() + " has no command " + strings.Join(command.Path, " ")})
		}
	}
	p.check = "commands-exist"
	p.judge(commands, section.Start, "each documented command exists")
	p.check = "flags-exist"
	p.judge(flags, section.Start, "each documented flag exists")

	p.check = "commands-documented"
	if missing := p.undocumented(nil, p.root); len(missing) > 0 {
		p.record(ancc.Fail, section.Start, "the file leaves out %s", text.Series(missing, "and"))
	} else {
		p.record(ancc.Pass, section.Start, "each command in --help is documented")
	}
	p.check = "flags-documented"
	if missing := slices.Compact(slices.Sorted(slices.Values(p.unnamedFlags(nil, p.root)))); len(missing) > 0 {
		p.record(ancc.Warn, section.Start, "the file leaves out %s", text.Series(missing, "and"))
	} else {
		p.record(ancc.Pass, section.Start, "each flag in --help is documented")
	}
}

// pagesBelow returns the help of a group's commands, since one section may document them all.
func pagesBelow(page *usage.Page) (pages []*usage.Page) {
	for _, below := range page.Commands {
		if below.Page != nil {
			pages = append(pages, below.Page)
		}
	}
	return pages
}

// unnamedFlags returns the flags of documented commands that the file names nowhere, in any spelling.
func (p *prober) unnamedFlags(path []string, page *usage.Page) []string {
	var missing []string
	for _, flag := range page.Flags {
		named := slices.ContainsFunc(flag.Names, func(name string) bool {
			return name == "--version" || usage.Mentions(p.source, name) || usage.Mentions(p.source, "-"+name)
		})
		if !named && !flag.Builtin() {
			missing = append(missing, flag.Longest())
		}
	}
	for _, command := range page.Commands {
		if command.Page != nil && p.documents(path, command) {
			missing = append(missing, p.unnamedFlags(slices.Concat(path, []string{command.Name}), command.Page)...)
		}
	}
	return missing
}

// pagesOf returns the help of the tool and of each command along a path, and whether the path exists.
func (p *prober) pagesOf(path []string) ([]*usage.Page, bool) {
	pages := []*usage.Page{p.root}
	for i, word := range path {
		page := pages[len(pages)-1]
		listed := page.Command(word)
		switch {
		case listed != nil && listed.Page != nil:
			pages = append(pages, listed.Page)
		case listed != nil && !listed.Builtin():
			// It has no page of its own to judge the rest by.
			return pages, true
		default:
			// It may be hidden, an alias or a plain argument.
			own, err := p.help(path[:i+1])
			if err == nil && own.Text != page.Text && usage.Mentions(own.Text, word) && own.Summary != page.Summary {
				pages = append(pages, own)
			} else if listed == nil && (len(page.Commands) > 0 || !usage.Mentions(page.Text, word)) {
				return nil, false
			}
		}
	}
	return pages, true
}

// absentFlags looks in every page along the path: a parent's may be the only one to list the flags that its commands share.
func absentFlags(command ancc.Command, pages []*usage.Page) []fault {
	if len(pages) > 1 {
		pages = slices.Concat(pages, pagesBelow(pages[len(pages)-1]))
	}
	var faults []fault
	for _, flag := range command.Flags {
		for _, name := range flag.Names {
			offered := slices.ContainsFunc(pages, func(page *usage.Page) bool { return page.Offers(name) })
			if !offered && name != "--help" && name != "-h" {
				faults = append(faults, fault{flag.At, fmt.Sprintf("%s has no flag %s", command.Title, name)})
			}
		}
	}
	return faults
}

// undocumented returns the commands under a path that the file leaves out.
func (p *prober) undocumented(path []string, page *usage.Page) []string {
	var missing []string
	for _, command := range page.Commands {
		below := slices.Concat(path, []string{command.Name})
		switch {
		case command.Builtin():
		case !p.documents(path, command):
			missing = append(missing, strings.Join(below, " "))
		case command.Page != nil:
			missing = append(missing, p.undocumented(below, command.Page)...)
		}
	}
	return missing
}

// documents reports whether a command that is listed under parent has a heading, or is named in its parent's section.
func (p *prober) documents(parent []string, command usage.Command) bool {
	return slices.ContainsFunc(p.manual.Commands, func(section ancc.Command) bool {
		if shared := min(len(section.Path), len(parent)); !slices.Equal(section.Path[:shared], parent[:shared]) {
			return false
		}
		if len(section.Path) > len(parent) {
			return command.Is(section.Path[len(parent)])
		}
		return len(section.Path) > 0 && usage.Mentions(p.source[section.Start:section.End], command.Name)
	})
}
