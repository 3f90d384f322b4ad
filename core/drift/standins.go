package drift

import (
	"slices"
	"strings"

	"skillbench/core/tasks"
	"skillbench/core/text"
)

var (
	// standIn matches a name that the reader is meant to replace.
	standIn = text.Pattern(`(?:^|[/:@_.-])(?i:foo|bar|baz|qux|xxx+|xyz|abc|something|whatever|placeholder)(?:$|[/:_.-])|` +
		`(?:^|[/:@_])(?i:my|your|some)[_-]|(?:^|[/:])my[A-Z]|^my(?:app|project|package|script|task|crate|lib|tool)|(?i:path/to)|` +
		`(?i:(?:^|[/:_-])(?:script|task|target|package|pkg|module|crate|file|test|app|project|service|plugin|example|recipe|` +
		`command|dir|feature|bench)[_-]?name)|` +
		`(?:^|[/:_-])(?:X+|N+|Y|NAME)(?:$|[/:_.-])|^[A-Z][A-Z_-]+$|\.\.\.|[:_.-]$|,|[^\x00-\x7f]`)
	// genericTask stands for any task, genericValue for whatever an option picks, and genericPath for any file or folder.
	genericTask  = text.Pattern(`^(?:scripts?|tasks?|targets?|recipes?|commands?|cmd|name|args|options)$`)
	genericValue = text.Pattern(`(?:^| )(?:-\S+[ =]|workspace )(?:@\S+/)?(?:name|package|pkg|crate|module|project|example|env|session)$`)
	genericPath  = text.Pattern(`^(?:script|command|name|package|module|project|file|path|dir|directory|folder|example|pkg|cmd)$`)
	// plainSentence is one that happens to start with a runner's name.
	plainSentence = text.Pattern(`^(?:make|just|task) (?:.* )?(?:an?|the|it|this|that|these|those|sure|sense|no|not|any|one|some|` +
		`to|of|in|on|for|is|are|was|and|or|with|as|be|do|me|you|works)(?: |$)`)
)

// isRealName reports whether a dead word is meant as the name of something in this repository.
func (c *checker) isRealName(s statement, dead tasks.Dead) bool {
	// Where the runner is what is missing, the word starts with it.
	written := s.written(dead)
	name := written[strings.LastIndexByte(written, ' ')+1:]
	switch {
	case standIn().MatchString(name), plainSentence().MatchString(s.line):
		return false
	case dead.Kind.IsPath():
		return !c.isExamplePath(s, name, dead) && !c.entersCheckout(s, name) && !c.isMadeHere(name) && !isCalledBuilt(s, name)
	}
	// "make build/test" lists choices, unless the tasks have slashes in their names.
	hasSlash := func(name string) bool { return strings.Contains(name, "/") }
	listsChoices := hasSlash(name) && name[0] != '@' && !slices.ContainsFunc(dead.Alternatives, hasSlash)
	return !listsChoices && !genericTask().MatchString(name) && !genericValue().MatchString(s.line[:dead.Word.End])
}
