package lint

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/text"
)

// The specification's advice on size.
const (
	advisedLines  = 500
	advisedTokens = 5000
)

func skillBodyRules() []Rule {
	return []Rule{{
		ID: "skill/argument-substitution", Severity: Warning, On: inventory.Skill, Check: checkSubstitution,
		Summary: "Claude Code rewrites a `$1` that is not meant as an argument",
		Why: "When a skill is called with arguments, `$0`, `$1` and so on are replaced by its words everywhere, code blocks included. " +
			"An awk field, a shell parameter or a price then reaches the model as something else. Write `\\$1`, or move the code to a script. " +
			"Where they are meant as arguments, they count from zero.",
	}, {
		ID: "skill/shell-injection", Severity: Warning, On: inventory.Skill, Check: checkInjection,
		Summary: "Claude Code runs text that is not meant as a command",
		Why: "A `!` after a blank and before a backtick makes Claude Code run all up to the next backtick when the skill loads, even inside code. " +
			"The skill then fails to load, or runs an example.",
	}, {
		ID: "skill/size", Severity: Note, On: inventory.Skill, Check: checkSize,
		Summary: "A skill is longer than the specification advises",
		Why:     "The whole file is read whenever the skill is used, and Claude Code keeps only 5,000 tokens of it after compaction. Move detail to files under `references`.",
	}}
}

// occurrences yields the offset of each sign in the file's body.
func occurrences(p *Pass, sign string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := p.Doc.BodyStart; ; at += len(sign) {
			next := bytes.Index(p.Source[at:], []byte(sign))
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

// nearby returns the text before and after a range on its line, bounded so that one long line stays cheap.
func nearby(source []byte, at text.Range) (before, after string) {
	const reach = 200
	head, tail := source[max(at.Start-reach, 0):at.Start], source[at.End:min(at.End+reach, len(source))]
	tail, _, _ = bytes.Cut(tail, []byte("\n"))
	return string(head[bytes.LastIndexByte(head, '\n')+1:]), string(tail)
}

// highestArgument is past the words that a call usually has. A higher index matches none, and stays as it is.
const highestArgument = 20

// positionals returns each $N that Claude Code would replace.
func positionals(p *Pass) (found []text.Range) {
	for at := range occurrences(p, "$") {
		end := at + 1
		for end < len(p.Source) && isWordByte(p.Source[end]) {
			end++
		}
		if end == at+1 || p.Source[at+1] > '9' || at > 0 && p.Source[at-1] == '\\' {
			continue
		}
		if index, err := strconv.Atoi(string(p.Source[at+1 : end])); err == nil && index <= highestArgument {
			found = append(found, text.Range{Start: at, End: end})
		}
	}
	return found
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

var (
	// literalBefore is awk, sed, SQL or a shell function's parameter, and literalAfter the rest of a price.
	literalBefore = text.Pattern(`\b(?:[gmn]?awk|sed|perl|WHERE|VALUES|local)\b|\bprintf?\b[^"]*$|\.replace(?:All)?\(|\(\) *\{|[~≈]$|(?i)\b(?:costs?|prices?|budget|spend|pay)\b[^$]*$`)
	literalAfter  = text.Pattern(`^(?:[.,]\d|\+|[-–]\$?\d|\s?/\s?(?:mo|month|yr|year|day|h|hr|hour|user|seat)\b| (?:per|each|a month|million|billion)\b)`)
)

func checkSubstitution(p *Pass) {
	found := positionals(p)
	if len(found) == 0 || affected(p, hosts.Claude) == 0 {
		return
	}
	fields := skillOf(p).Fields
	takesArguments := fields.Get("argument-hint") != nil || fields.Get("arguments") != nil
	var literal, meant []text.Range
	for _, at := range found {
		before, after := nearby(p.Source, at)
		if literalBefore().MatchString(before) || literalAfter().MatchString(after) || !takesArguments && inFence(p, at.Start) {
			literal = append(literal, at)
		} else {
			meant = append(meant, at)
		}
	}
	if len(literal) > 0 {
		escapes := make([]edit.Edit, len(literal))
		for i, at := range literal {
			escapes[i] = edit.Insert(at.Start, `\`)
		}
		word := literal[0].Of(p.Source)
		// Other hosts would show the backslash, so it is a choice.
		p.Report(literal[0], "%s replaces %s with a word of the skill's arguments%s", hosts.Claude, word, inAll(len(literal))).
			WithHelp(`write \` + word + " to keep it").WithFix(p.Choice("escape with a backslash", escapes...))
	} else if takesArguments && !p.Doc.Has("$0") && !p.Doc.Has("$ARGUMENTS[0]") {
		if first := slices.IndexFunc(meant, func(at text.Range) bool { return at.Of(p.Source) == "$1" && !inFence(p, at.Start) }); first >= 0 {
			p.Report(meant[first], "%s counts arguments from zero, so $1 is the second, and the first is never used", hosts.Claude).WithHelp("write $0 for the first")
		}
	}
}

func inAll(places int) string {
	if places == 1 {
		return ""
	}
	return " (" + text.Count(places, "place") + " in all)"
}

func checkInjection(p *Pass) {
	for at := range occurrences(p, "!`") {
		if at > p.Doc.BodyStart && !strings.ContainsRune(" \t\n", rune(p.Source[at-1])) || affected(p, hosts.Claude) == 0 {
			continue
		}
		length := bytes.IndexByte(p.Source[at+2:], '`')
		if length <= 0 {
			continue
		}
		// In a plain code block it is a way to frame the output, but in one of Markdown it is an example.
		if region, in := codeAt(p, at); in && (!region.fence || slices.Contains([]string{"markdown", "md", "yaml"}, region.language)) {
			command := strings.Join(strings.Fields(string(p.Source[at+2:at+2+min(length, 200)])), " ")
			p.Report(text.Range{Start: at, End: at + 2}, "%s takes this for a command, and runs %q when the skill loads", hosts.Claude, text.Shorten(command, 40)).
				WithHelp("reword it so that no blank comes before the !, or no backtick after it")
			return
		}
	}
}

func checkSize(p *Pass) {
	if lines, tokens := p.Lines().Count(), skill.Tokens(p.Source); lines > advisedLines || tokens > advisedTokens {
		p.ReportFile("the skill has %d lines and about %d tokens; the advice is under %d and %d", lines, tokens, advisedLines, advisedTokens)
	}
}
