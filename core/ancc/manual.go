// Package ancc reads, checks and drafts the SKILL.md of the Agent-Native CLI Convention,
// which describes a command-line tool. It is not an Agent Skill, though one file can be both.
package ancc

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// The two places of the file. Where both exist, the first counts.
const (
	RootFile = "SKILL.md"
	DocsFile = "docs/SKILL.md"
)

// Breadcrumb is the line that closes the file.
const Breadcrumb = "This tool follows the [Agent-Native CLI Convention](https://ancc.dev). Validate with: `ancc validate .`"

// Manual is a tool's SKILL.md.
type Manual struct {
	*markdown.Doc
	// Name is the title's first word, or the front matter's name if there is no title.
	Name string
	// Sections are those of the second level.
	Sections []markdown.Section
	Commands []Command

	title *markdown.Section
}

// Find returns the path of the file that describes the repository's tool. It may be one that cannot be read.
func Find(r *repo.Repo) (string, bool) {
	for _, name := range []string{RootFile, DocsFile} {
		if _, found := r.Lookup(name); found {
			return name, true
		}
	}
	return "", false
}

// Parse reads a manual. Programs are further names by which its command headings may call the tool.
func Parse(doc *markdown.Doc, programs ...string) *Manual {
	m := &Manual{Doc: doc}
	all := doc.Sections()
	for _, section := range all {
		if section.Level == 2 {
			m.Sections = append(m.Sections, section)
		} else if section.Level == 1 && m.title == nil {
			m.title = &section
		}
	}
	m.Name = declaredName(doc)
	programs = append(programs, m.Name)
	if m.title != nil {
		m.Name = firstWord(m.title.Title)
	}
	if commands, found := m.Section(Commands); found {
		for _, section := range all {
			if section.Level == 3 && commands.Holds(section.Start) {
				m.Commands = append(m.Commands, readCommand(doc, section))
			}
		}
	}
	dropProgram(m.Commands, append(programs, m.Name))
	return m
}

func declaredName(doc *markdown.Doc) string {
	fields, _ := doc.Front.Fields()
	return fields.Get("name").Text()
}

func firstWord(s string) string {
	word, _, _ := strings.Cut(strings.TrimLeftFunc(s, isOrnament), " ")
	return strings.TrimRight(word, ":,")
}

// isOrnament is true of numbering, emoji and punctuation around a heading's words.
func isOrnament(r rune) bool { return !unicode.IsLetter(r) && r != '<' && r != '>' }

// Applies reports whether a file in one of the two places means to follow the convention:
// it has the breadcrumb, or two of the four required sections.
func Applies(doc *markdown.Doc) bool {
	m := Parse(doc)
	found := slices.DeleteFunc([]Part{Install, Commands, NotDo, Parsing}, func(part Part) bool { return !m.HasSection(part) })
	// Any Agent Skill about a program is likely to have these two.
	ordinarySkill := slices.Equal(found, []Part{Install, Commands}) && declaredName(doc) != "" &&
		!slices.ContainsFunc(m.Commands, func(c Command) bool { return len(c.Outputs)+len(c.ExitCodes) > 0 })
	return m.HasBreadcrumb() || len(found) >= 2 && !ordinarySkill
}

// HasBreadcrumb reports whether a paragraph says that the tool follows the convention.
func (m *Manual) HasBreadcrumb() bool {
	for paragraph := range markdown.Nodes[*ast.Paragraph](m.Root()) {
		if breadcrumbPattern().MatchString(m.Text(paragraph)) {
			return true
		}
	}
	return false
}

// closing returns where the final breadcrumb and the rule above it start, or else the end of the file.
func (m *Manual) closing() int {
	last := m.Root().LastChild()
	if last == nil || !breadcrumbPattern().MatchString(m.Text(last)) {
		return len(m.Source)
	}
	if above := last.PreviousSibling(); above != nil && above.Kind() == ast.KindThematicBreak {
		last = above
	}
	return m.BlockStart(last)
}

var breadcrumbPattern = text.Pattern(`(?i)\bfollows the agent-native cli convention`)

// Section returns the first section with the part's title, in any letter case.
func (m *Manual) Section(part Part) (markdown.Section, bool) {
	for _, section := range m.Sections {
		if strings.EqualFold(strings.TrimFunc(section.Title, isOrnament), part.Title) {
			return section, true
		}
	}
	return markdown.Section{}, false
}

// HasSection reports whether the part has a section.
func (m *Manual) HasSection(part Part) bool {
	_, found := m.Section(part)
	return found
}

// Command returns the command whose last word is name.
func (m *Manual) Command(name string) (Command, bool) {
	for _, command := range m.Commands {
		if slices.Equal(command.Path, []string{name}) {
			return command, true
		}
	}
	for _, command := range m.Commands {
		if command.verb() == name {
			return command, true
		}
	}
	return Command{}, false
}

// item is an entry of a list that is not inside another list.
type item struct {
	Text string
	At   int
	node ast.Node
}

func (m *Manual) items(section markdown.Section) []item {
	var items []item
	for block := range section.Blocks() {
		if block.Kind() != ast.KindList {
			continue
		}
		for entry := block.FirstChild(); entry != nil; entry = entry.NextSibling() {
			if words := m.Text(entry); words != "" {
				items = append(items, item{words, m.BlockStart(entry), entry})
			}
		}
	}
	return items
}

func joinLines(source []byte, lines []text.Range) []byte {
	parts := make([][]byte, len(lines))
	for i, line := range lines {
		parts[i] = source[line.Start:line.End]
	}
	return bytes.Join(parts, []byte("\n"))
}
