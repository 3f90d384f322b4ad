package ancc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// Command is a third-level heading under Commands, and what it documents.
type Command struct {
	markdown.Section
	// Path is the words that choose the command, without the program's name or any argument.
	Path []string
	// Summary is the prose before the first label.
	Summary   string
	Flags     []Flag
	Outputs   []Output
	ExitCodes []ExitCode
}

// Flag is an entry under a Flags label.
type Flag struct {
	// Names are its spellings, with their hyphens.
	Names []string
	// Entry is all that is said of it, as written.
	Entry string
	At    int
}

// Output is a code block under a JSON output label.
type Output struct {
	JSON []byte
	// At is the offset of the block's first line of content.
	At int
}

// ExitCode is an entry under an Exit codes label.
type ExitCode struct{ Code, At int }

func (c Command) verb() string {
	if len(c.Path) == 0 {
		return ""
	}
	return c.Path[len(c.Path)-1]
}

var (
	commandWord = text.Pattern(`^(?:\./)?[\pL\pN][\pL\pN_:.-]*$`)
	argument    = text.Pattern(`^[A-Z][A-Z_.-]+$`)
)

// commandPath reads "tool config set KEY [flags] - a remark" as far as "set".
func commandPath(heading string) []string {
	var path []string
	for word := range strings.FieldsSeq(strings.TrimPrefix(heading, "$ ")) {
		if !commandWord().MatchString(word) || len(path) > 0 && argument().MatchString(word) {
			break
		}
		word, remark := strings.CutSuffix(strings.TrimPrefix(word, "./"), ":")
		path = append(path, word)
		if remark {
			break
		}
	}
	return path
}

// dropProgram takes the program's name off each path. A word that opens every one of several headings is that name too.
func dropProgram(commands []Command, programs []string) {
	if len(commands) > 1 && len(commands[0].Path) > 0 {
		first := commands[0].Path[0]
		if !slices.ContainsFunc(commands, func(c Command) bool { return len(c.Path) == 0 || c.Path[0] != first }) {
			programs = append(programs, first)
		}
	}
	for i, command := range commands {
		if len(command.Path) > 0 && slices.ContainsFunc(programs, func(name string) bool { return strings.EqualFold(name, command.Path[0]) }) {
			commands[i].Path = command.Path[1:]
		}
	}
}

// label is the kind of bold words, or lower heading, that the reader last passed.
type label uint8

const (
	noLabel label = iota
	otherLabel
	flagsLabel
	outputLabel
	exitCodesLabel
)

func labelOf(words string) label {
	words = strings.ToLower(words)
	switch {
	case strings.HasPrefix(words, "json output"):
		return outputLabel
	case strings.HasPrefix(words, "exit code"):
		return exitCodesLabel
	case flagsTitle().MatchString(words):
		return flagsLabel
	}
	return otherLabel
}

var (
	flagsTitle = text.Pattern(`^(?:\w+ )?flags\b`)
	boldOpener = text.Pattern(`^(?:\*\*(.+?)\*\*|__(.+?)__)(:?)\s*`)
	flagName   = text.Pattern("(?:^|[\\s,`*/])(--?[A-Za-z0-9][\\w-]*)")
	flagEntry  = text.Pattern("^[`*\\s]*-")
	flagHead   = text.Pattern(`\s[—–-]{1,2}\s|[—–]|:\s|\s\(`)
	inlineFlag = text.Pattern("`-")
	exitCode   = text.Pattern("^[`*\\s]*(?i:(?:exit|code)\\s+)?(\\d{1,3})\\b")
)

type commandReader struct {
	doc *markdown.Doc
	Command
	label label
	// fenced says that a code block has followed the label.
	fenced bool
}

func readCommand(doc *markdown.Doc, section markdown.Section) Command {
	r := commandReader{doc: doc, Command: Command{Section: section, Path: commandPath(section.Title)}}
	for block := range section.Blocks() {
		for node := range markdown.Nodes[ast.Node](block) {
			r.read(node)
		}
	}
	return r.Command
}

func (r *commandReader) read(node ast.Node) {
	switch node := node.(type) {
	case *ast.Heading:
		r.open(r.doc.Text(node))
	case *ast.Paragraph, *ast.TextBlock:
		r.readLines(node)
	case *east.TableRow:
		var cells []string
		for cell := range markdown.Nodes[*east.TableCell](node) {
			cells = append(cells, r.doc.Text(cell))
		}
		r.entry(strings.Join(cells, " — "), r.doc.BlockStart(node))
	default:
		if fence, ok := r.doc.Fence(node); ok && r.label == outputLabel {
			r.output(fence)
		}
	}
}

// readLines goes line by line, since a label with no blank line above it continues the paragraph or list item before.
func (r *commandReader) readLines(block ast.Node) {
	opensItem := block.Parent().Kind() == ast.KindListItem && block.PreviousSibling() == nil
	inEntry := false
	for i := range block.Lines().Len() {
		segment := block.Lines().At(i)
		line := strings.TrimSpace(string(segment.Value(r.doc.Source)))
		words, rest, bold := cutLabel(line)
		switch isItem := opensItem && i == 0; {
		case bold && (!isItem || labelOf(words) != otherLabel):
			r.open(words)
			r.inline(rest, segment.Start)
			inEntry = false
		case r.label == noLabel:
			r.Summary = extend(r.Summary, line)
		case isItem:
			inEntry = r.entry(line, segment.Start)
		case inEntry:
			flag := &r.Flags[len(r.Flags)-1]
			flag.Entry = extend(flag.Entry, line)
		}
	}
}

// maxDescription is how much of a command's or flag's description is read for keywords.
const maxDescription = 2 << 10

func extend(description, line string) string {
	if len(description) > maxDescription {
		return description
	}
	return strings.TrimSpace(description + " " + line)
}

// cutLabel splits "**Flags:** rest". Bold words that open a sentence are no label.
func cutLabel(line string) (words, rest string, found bool) {
	match := boldOpener().FindStringSubmatch(line)
	if match == nil {
		return "", "", false
	}
	words, rest = match[1]+match[2], line[len(match[0]):]
	return words, rest, rest == "" || match[3] != "" || strings.HasSuffix(words, ":") || labelOf(words) != otherLabel
}

func (r *commandReader) open(words string) { r.label, r.fenced = labelOf(words), false }

// inline reads entries that stand on their label's own line.
func (r *commandReader) inline(rest string, at int) {
	switch r.label {
	case flagsLabel:
		starts := inlineFlag().FindAllStringIndex(rest, -1)
		for i, start := range starts {
			end := len(rest)
			if i+1 < len(starts) {
				end = starts[i+1][0]
			}
			r.entry(rest[start[0]:end], at)
		}
	case exitCodesLabel:
		for _, part := range strings.FieldsFunc(rest, func(c rune) bool { return c == ',' || c == ';' }) {
			r.entry(part, at)
		}
	}
}

// entry reads a list item or table row, and reports whether it was a flag.
func (r *commandReader) entry(line string, at int) bool {
	if match := exitCode().FindStringSubmatch(line); match != nil && r.label == exitCodesLabel {
		code, _ := strconv.Atoi(match[1])
		r.ExitCodes = append(r.ExitCodes, ExitCode{code, at})
	}
	if r.label != flagsLabel || !flagEntry().MatchString(line) {
		return false
	}
	flag := Flag{Entry: line, At: at}
	for _, match := range flagName().FindAllStringSubmatch(flagHead().Split(line, 2)[0], -1) {
		flag.Names = append(flag.Names, match[1])
	}
	r.Flags = append(r.Flags, flag)
	return true
}

// output takes the label's first block, and later ones that say they are JSON. A shell example is neither.
func (r *commandReader) output(fence markdown.Fence) {
	isShell := text.Among(fence.Language, "bash sh shell console zsh")
	if len(fence.Lines) == 0 || isShell || r.fenced && fence.Language != "json" {
		return
	}
	r.Outputs, r.fenced = append(r.Outputs, Output{joinLines(r.doc.Source, fence.Lines), fence.Lines[0].Start}), true
}
