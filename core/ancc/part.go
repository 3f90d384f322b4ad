package ancc

import (
	"regexp"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

// Part is a section that the convention names.
type Part struct {
	Title string
	// Question asks a person for the section's words.
	Question string
	// alike matches a heading that means this part but does not count as it.
	alike string
	form  form
}

// form is how a person's words become a section's body.
type form uint8

const (
	listForm form = iota
	shellForm
	headingForm
)

// The parts. The first four are required.
var (
	Install = Part{
		Title: "Install", alike: `^install(ation|ing)?$`, form: shellForm,
		Question: "Which command installs the tool?",
	}
	Commands = Part{
		Title: "Commands", alike: `^(cli |sub)?commands?( reference)?$`, form: headingForm,
		Question: "Which commands does the tool have? Put ; between them",
	}
	NotDo = Part{
		Title: "What this does NOT do", alike: `^what .*(does not|doesn.t) do$|^non.goals$`, form: listForm,
		Question: "Name three things that the tool does not do, with ; between them",
	}
	Parsing = Part{
		Title: "Parsing examples", alike: `^parsing( examples?| output| json)?$`, form: shellForm,
		Question: "Which command line reads the tool's JSON?",
	}
	Handoffs = Part{
		Title: "Handoffs", alike: `^hand.?offs?$`, form: listForm,
		Question: "What takes the tool's output, and what does it leave to others? Put ; between items",
	}
	FailureModes = Part{
		Title: "Failure Modes", alike: `^failure.modes?$`, form: listForm,
		Question: "How can the tool fail, and what happens then? Put ; between items",
	}
	Deprecated = Part{
		Title: "Deprecated", alike: `^deprecat(ions?|ed commands)$`, form: listForm,
		Question: "Which commands are deprecated, and what replaces them? Put ; between items",
	}
)

// lookalike returns a heading that means the part, but has other words or another level.
func (m *Manual) lookalike(part Part) (markdown.Section, bool) {
	alike := regexp.MustCompile("(?i)" + part.alike)
	commands, _ := m.Section(Commands)
	for _, section := range m.Doc.Sections() {
		if !commands.Holds(section.Start) && alike.MatchString(strings.TrimFunc(section.Title, isOrnament)) {
			return section, true
		}
	}
	return markdown.Section{}, false
}

// Retitle returns the edit that turns the heading at an offset into the part's.
func (m *Manual) Retitle(at int, part Part) edit.Edit {
	heading := text.LineAt(m.Source, at)
	for _, section := range m.Doc.Sections() {
		if section.Start == at {
			heading.End = text.LineAt(m.Source, m.BlockEnd(section.Heading)-1).End
		}
	}
	return edit.Replace(heading, "## "+part.Title)
}

// Write returns the edit that adds a person's words to the part, and the part itself if it is missing.
func (m *Manual) Write(part Part, words string) edit.Edit {
	body := part.body(words)
	section, found := m.Section(part)
	if !found {
		return edit.InsertBlock(m.Source, m.placeOf(part), slices.Concat([]string{"## " + part.Title, ""}, body)...)
	}
	if items := m.items(section); part.form == listForm && len(items) > 0 {
		last := items[len(items)-1]
		marker, _, _ := strings.Cut(strings.TrimSpace(text.LineAt(m.Source, last.At).Of(m.Source)), " ")
		for i, line := range body {
			body[i] = marker + line[1:]
		}
		return edit.InsertLines(m.Source, m.BlockEnd(last.node), body...)
	}
	return edit.InsertBlock(m.Source, min(section.End, m.closing()), body...)
}

func (p Part) body(words string) []string {
	if p.form == shellForm {
		return slices.Concat([]string{"```sh"}, strings.Split(strings.TrimSpace(words), "\n"), []string{"```"})
	}
	var lines []string
	for _, entry := range strings.FieldsFunc(words, func(c rune) bool { return c == ';' || c == '\n' }) {
		entry = strings.TrimPrefix(strings.TrimSpace(entry), "- ")
		switch {
		case entry == "":
		case p.form == listForm:
			lines = append(lines, "- "+entry)
		case len(lines) > 0:
			lines = append(lines, "", "### "+entry)
		default:
			lines = append(lines, "### "+entry)
		}
	}
	return lines
}

// placeOf returns where a missing part belongs: before the first that follows it in the convention's template.
func (m *Manual) placeOf(part Part) int {
	order := []Part{Install, Commands, Handoffs, NotDo, FailureModes, Deprecated, Parsing}
	for _, later := range order[slices.Index(order, part)+1:] {
		if section, found := m.Section(later); found {
			return section.Start
		}
	}
	return m.closing()
}

// AddBreadcrumb returns the edit that closes the file with the breadcrumb.
func (m *Manual) AddBreadcrumb() edit.Edit {
	return edit.InsertBlock(m.Source, len(m.Source), "---", "", Breadcrumb)
}
