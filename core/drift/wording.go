package drift

import "skillbench/core/text"

// How prose takes a command back. Doubt goes to silence, so these may match too much, but each is held to the words that govern the command.

// Parts of several patterns.
const (
	crosses = `[❌✗✘🚫⛔]`
	gone    = `gone|removed|deleted|dropped|deprecated|obsolete|retired`
	// subject is what may stand between a command and a verb that is about it. Each code span reads as "code".
	subject = `(?:\W|\b(?:code|and|or|both|all|it|this|that|these|they|which|has|have|also|still|npm|make|` + taskNoun + `)\b)*`
	// nearby keeps a match in the clause that follows the command.
	nearby   = `[^.;]{0,60}?`
	taskNoun = `(?:command|script|target|task|recipe)s?`
)

// The words before a command.
var (
	// clauseBreak ends the reach of a negation: "never push without running", "don't use X; use", "if it does not build, ".
	clauseBreak = text.Pattern(`(?i)^.*(?:;|\s[-–—→]+\s|—|，|\binstead,|(?:,|:|\band)\s+(?:use|run|prefer|call)\b|, \w+ (?:it|them)\b|` +
		`\b(?:if|when)\b[^,]*\w,|\b(?:without|before|until|unless|but|forget|skip|always|then|after)\b)`)
	// aside is a remark that has closed before the command, and so says nothing of it.
	aside = text.Pattern(`\([^()]*\)`)
	// interruption parts a negation from its verb: "do not, under any circumstances, run".
	interruption = text.Pattern(`(?i)(not|never|n['’]t), [\w ]+,`)

	negation = text.Pattern(`(?i)\b(?:not|cannot|never|no|nor|neither|avoid\w*|instead of|rather than|unlike|forbidden|wrong|incorrect|bad|` +
		`formerly|previously|used to|replace[sd]|renamed from|` + gone + `)\b|n['’]t\b|` +
		`\b(?:old|legacy|former)\b(?: \S+){0,2}\W*$|(?:\b(?:remove|was):?|~~)$|` + crosses + `|` +
		`\b(?:nicht|niemals|kein\w*|nie|jamais|pas|nunca|não|mai)\b|(?:^| )(?:не|нельзя|никогда) |不要|禁止|请勿|不再`)

	// illustration introduces a command that only shows a form, or that is yet to be made: "add a `make docs` target".
	illustration = text.Pattern(`(?i)\b(?:e\.g|for example|for instance|such as|like|typically|usually|commonly)\b|例如|例えば|예시|` +
		`\b(?:add|create|define|introduce|provide|expose|write)s?(?: (?:an?|the|new))*$`)

	// placeOfRun captures the folder of "inside `web/`, run" or "run these from `web/`", and not of "the tests are in `spec/`".
	placeOfRun = text.Pattern(`(?im)(?:^|[:,] |\(|\brun(?: \w+){0,3} )(?:in|inside|from|within|under) (?:the )?` +
		`\x60([^\x60 ]*/|[~./][^\x60 ]*/[^\x60 .]*)\x60`)

	// condition makes all that follows in its sentence optional.
	condition = text.Pattern(`(?i)\b(?:if|when|where) (?:\S+ ){0,5}(?:available|present|exists?|defined|defines|uses)\b|` +
		`\bif (?:\S+ ){0,5}has (?:an?|the|one)\b`)
)

// The words after a command, or in its comment.
var (
	// obituary says of the command itself, and not of what it works on, that it is gone.
	obituary = text.Pattern(`(?i)^\W*` + crosses + `|^ *(?:→|->|=>) *\x60code\x60\W*$|^(?:` + nearby + `[,(:–—-])?` + subject + `(?:` +
		`(?:does|do|did|will|is|are)(?: not|n['’]t) (?:exist|work|available|defined|supported|used|an? )|` +
		`won['’]t work|will fail|fails(?: with| here|\W*$)|(?:(?:is|are) )?no longer\b|` +
		`(?:is|are|was|were|been) (?:now )?(?:renamed|replaced|wrong|` + gone + `))|` +
		`^` + nearby + `(?:\((?:legacy|` + gone + `)|不存在|已删除|已移除|已废弃|廃止|存在しない|ないで|하지 마|\bnicht (?:mehr|verwenden))`)

	// proviso admits that the command may not be there.
	proviso = text.Pattern(`(?i)^` + nearby + `\b(?:(?:if|when|where|once) (?:(?:it|they|one|the|that|this|an?|is|are|` + taskNoun + `) ){0,3}` +
		`(?:available|present|exists?|defined|configured|applicable|added|set up)\b|if any(?:$|[^\w ])|or (?:the |its )?(?:equivalent|similar))`)
)

// The words over a command.
var (
	// warningIntro ends a sentence that leads into a list of what not to run.
	warningIntro = text.Pattern(`(?i)\b(?:(?:do not|don['’]t|must not|should not|never|avoid) (?:use|using|run|running|call|calling)\b[^\x60]*|` +
		`(?:(?:no longer|not|don['’]t) (?:exists?|works?|available|supported)|(?:were|been|are) (?:` + gone + `))\b[^\x60,]*):$`)

	// warningLabel is a heading, a column or a label that is nothing but a warning.
	warningLabel = text.Pattern(`(?i)^\W*(?:do not|don['’]?ts?|never|avoid|wrong|bad|incorrect|not|old|before|instead of|legacy|forbidden|` +
		`anti-?patterns?|what not to|` + gone + `)\W*(?:(?:use|run|do|this|these|way|name|examples?|the following|any of|` + taskNoun + `)\W*)*$|` +
		crosses + `|^\W*(?:wrong|bad|incorrect|` + gone + `)\s*[:(—–-]`)

	// warningSection is the heading of a section on what not to run, or on another time.
	warningSection = text.Pattern(`(?i)\b(?:to avoid|(?:never|not to|not) (?:run|use|do)|mistakes|anti-?patterns?|prohibited|banned|` +
		`deprecated|removed|obsolete|recent changes|(?:change|version|revision) history)\b|^\W*(?:change ?log|roadmap)\W*$`)
)

// The words anywhere around a command.
var (
	future = text.Pattern(`(?im)\b(?:planned|proposed|future|upcoming|not yet|coming soon|` +
		`(?:to be|will be|once) (?:added|created|implemented|available))\b|(?:^|\()\W*todo(?:$|[:)])`)

	// otherProject is talk of a project that is not this repository. "Your app" may well be this one, unless it is a place to go.
	otherProject = text.Pattern(`(?i)\b(?:` + foreign + `|` + perhapsForeign + `) (?:own )?(?:\S+ )?` +
		`(?:projects?|repos?|repositor(?:y|ies)|codebases?|checkouts?|clones?|forks?)\b|` +
		`\b(?:` + foreign + `|(?:in|inside|from|within|into|to|for|of) (?:the |an? )?(?:` + perhapsForeign + `)) (?:own )?(?:\S+ )?app(?:lication)?s?\b|` +
		`\b(?:in|from|inside) (?:the )?\S+ (?:repo|repository|checkout)\b|\bthe \S+ repo(?:sitory)?['’]s|` +
		`\b(?:in the|inside(?: the| a)?) (?:\S+ )?container\b`)
	thisProject = text.Pattern(`(?i)\b(?:this|the|our|main|git|github) (?:repo|repository|checkout)\b`)
)

const (
	foreign        = `their|(?:user|consumer)s?['’]?s?|consuming|downstream|upstream|generated|scaffolded|sibling|companion|another|separate`
	perhapsForeign = `your|target|host|other|external|child|new`
)
