package contract

import (
	"iter"
	"slices"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

var (
	commandsWord  = text.Pattern(`(?i)comm?and|befehl|` + otherScripts)
	commandsTitle = text.Pattern(`(?i)^(\PL|ℹ)*([ivx]+\. *|[a-z][.)] +)?commands\PL*([(\[（{].*)?$`)
	commandsTopic = text.Pattern(`(?i)` + wordForCommand)
	oneCommand    = text.Pattern(`(?i)\bcommand\b`)
	workTopic     = text.Pattern(`(?i)\b(dev|develop\w+|build|tests?|testing|lint)\b`)
	otherTopic    = text.Pattern(`(?i)command.line|pattern|output|` + notWork)
	asideTopic    = text.Pattern(`(?i)commit messages?|naming|` + notWork)
)

const (
	otherScripts   = `命令|コマンド|команд|명령`
	wordForCommand = `\b(comm?and[eo]?s?|befehle?)\b|` + otherScripts
	notWork        = `slash|forbidden|prohibited|dangerous|never|avoid|not to`
)

// headedCommands reads a section headed "Commands", unless it is a sub-section that lists a product's own subcommands.
func headedCommands(doc *markdown.Doc, section markdown.Section) *File {
	if !commandsTitle().MatchString(undecorated(section.Title)) {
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
	// A title such as "Acme command runner" would make the whole file the contract.
	if section.Level == 1 && oneCommand().MatchString(section.Title) {
		return nil
	}
	// Under a heading that says so, a program need not be one that we know.
	headed := workTopic().MatchString(section.Title)
	isWork := func(code string) bool { return statesWork(code) || headed && hasArguments().MatchString(code) }
	if file := readSection(doc, section); len(file.Entries) > 0 || slices.ContainsFunc(codeIn(doc, section), isWork) {
		return file
	}
	return nil
}

// blocksAboutWork yields a section's blocks, but for sub-sections such as "Commit messages" and "Never run".
func blocksAboutWork(doc *markdown.Doc, section markdown.Section) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		var aside *ast.Heading
		for block := range section.Blocks() {
			if heading, ok := block.(*ast.Heading); ok && (aside == nil || heading.Level <= aside.Level) {
				if aside = nil; asideTopic().MatchString(doc.Text(heading)) {
					aside = heading
				}
			}
			if aside == nil && !yield(block) {
				return
			}
		}
	}
}

// codeIn returns a section's code spans and the lines of its code blocks.
func codeIn(doc *markdown.Doc, section markdown.Section) []string {
	var code []string
	for block := range blocksAboutWork(doc, section) {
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
