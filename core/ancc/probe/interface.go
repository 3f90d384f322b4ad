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

func absentFlags(command ancc.Command, pages []*usage.Page) []fault {
	// A parent's page may be the only one to list the flags that its commands share.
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

// undocumented returns the commands under a path that have no heading, and that their parent's section does not name.
func (p *prober) undocumented(path []string, page *usage.Page) []string {
	var missing []string
	for _, command := range page.Commands {
		below := slices.Concat(path, []string{command.Name})
		switch {
		case command.Builtin():
		case !slices.ContainsFunc(p.manual.Commands, func(c ancc.Command) bool { return p.covers(c, path, command) }):
			missing = append(missing, strings.Join(below, " "))
		case command.Page != nil:
			missing = append(missing, p.undocumented(below, command.Page)...)
		}
	}
	return missing
}

// covers reports whether a section documents a command that is listed under parent.
func (p *prober) covers(section ancc.Command, parent []string, command usage.Command) bool {
	shared := min(len(section.Path), len(parent))
	if !slices.Equal(section.Path[:shared], parent[:shared]) {
		return false
	}
	if len(section.Path) > len(parent) {
		return command.Is(section.Path[len(parent)])
	}
	return len(section.Path) > 0 && usage.Mentions(section.Of(p.manual.Source), command.Name)
}
