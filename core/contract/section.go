package contract

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

var (
	commandsWord  = text.Pattern(`(?i)command|命令|コマンド|команд|명령|comando|befehle`)
	commandsTitle = text.Pattern(`(?i)^(\PL|ℹ)*([ivx]+\. *|[a-z][.)] +)?commands\PL*([(\[（{].*)?$`)
	commandsTopic = text.Pattern(`(?i)\b(commande?s?|comandos?|befehle)\b|命令|コマンド|команд|명령`)
	otherTopic    = text.Pattern(`(?i)command.line|pattern|slash|output|forbidden|prohibited|dangerous|never|avoid|not to`)
)

// headedCommands reads a section headed "Commands", unless it is a sub-section that lists a product's own subcommands.
func headedCommands(doc *markdown.Doc, section markdown.Section) *File {
	if !commandsTitle().MatchString(section.Title) {
		return nil
	}
	file := readSection(doc, section)
	if code := codeIn(doc, section); section.Level > 2 && len(file.groups) == 0 && len(code) > 0 && !slices.ContainsFunc(code, statesWork) {
		return nil
	}
	return file
}

// aboutCommands reads a section whose heading holds that word, if it says how to work on the repository.
func aboutCommands(doc *markdown.Doc, section markdown.Section) *File {
	if !commandsTopic().MatchString(section.Title) || otherTopic().MatchString(section.Title) {
		return nil
	}
	if file := readSection(doc, section); len(file.Entries) > 0 || slices.ContainsFunc(codeIn(doc, section), statesWork) {
		return file
	}
	return nil
}

// codeIn returns a section's code spans and the lines of its code blocks.
func codeIn(doc *markdown.Doc, section markdown.Section) []string {
	var code []string
	for block := range section.Blocks() {
		for node := range markdown.Nodes[ast.Node](block) {
			if span, ok := node.(*ast.CodeSpan); ok {
				code = append(code, doc.Span(span).Code)
			} else if fence, ok := doc.Fence(node); ok {
				for _, line := range fence.Lines {
					code = append(code, line.Of(doc.Source))
				}
			}
		}
	}
	return code
}
