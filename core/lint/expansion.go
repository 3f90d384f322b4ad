package lint

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/text"
)

// expansionRules are about what Claude Code does to the body of a skill, or of one of its own command files.
func expansionRules() []Rule {
	const on = inventory.Skill | inventory.Macro
	return []Rule{{
		ID: "skill/argument-substitution", Severity: Warning, On: on, Check: forClaude(checkSubstitution),
		Summary: "Claude Code rewrites a `$1` that is not meant as an argument",
		Why: "When a skill or command is called with arguments, `$0`, `$1` and so on are replaced by its words everywhere, code blocks included. " +
			"An awk field, a shell parameter or a price then reaches the model as something else. Write `\\$1`, or move the code to a script.",
	}, {
		ID: "skill/dollar-text", Severity: Note, On: on, Check: forClaude(checkDollarText),
		Summary: "Claude Code could rewrite a price or an example",
		Why: "This is `skill/argument-substitution` where it matters less: the code is an example in another language than shell or SQL, or the skill is installed from elsewhere, " +
			"or it is published for any host, in no plugin, and takes no arguments. " +
			"Other hosts would show the backslash that protects it.",
	}, {
		ID: "skill/argument-index", Severity: Warning, On: inventory.Skill, Check: forClaude(checkArgumentIndex),
		Summary: "A skill uses `$1` for its first argument",
		Why:     "Claude Code counts from zero, so `$1` is the second argument, and stays as it is when there is only one.",
	}, {
		ID: "skill/shell-injection", Severity: Warning, On: on, Check: forClaude(checkInjection),
		Summary: "Claude Code runs text that is not meant as a command",
		Why: "A `!` after a blank and before a backtick makes Claude Code run all up to the next backtick when it loads the file, even inside code. " +
			"The skill or command then fails to load, or runs an example.",
	}}
}

func forClaude(check func(*Pass)) func(*Pass) {
	return func(p *Pass) {
		if p.Hosts.Has(hosts.Claude) && (p.File.Dialect == inventory.Claude || p.File.Is(inventory.Skill) && skillOf(p).Audience().Has(hosts.Claude)) {
			check(p)
		}
	}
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

var (
	// scriptBefore is a tool or a shell function that has a $1 of its own.
	scriptBefore = text.Pattern(`\b(?:[gmn]?awk|sed|perl|local)\b[^|]*['"=]|\{ *printf?\b|\(\) *\{`)
	// exampleBefore is SQL, a replacement or words of money, and priceAfter the rest of a price.
	exampleBefore = text.Pattern(`\b(?:WHERE|VALUES)\b|\.replace(?:All)?\(|[~≈]$|(?i)\b(?:costs?|prices?|fees?|charges?|spend|pay)\b[^$:]{0,20}$`)
	priceAfter    = text.Pattern(`^(?:[.,]\d|\+|[-–]\$?\d\d|\s?/\s?(?:mo|month|yr|year|day|h|hr|hour|user|seat)\b| (?:per|each|a month|million|billion|spent|invested)\b)`)
)

// dollars sorts a file's $N by what they seem to be.
type dollars struct {
	takesArguments bool
	// literal are those that are not meant as arguments.
	literal, meant []text.Range
}

// mostDollars bounds the work on a file that is full of them.
const mostDollars = 1000

var dollarsOf = perFile(func(p *Pass) (d dollars) {
	found := positionals(p)
	if len(found) == 0 {
		return d
	}
	fields, _ := p.Doc.Front.Fields()
	d.takesArguments = p.File.Is(inventory.Macro) || fields.Get("argument-hint") != nil || fields.Get("arguments") != nil
	for _, at := range found[:min(len(found), mostDollars)] {
		before, after := nearby(p.Source, at)
		if scriptBefore().MatchString(before) || exampleBefore().MatchString(before) || priceAfter().MatchString(after) || !d.takesArguments && inFence(p, at.Start) {
			d.literal = append(d.literal, at)
		} else {
			d.meant = append(d.meant, at)
		}
	}
	return d
})

// inClaudeFolder reports whether the file is a command of Claude Code's, or a skill in its folder.
func inClaudeFolder(p *Pass) bool {
	return p.File.Is(inventory.Macro) || slices.ContainsFunc(skillOf(p).Locations, func(at hosts.Location) bool { return at.Look.Has(hosts.Claude) })
}

func inPlugin(p *Pass) bool {
	return p.Repo.Exists(path.Join(path.Dir(shelfOf(p.File.Path)), ".claude-plugin", "plugin.json"))
}

// harmfulDollar is the first literal that is worth a warning, or nil. An agent runs shell and SQL as they stand, and adapts
// code in any other language. Other hosts show a backslash, so a published skill needs one only in a command that is likely to be hit.
var harmfulDollar = perFile(func(p *Pass) *text.Range {
	d := dollarsOf(p)
	if len(d.literal) == 0 || p.File.Installed {
		return nil
	}
	own, called := inClaudeFolder(p), d.takesArguments || p.Doc.Has("$ARGUMENTS")
	if !own && !called && !inPlugin(p) {
		return nil
	}
	for _, at := range d.literal {
		region, _ := codeAt(p, at.Start)
		before, after := nearby(p.Source, at)
		isCommand := scriptBefore().MatchString(before) || called && region.fence && !priceAfter().MatchString(after)
		if (!region.fence || region.isShell() || region.language == "sql") && (own || isCommand) {
			return &at
		}
	}
	return nil
})

func checkSubstitution(p *Pass) {
	if at := harmfulDollar(p); at != nil {
		reportLiteral(p, *at)
	}
}

func checkDollarText(p *Pass) {
	if harmfulDollar(p) == nil && len(dollarsOf(p).literal) > 0 {
		reportLiteral(p, dollarsOf(p).literal[0])
	}
}

func reportLiteral(p *Pass, at text.Range) {
	var escapes []edit.Edit
	for _, literal := range dollarsOf(p).literal {
		escapes = append(escapes, edit.Insert(literal.Start, `\`))
	}
	// Other hosts would show the backslash, so it is a choice. One line in many skills comes from one template.
	p.Report(at, "%s replaces %s with a word of the arguments%s", hosts.Claude, at.Of(p.Source), inAll(len(escapes))).
		WithHelp(`write \`+at.Of(p.Source)+" to keep it").WithFix(p.Choice("escape with a backslash", escapes...)).
		habitOf(strings.TrimSpace(text.LineAt(p.Source, at.Start).Of(p.Source)), 0)
}

func checkArgumentIndex(p *Pass) {
	d := dollarsOf(p)
	if len(d.meant) == 0 || !d.takesArguments && !inClaudeFolder(p) || p.Doc.Has("$0") || p.Doc.Has("$ARGUMENTS") {
		return
	}
	for _, at := range d.meant {
		// A comparison with $1 is a query's parameter. In code, it takes a declared argument to make it one.
		if _, inCode := codeAt(p, at.Start); inCode && !d.takesArguments {
			continue
		}
		if before, _ := nearby(p.Source, at); at.Of(p.Source) == "$1" && strings.TrimRight(before, "=<> ") == strings.TrimRight(before, " ") && !inFence(p, at.Start) {
			p.Report(at, "%s counts arguments from zero, so $1 is the second, and the first is never used", hosts.Claude).WithHelp("write $0 for the first")
			return
		}
	}
}

func checkInjection(p *Pass) {
	for at := range occurrences(p, "!`") {
		if at > p.Doc.BodyStart && !strings.ContainsRune(" \t\n", rune(p.Source[at-1])) {
			continue
		}
		length := bytes.IndexByte(p.Source[at+2:], '`')
		if length <= 0 {
			continue
		}
		// In a plain code block it is a way to frame the output, but in one of Markdown it is an example.
		if region, in := codeAt(p, at); in && (!region.fence || slices.Contains([]string{"markdown", "md", "yaml"}, region.language)) {
			command := text.Squish(string(p.Source[at+2 : at+2+min(length, 200)]))
			p.Report(text.Range{Start: at, End: at + 2}, "%s takes this for a command, and runs %q when it loads the file", hosts.Claude, text.Shorten(command, 40)).
				WithHelp("reword it so that no blank comes before the !, or no backtick after it")
			return
		}
	}
}
