package usage

import (
	"strings"

	"skillbench/core/text"
)

var (
	oneLineList = text.Pattern(`(?im)^\s*(?:available |sub)?commands: +([a-z][\w:-]*(?:(?:, *| *\| *)[a-z][\w:-]*)+)\.?\s*$`)
	usageOpener = text.Pattern(`(?i)^(?:usage:|or:)\s*`)
)

// handWritten finds commands in help that has no list of them, as a tool on Go's flag package must write its own:
// either "Commands: a, b", or a line of usage for each.
func handWritten(program string, blocks []block, output string) []Command {
	var found []Command
	if match := oneLineList().FindStringSubmatch(output); match != nil {
		for _, name := range strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune(",| ", r) }) {
			found = append(found, Command{Name: name})
		}
		return found
	}
	for _, b := range blocks {
		if usageLine().MatchString(b.title) {
			found = append(found, synopses(program, append([]line{{text: b.title}}, b.lines[:usageEnd(b)]...))...)
		}
	}
	// A word that opens every line is an argument, or the command whose page this is.
	for _, command := range found {
		if command.Name != found[0].Name {
			return found
		}
	}
	return nil
}

func synopses(program string, lines []line) []Command {
	var found []Command
	for _, l := range lines {
		columns := append(flagGap().Split(usageOpener().ReplaceAllString(l.text, ""), 2), "")
		if words := strings.Fields(columns[0]); len(words) > 1 && words[0] == program && commandName().MatchString(words[1]) {
			found = append(found, Command{Name: words[1], Summary: columns[1]})
		}
	}
	return found
}
