package usage

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

var (
	decoration = text.Pattern(`\x1b\[[0-9;]*[A-Za-z]|.\x08|\r`)
	boxTop     = text.Pattern(`(?m)^[╭┌]─+ (.+?) ─.*$`)
	boxRest    = text.Pattern(`(?m)^[╰└]─.*$|^│( \*)?|│ *$`)

	header      = text.Pattern(`^(?:\pL[^:]*:|[A-Z][A-Z /-]+)$`)
	usageLine   = text.Pattern(`(?i)^\s*usage(?::| of |$)`)
	takesVerbs  = text.Pattern(`(?i)[\[<](sub)?command[\]>]`)
	notCommands = text.Pattern(`(?i)usage|example|alias|topic|option|flag|argument|environment|variable|exit|` +
		`learn|see also|description|note|field|value|^name|version`)
	gap         = text.Pattern(`\s{2,}|\s+-\s|:\s`)
	flagGap     = text.Pattern(`\s{2,}`)
	commandName = text.Pattern(`^[a-z0-9](?:[\w:.-]*\w)?$`)
	flagName    = text.Pattern(`(?:^|[\s,/|])(--?(?:\[no-\])?[A-Za-z0-9?][\w-]*)`)
	choices     = text.Pattern(`^\{([\w:.,-]+)\}`)
)

// maxFlagIndent parts a flag from a line of description that happens to start with a hyphen.
const maxFlagIndent = 7

// block is a heading and the lines under it. The first block has no heading.
type block struct {
	title string
	lines []line
}

type line struct {
	indent int
	text   string
}

// Parse reads a page of help. Program is the name by which entries may start.
func Parse(program, output string) *Page {
	output = strings.ReplaceAll(decoration().ReplaceAllString(output, ""), "\u00a0", " ")
	output = boxRest().ReplaceAllString(boxTop().ReplaceAllString(output, "$1:"), " ")
	page := &Page{Text: output}
	blocks := split(output)
	page.Summary = summary(blocks)
	pastUsage, synopsis := false, synopsisOf(blocks)
	for _, b := range blocks {
		title := strings.ToLower(b.title)
		pastUsage = pastUsage || usageLine().MatchString(title)
		switch parsers := subparsers(b, synopsis, program); {
		case strings.Contains(title, "example"):
			continue
		case len(parsers) > 0:
			page.addCommands(parsers)
		case notCommands().MatchString(title):
		case strings.Contains(title, "command"), pastUsage && takesVerbs().MatchString(synopsis):
			page.addCommands(commands(b.lines, program))
		}
		page.Flags = append(page.Flags, flags(b.lines)...)
	}
	if len(page.Commands) == 0 {
		page.addCommands(handWritten(program, blocks, output))
	}
	return page
}

func (p *Page) addCommands(found []Command) {
	for _, command := range found {
		if commandName().MatchString(command.Name) && p.Command(command.Name) == nil {
			p.Commands = append(p.Commands, command)
		}
	}
}

func split(output string) []block {
	blocks := []block{{}}
	lines := strings.Split(strings.ReplaceAll(output, "\t", "    "), "\n")
	isBlank := func(i int) bool { return i < 0 || i >= len(lines) || strings.TrimSpace(lines[i]) == "" }
	for i, raw := range lines {
		trimmed := strings.TrimSpace(raw)
		indent := len(raw) - len(strings.TrimLeft(raw, " "))
		// Styled help indents its headings, and sets them off by blank lines.
		standsOut := indent == 0 || indent <= 2 && trimmed == strings.ToUpper(trimmed) && isBlank(i-1) && isBlank(i+1)
		if standsOut && header().MatchString(trimmed) || usageLine().MatchString(trimmed) {
			blocks = append(blocks, block{title: trimmed})
		} else {
			last := &blocks[len(blocks)-1]
			last.lines = append(last.lines, line{indent, trimmed})
		}
	}
	return blocks
}

// summary is the first paragraph of prose: above the usage, or set off below it.
func summary(blocks []block) string {
	for _, b := range blocks {
		lines := b.lines
		if usageLine().MatchString(b.title) {
			lines = lines[usageEnd(b):]
		} else if b.title != "" && !strings.EqualFold(strings.TrimSuffix(b.title, ":"), "description") {
			continue
		}
		for len(lines) > 0 && lines[0].text == "" {
			lines = lines[1:]
		}
		if len(lines) > 0 && !strings.HasPrefix(lines[0].text, "-") {
			return join(lines[:paragraphEnd(lines)])
		}
	}
	return ""
}

// synopsisOf returns the first usage paragraph on one line.
func synopsisOf(blocks []block) string {
	for _, b := range blocks {
		if usageLine().MatchString(b.title) {
			return b.title + " " + join(b.lines[:usageEnd(b)])
		}
	}
	return ""
}

// usageEnd is where a usage block's synopsis ends. Under a bare heading, it may start after a blank line.
func usageEnd(b block) int {
	if !strings.Contains(b.title, " ") && len(b.lines) > 0 {
		return 1 + paragraphEnd(b.lines[1:])
	}
	return paragraphEnd(b.lines)
}

func paragraphEnd(lines []line) int {
	if end := slices.IndexFunc(lines, func(l line) bool { return l.text == "" }); end >= 0 {
		return end
	}
	return len(lines)
}

func join(lines []line) string {
	var words []string
	for _, l := range lines {
		words = append(words, strings.Fields(l.text)...)
	}
	return strings.Join(words, " ")
}

// entries groups lines: each group is a line that opens an entry, and the deeper lines after it.
func entries(lines []line, opens func(line) bool) [][]line {
	var groups [][]line
	open := false
	for _, l := range lines {
		switch last := len(groups) - 1; {
		case l.text == "":
		case opens(l):
			groups, open = append(groups, []line{l}), true
		case open && l.indent > groups[last][0].indent:
			groups[last] = append(groups[last], l)
		default:
			open = false
		}
	}
	return groups
}

func commands(lines []line, program string) []Command {
	first := slices.IndexFunc(lines, func(l line) bool { return l.text != "" && l.indent > 0 })
	if first < 0 {
		return nil
	}
	var found []Command
	for _, group := range entries(lines, func(l line) bool { return l.indent == lines[first].indent }) {
		parts := append(gap().Split(group[0].text, 2), "")
		if names := commandNames(strings.TrimPrefix(parts[0], program+" ")); len(names) > 0 {
			found = append(found, Command{Name: names[0], Aliases: names[1:], Summary: join(append([]line{{text: parts[1]}}, group[1:]...))})
		}
	}
	return found
}

// commandNames reads "build, b", "init|i [options]" and "checkout (co)". A sentence gives none.
func commandNames(head string) []string {
	if at := strings.IndexAny(head, "[<"); at >= 0 {
		head = head[:at]
	}
	var names []string
	for _, part := range strings.FieldsFunc(head, func(r rune) bool { return strings.ContainsRune(",|()", r) }) {
		words := slices.DeleteFunc(strings.Fields(part), func(word string) bool { return word == strings.ToUpper(word) })
		if len(words) > 1 || len(words) == 1 && !commandName().MatchString(strings.TrimRight(words[0], ":*")) {
			return nil
		} else if len(words) == 1 {
			names = append(names, strings.TrimRight(words[0], ":*"))
		}
	}
	return names
}

// subparsers reads argparse, which lists commands under the positional argument that stands for them.
// Only that argument is followed by three dots in the usage.
func subparsers(b block, synopsis, program string) []Command {
	var found []Command
	for _, group := range entries(b.lines, func(l line) bool { return l.indent == 2 }) {
		name := flagGap().Split(group[0].text, 2)[0]
		if !strings.Contains(synopsis, name+" ...") || strings.Contains(synopsis, "["+name+" ...]") {
			continue
		}
		if first := slices.IndexFunc(group, func(l line) bool { return l.indent == 4 }); first > 0 {
			found = append(found, commands(group[first:], program)...)
		}
		if match := choices().FindStringSubmatch(name); match != nil {
			for word := range strings.SplitSeq(match[1], ",") {
				found = append(found, Command{Name: word})
			}
		}
	}
	return found
}

func flags(lines []line) []Flag {
	var found []Flag
	for _, group := range entries(lines, func(l line) bool { return l.indent <= maxFlagIndent && l.indent > 0 && opensWithFlag(l.text) }) {
		columns := flagGap().Split(group[0].text, -1)
		heads := 1
		for heads < len(columns) && opensWithFlag(columns[heads]) {
			heads++
		}
		flag := Flag{Summary: join(append([]line{{text: strings.Join(columns[heads:], " ")}}, group[1:]...))}
		head := strings.Join(columns[:heads], " ")
		for _, match := range flagName().FindAllStringSubmatchIndex(head, -1) {
			flag.Names = append(flag.Names, strings.Replace(head[match[2]:match[3]], "[no-]", "", 1))
			flag.Value = strings.Trim(head[match[3]:], " =,:.")
		}
		found = append(found, flag)
	}
	return found
}

func opensWithFlag(s string) bool {
	match := flagName().FindStringSubmatchIndex(s)
	return match != nil && match[2] == 0
}
