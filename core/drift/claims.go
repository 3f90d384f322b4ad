package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// remarkStarts open the words that people write after a command without a "#".
var remarkStarts = []string{" - ", " – ", " — ", " → ", " -> ", " => ", " // ", " / ", " (", "   ", "\t"}

// commandOf returns the start of a mention that may be a command line, or "".
func commandOf(m mention.Mention) string {
	line := m.Text
	for _, start := range remarkStarts {
		if before, _, found := strings.Cut(line, start); found && !strings.HasSuffix(before, "&&") && !strings.ContainsAny(before, `"'(`) {
			line = strings.TrimSpace(before)
		}
	}
	program, _, hasArguments := strings.Cut(line, " ")
	inShell := m.Fence != nil && !isPlain(m)
	switch {
	case !strings.Contains(program, "/") || strings.Contains(program, "="):
		if !hasArguments && !inShell {
			return ""
		}
	// A path by itself names a file. It is a command in a shell block, or as ./script.
	case !inShell && !hasArguments && (!strings.HasPrefix(program, "./") || !slices.Contains([]string{"", ".sh", ".bash", ".ps1"}, path.Ext(program))):
		return ""
	case !inShell && m.Fence != nil && !strings.HasPrefix(program, "./"):
		return ""
	}
	return line
}

// isPlain reports whether m stands in a block that is not marked as shell, and may as well be prose or a listing.
func isPlain(m mention.Mention) bool {
	return m.Fence != nil && slices.Contains([]string{"", "text", "txt", "plain", "plaintext"}, m.Fence.Language)
}

var (
	// clauseBreak ends the reach of a negation: "never push without running", "don't use X; use".
	clauseBreak = text.Pattern(`(?i)^.*(?:;|\s[-–—→]+\s|—|\b(?:without|before|until|unless|but|forget|skip|always|then|after)\b|(?:,|:|\band)\s+(?:use|run|prefer|call)\b|\binstead,)`)
	negation    = text.Pattern(`(?i)\b(?:not|never|no|nor|avoid\w*|instead of|rather than|unlike|formerly|previously|used to|old|legacy|deprecated|obsolete|removed?|replace[sd]|renamed from|forbidden|wrong|incorrect|bad)\b|n['’]t\b|[❌✗✘🚫⛔]`)
	example     = text.Pattern(`(?i)\be\.g\b|\b(?:for example|for instance|such as|like|typically|usually|commonly)\b`)
	future      = text.Pattern(`(?i)\b(?:planned|proposed|future|upcoming|todo|not yet|to be (?:added|created|implemented)|will be (?:added|created|available)|once (?:added|created|implemented|available))\b`)
	// making is a request to make the thing: "add a `make docs` target".
	making = text.Pattern(`(?i)\b(?:add|create|define|introduce|provide|expose|write)s?(?: (?:an?|the|new))*$`)
	// disowning is what follows a command that is gone or optional.
	disowning = text.Pattern(`(?i)^[^.;]{0,60}?(?:\b(?:does|do|did|will|is|are)(?: not|n['’]t) (?:exist|work|available|defined|supported|a )|\bwon['’]t work|\bno longer\b|\b(?:is|are|was|were|been) (?:now )?(?:gone|removed|deprecated|renamed|replaced|dropped|retired|obsolete|wrong)|\((?:deprecated|removed|legacy)|\b(?:if|when|where) (?:\w+ ){0,3}(?:available|present|exists?|defined|configured|applicable|any)\b|\bor (?:the )?(?:equivalent|similar))|^\W*[❌✗✘🚫⛔]`)
	optional  = text.Pattern(`(?i)\b(?:if|when|where) (?:\S+ ){0,5}(?:available|present|exists?|defined|defines|has|uses)\b`)
	// warning is a heading, a column or a label over what not to run.
	warning = text.Pattern(`(?i)^\W*(?:do not|don['’]?ts?|never|avoid|wrong|bad|incorrect|not|old|before|instead of|deprecated|removed|legacy|obsolete|forbidden|anti-?patterns?|what not to)\W*(?:(?:use|run|do|this|these|commands?|scripts?|way|name|examples?|the following|any of)\W*)*$|[❌✗✘🚫⛔]|^\W*(?:wrong|bad|incorrect|deprecated|removed)\s*[:(—–-]`)
	// otherProject is talk of a project that is not this repository.
	otherProject = text.Pattern(`(?i)\b(?:your|their|users?['’]?s?|consumers?['’]?s?|consuming|downstream|upstream|generated|scaffolded|target|host|another|other|external|separate|sibling|companion|child|new) (?:own )?(?:\S+ )?(?:projects?|repos?|repositor(?:y|ies)|apps?|applications?|codebases?|checkouts?)\b|\b(?:in|from|inside) (?:the )?\S+ (?:repo|repository|checkout)\b|\b(?:in|inside) (?:the|a) (?:\S+ )?container\b`)
	thisProject  = text.Pattern(`(?i)\b(?:this|the|our|main) (?:repo|repository|checkout)\b`)
)

// isClaim reports whether the words around a command present it as one that works here.
func isClaim(m mention.Mention) bool {
	clause := m.Before[len(clauseBreak().FindString(m.Before)):]
	intro := lastSentence(m.Intro)
	introClause := intro[len(clauseBreak().FindString(intro)):]
	switch {
	case negation().MatchString(clause), example().MatchString(clause), making().MatchString(clause), optional().MatchString(m.Before), disowning().MatchString(m.After):
		return false
	case m.Fence != nil && (disowning().MatchString(m.Comment) || disowning().MatchString(m.Label)):
		return false
	case warnsOfWhatFollows().MatchString(introClause):
		return false
	}
	heading := ""
	if len(m.Headings) > 0 {
		heading = m.Headings[len(m.Headings)-1]
	}
	// Under "Don't", a sentence may still say what to run in its place.
	advises := len(clause) < len(m.Before)
	for _, label := range []string{m.Label, m.Comment, m.Column, intro, heading} {
		if warning().MatchString(label) && !advises || future().MatchString(label) {
			return false
		}
	}
	around := strings.Join([]string{m.Before, m.After, m.Label, m.Comment, intro, heading}, "\n")
	return !future().MatchString(m.Before+" "+m.After) && !otherProject().MatchString(thisProject().ReplaceAllString(around, ""))
}

var warnsOfWhatFollows = text.Pattern(`(?i)\b(?:(?:do not|don['’]t|never|avoid) (?:use|using|run|running|call|calling)\b[^` + "`" + `]*|(?:no longer|do not|don['’]t) (?:exists?|works?)|(?:were|been|are) (?:removed|deprecated|gone)):$`)

func lastSentence(paragraph string) string {
	paragraph = strings.TrimSpace(paragraph)
	return strings.TrimSpace(paragraph[strings.LastIndex(paragraph, ". ")+1:])
}

var (
	standIn = text.Pattern(`(?:^|[/:@_.-])(?i:foo|bar|baz|qux|xxx+|xyz|abc|something|whatever|placeholder)(?:$|[/:_.-])|(?:^|[/:@_])(?i:my|your|some)[_-]|(?:^|[/:])my[A-Z]|` +
		`(?i:path/to|(?:^|[/:_-])(?:script|task|target|package|pkg|module|crate|file|test|app|project|service|plugin|example|recipe|command|dir|feature|bench)[_-]?name)|` +
		`\.\.\.|…|(?:^|[/:_-])(?:X+|N+|Y|NAME)(?:$|[/:_.-])|^[A-Z][A-Z_-]+$|[:_-]$|[^\x00-\x7f]|^my(?:app|project|package|script|task|crate|lib|tool)`)
	// genericNames stand for any task, package or file when they are missing.
	genericNames = strings.Fields("script scripts task tasks target targets recipe recipes command commands cmd name package pkg crate module project app file path dir directory folder example env session args options")
	// functionWords show that "make" or "just" began a sentence.
	functionWords = strings.Fields("a an the it this that these those sure sense no not any one some to of in on for is are was and or with as be do me you works")
)

// namesSomething reports whether a dead word is meant as a real name.
func namesSomething(m mention.Mention, line string, dead tasks.Dead) bool {
	written := strings.Trim(line[dead.Word.Start:dead.Word.End], `"'`)
	name := written[strings.LastIndexByte(written, ' ')+1:]
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	words := strings.Fields(line)
	switch {
	case standIn().MatchString(name) || slices.Contains(genericNames, stem) && (dead.Kind != tasks.MissingFile || stem != "app"):
		return false
	case strings.ContainsAny(name, ",") || strings.HasSuffix(name, "."):
		return false
	case slices.Contains([]string{"make", "just", "task"}, words[0]) && slices.ContainsFunc(words, func(word string) bool { return slices.Contains(functionWords, word) }):
		return false
	case dead.Kind == tasks.MissingName && strings.Contains(name, "/") && name[0] != '@':
		// "make build/test" lists choices.
		return false
	case dead.Kind == tasks.MissingFile || dead.Kind == tasks.MissingFolder:
		return isOwnPath(m, line, name, dead)
	}
	return true
}

var exampleHeading = text.Pattern(`(?i)\b(?:examples?|templates?|samples?)\b`)

// isOwnPath reports whether a missing path was the repository's, and not one for the reader to supply.
func isOwnPath(m mention.Mention, line, name string, dead tasks.Dead) bool {
	if !strings.Contains(path.Clean(name), "/") && line == "cd "+name {
		// A lone cd most often enters the checkout itself.
		return false
	}
	labels := []string{m.Label, m.Comment, lastSentence(m.Intro)}
	return len(dead.Alternatives) > 0 || !slices.ContainsFunc(labels, exampleHeading().MatchString)
}
