package drift

import (
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/text"
)

// The words that take a command back. Each is matched against the part of the prose that its name says.
var (
	// clauseBreak ends the reach of a negation: "never push without running", "don't use X; use".
	clauseBreak = text.Pattern(`(?i)^.*(?:;|\s[-–—→]+\s|—|，|\binstead,|(?:,|:|\band)\s+(?:use|run|prefer|call)\b|` +
		`\b(?:without|before|until|unless|but|forget|skip|always|then|after)\b)`)

	// deniedBefore is a negation, an example or a request to make the thing: "add a `make docs` target".
	deniedBefore = text.Pattern(`(?i)\b(?:not|never|no|nor|avoid\w*|instead of|rather than|unlike|forbidden|wrong|incorrect|bad|` +
		`formerly|previously|used to|old|legacy|deprecated|obsolete|removed?|replace[sd]|renamed from|` +
		`e\.g|for example|for instance|such as|like|typically|usually|commonly)\b|n['’]t\b|` + crosses + `|不要|禁止|请勿|例如|例えば|예시|` +
		`\b(?:add|create|define|introduce|provide|expose|write)s?(?: (?:an?|the|new))*$`)

	// deniedAfter says that a command is gone or optional.
	deniedAfter = text.Pattern(`(?i)^\W*` + crosses + `|^[^.;]{0,60}?(?:` +
		`\b(?:does|do|did|will|is|are)(?: not|n['’]t) (?:exist|work|available|defined|supported|a )|\bwon['’]t work|\bno longer\b|` +
		`\b(?:is|are|was|were|been) (?:now )?(?:gone|removed|deprecated|renamed|replaced|dropped|retired|obsolete|wrong)|` +
		`\((?:deprecated|removed|legacy)|\b(?:if|when|where) (?:\w+ ){0,3}(?:available|present|exists?|defined|configured|applicable|any)\b|` +
		`\bor (?:the )?(?:equivalent|similar)|不存在|已删除|已移除|已废弃|廃止|存在しない)`)

	// condition makes all that follows in its sentence optional.
	condition = text.Pattern(`(?i)\b(?:if|when|where) (?:\S+ ){0,5}(?:available|present|exists?|defined|defines|has (?:an?|the|one)|uses)\b`)

	// deniedByIntro ends a sentence that leads into a list of what not to run.
	deniedByIntro = text.Pattern(`(?i)\b(?:(?:do not|don['’]t|never|avoid) (?:use|using|run|running|call|calling)\b[^\x60]*|` +
		`(?:no longer|do not|don['’]t) (?:exists?|works?)|(?:were|been|are) (?:removed|deprecated|gone)):$`)

	// deniedByLabel is a heading, a column or a label over what not to run.
	deniedByLabel = text.Pattern(`(?i)^\W*(?:do not|don['’]?ts?|never|avoid|wrong|bad|incorrect|not|old|before|instead of|` +
		`deprecated|removed|legacy|obsolete|forbidden|anti-?patterns?|what not to)\W*` +
		`(?:(?:use|run|do|this|these|commands?|scripts?|way|name|examples?|the following|any of)\W*)*$|` +
		crosses + `|^\W*(?:wrong|bad|incorrect|deprecated|removed)\s*[:(—–-]`)

	future = text.Pattern(`(?i)\b(?:planned|proposed|future|upcoming|todo|not yet|` +
		`(?:to be|will be|once) (?:added|created|implemented|available))\b`)

	// otherProject is talk of a project that is not this repository.
	otherProject = text.Pattern(`(?i)\b(?:your|their|users?['’]?s?|consumers?['’]?s?|consuming|downstream|upstream|generated|scaffolded|` +
		`target|host|another|other|external|separate|sibling|companion|child|new) (?:own )?(?:\S+ )?` +
		`(?:projects?|repos?|repositor(?:y|ies)|apps?|applications?|codebases?|checkouts?|clones?|forks?)\b|` +
		`\b(?:in|from|inside) (?:the )?\S+ (?:repo|repository|checkout)\b|\b(?:in|inside) (?:the|a) (?:\S+ )?container\b`)
	thisProject = text.Pattern(`(?i)\b(?:this|the|our|main) (?:repo|repository|checkout)\b`)
)

var codeSpan = text.Pattern("`[^`]*`")

const crosses = `[❌✗✘🚫⛔]`

// isClaim reports whether the words around a command present it as one that works here.
func isClaim(m mention.Mention) bool {
	// A word in code, such as --no-verify, is not part of the sentence.
	for _, prose := range []*string{&m.Before, &m.After, &m.Label, &m.Intro} {
		*prose = codeSpan().ReplaceAllString(*prose, "`code`")
	}
	return !sentenceDenies(m) && !labelDenies(m) && !speaksOfElsewhere(m)
}

func sentenceDenies(m mention.Mention) bool {
	remarks := []string{m.After}
	if m.Fence != nil {
		remarks = []string{m.Comment, m.Label}
	}
	return deniedBefore().MatchString(lastClause(m.Before)) || condition().MatchString(m.Before) ||
		slices.ContainsFunc(remarks, deniedAfter().MatchString) || deniedByIntro().MatchString(lastClause(lastSentence(m.Intro)))
}

func labelDenies(m mention.Mention) bool {
	// Under "Don't", a sentence may still say what to run in its place.
	advises := lastClause(m.Before) != m.Before
	return !advises && slices.ContainsFunc(labels(m), deniedByLabel().MatchString)
}

// speaksOfElsewhere reports whether the command is for another project, or for a later time.
func speaksOfElsewhere(m mention.Mention) bool {
	around := strings.Join(append(labels(m), m.Before, m.After), "\n")
	return future().MatchString(around) || otherProject().MatchString(thisProject().ReplaceAllString(around, ""))
}

// labels are the short texts that stand over or beside a command.
func labels(m mention.Mention) []string {
	return append([]string{m.Label, m.Comment, m.Column, lastSentence(m.Intro)}, m.Headings[max(len(m.Headings)-1, 0):]...)
}

func lastClause(sentence string) string { return sentence[len(clauseBreak().FindString(sentence)):] }

func lastSentence(paragraph string) string {
	paragraph = strings.TrimSpace(paragraph)
	return strings.TrimSpace(paragraph[strings.LastIndex(paragraph, ". ")+1:])
}
