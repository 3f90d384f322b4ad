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
	clauseBreak = text.Pattern(`(?i)^.*(?:;|\s[-–—→]+\s|—|，|\binstead,|(?:,|:|\band)\s+(?:use|run|prefer|call)\b|, \w+ (?:it|them)\b|` +
		`\b(?:if|when)\b[^,]*\w,|\b(?:without|before|until|unless|but|forget|skip|always|then|after)\b)`)
	// aside is a remark that has closed before the command, and so says nothing of it.
	aside = text.Pattern(`\([^()]*\)`)
	// interruption parts a negation from its verb: "do not, under any circumstances, run".
	interruption = text.Pattern(`(?i)(not|never|n['’]t), [\w ]+,`)

	deniedBefore = text.Pattern(`(?i)\b(?:not|cannot|never|no|nor|neither|avoid\w*|instead of|rather than|unlike|forbidden|wrong|incorrect|bad|` +
		`formerly|previously|used to|deprecated|obsolete|removed|deleted|dropped|replace[sd]|renamed from)\b|n['’]t\b|` +
		`\b(?:old|legacy|former)\b(?: \S+){0,2}\W*$|(?:\b(?:remove|was):?|~~)$|` + crosses + `|` + foreignNegations)

	// illustration introduces a command that only shows a form, or that is yet to be made: "add a `make docs` target".
	illustration = text.Pattern(`(?i)\b(?:e\.g|for example|for instance|such as|like|typically|usually|commonly)\b|例如|例えば|예시|` +
		`\b(?:add|create|define|introduce|provide|expose|write)s?(?: (?:an?|the|new))*$`)

	// deniedAfter says of the command itself, and not of what it works on, that it is gone.
	deniedAfter = text.Pattern(`(?i)^\W*` + crosses + `|^(?:[^.;]{0,60}?[,(:–—-])?` + subject + `(?:` +
		`(?:does|do|did|will|is|are)(?: not|n['’]t) (?:exist|work|available|defined|supported|used|an? )|won['’]t work|will fail|fails\b|` +
		`(?:(?:is|are) )?no longer\b|(?:is|are|was|were|been) (?:now )?(?:gone|removed|deleted|deprecated|renamed|replaced|dropped|retired|obsolete|wrong))|` +
		`^[^.;]{0,60}?(?:\((?:deprecated|removed|legacy)|不存在|已删除|已移除|已废弃|廃止|存在しない|ないで|하지 마|\bnicht (?:mehr|verwenden))`)

	// optionalAfter admits that the command may not be there.
	optionalAfter = text.Pattern(`(?i)^[^.;]{0,60}?\b(?:(?:if|when|where|once) (?:(?:it|they|one|the|that|this|an?|script|target|task|is|are|'s) ){0,3}` +
		`(?:available|present|exists?|defined|configured|applicable|any|added|set up)\b|or (?:the |its )?(?:equivalent|similar))`)

	// condition makes all that follows in its sentence optional.
	condition = text.Pattern(`(?i)\b(?:if|when|where) (?:\S+ ){0,5}(?:available|present|exists?|defined|defines|uses)\b|\bif (?:\S+ ){0,5}has (?:an?|the|one)\b`)

	// deniedByIntro ends a sentence that leads into a list of what not to run.
	deniedByIntro = text.Pattern(`(?i)\b(?:(?:do not|don['’]t|must not|should not|never|avoid) (?:use|using|run|running|call|calling)\b[^\x60]*|` +
		`(?:no longer|not|don['’]t) (?:exists?|works?|available|supported)\b[^\x60,]*|(?:were|been|are) (?:removed|deprecated|gone)\b[^\x60,]*):$`)

	// deniedByLabel is a heading, a column or a label over what not to run.
	deniedByLabel = text.Pattern(`(?i)^\W*(?:do not|don['’]?ts?|never|avoid|wrong|bad|incorrect|not|old|before|instead of|` +
		`deprecated|removed|legacy|obsolete|forbidden|anti-?patterns?|what not to)\W*` +
		`(?:(?:use|run|do|this|these|commands?|scripts?|targets?|tasks?|way|name|examples?|the following|any of)\W*)*$|` +
		crosses + `|^\W*(?:wrong|bad|incorrect|deprecated|removed)\s*[:(—–-]`)

	// deniedByHeading is a section on what not to run, or on the past.
	deniedByHeading = text.Pattern(`(?i)\b(?:to avoid|(?:never|not to|not) (?:run|use|do)|mistakes|anti-?patterns?|prohibited|banned|` +
		`deprecated|removed|obsolete|recent changes|(?:change|version|revision) history)\b|^\W*(?:change ?log|roadmap)\W*$`)

	future = text.Pattern(`(?im)\b(?:planned|proposed|future|upcoming|not yet|coming soon|` +
		`(?:to be|will be|once) (?:added|created|implemented|available))\b|(?:^|\()\W*todo(?:$|[:)])`)

	// otherProject is talk of a project that is not this repository. "Your app" may well be this one, unless it is a place to go.
	otherProject = text.Pattern(`(?i)\b(?:(?:their|users?['’]?s?|consumers?['’]?s?|consuming|downstream|upstream|generated|scaffolded|sibling|companion|` +
		`another|separate|(?:in|inside|from|within|into|to|for|of) (?:the |an? )?(?:your|target|host|other|external|child|new)) (?:own )?(?:\S+ )?` +
		`(?:apps?|applications?)|(?:your|their|users?['’]?s?|consumers?['’]?s?|consuming|downstream|upstream|generated|scaffolded|` +
		`target|host|another|other|external|separate|sibling|companion|child|new) (?:own )?(?:\S+ )?` +
		`(?:projects?|repos?|repositor(?:y|ies)|codebases?|checkouts?|clones?|forks?))\b|` +
		`\b(?:in|from|inside) (?:the )?\S+ (?:repo|repository|checkout)\b|\b(?:in the|inside(?: the| a)?) (?:\S+ )?container\b`)
	thisProject = text.Pattern(`(?i)\b(?:this|the|our|main|git|github) (?:repo|repository|checkout)\b`)
)

const (
	// subject is what may stand between a command and a verb that is about it.
	subject = `(?:\W|\b(?:code|and|or|both|all|it|this|that|these|they|which|has|have|also|still|npm|make|(?:script|target|task|recipe|command|alias)e?s?)\b)*`
	// foreignNegations are the usual ways to forbid in the languages that instruction files are most often written in.
	foreignNegations = `\b(?:nicht|niemals|kein\w*|nie|jamais|pas|nunca|não|mai)\b|(?:^| )(?:не|нельзя|никогда) |不要|禁止|请勿|不再`
)

var codeSpan = text.Pattern("`[^`]*`")

const crosses = `[❌✗✘🚫⛔]`

// isClaim reports whether the words around a command present it as one that works here.
func isClaim(m mention.Mention) bool {
	// A word in code, such as --no-verify, is not part of the sentence.
	for _, prose := range []*string{&m.Before, &m.After, &m.Label, &m.Intro} {
		*prose = codeSpan().ReplaceAllString(*prose, "`code`")
	}
	m.Before = interruption().ReplaceAllString(m.Before, "$1")
	return !sentenceDenies(m) && !labelDenies(m) && !speaksOfElsewhere(m)
}

func sentenceDenies(m mention.Mention) bool {
	remarks := []string{m.After}
	if m.Fence != nil {
		remarks = []string{m.Comment, m.Label}
	}
	clause := lastClause(m.Before)
	return deniedBefore().MatchString(aside().ReplaceAllString(clause, "")) || illustration().MatchString(clause) ||
		condition().MatchString(m.Before) || deniedByIntro().MatchString(lastClause(lastSentence(m.Intro))) ||
		slices.ContainsFunc(remarks, deniedAfter().MatchString) || slices.ContainsFunc(remarks, optionalAfter().MatchString)
}

func labelDenies(m mention.Mention) bool {
	// Under "Don't", a sentence may still say what to run in its place.
	advises := lastClause(m.Before) != m.Before
	return !advises && (slices.ContainsFunc(labels(m), deniedByLabel().MatchString) || slices.ContainsFunc(m.Headings[max(len(m.Headings)-2, 0):], deniedByHeading().MatchString))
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
