package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

var (
	// standIn matches a name that the reader is meant to replace.
	standIn = text.Pattern(`(?:^|[/:@_.-])(?i:foo|bar|baz|qux|xxx+|xyz|abc|something|whatever|placeholder)(?:$|[/:_.-])|` +
		`(?:^|[/:@_])(?i:my|your|some)[_-]|(?:^|[/:])my[A-Z]|^my(?:app|project|package|script|task|crate|lib|tool)|(?i:path/to)|` +
		`(?i:(?:^|[/:_-])(?:script|task|target|package|pkg|module|crate|file|test|app|project|service|plugin|example|recipe|command|dir|feature|bench)[_-]?name)|` +
		`(?:^|[/:_-])(?:X+|N+|Y|NAME)(?:$|[/:_.-])|^[A-Z][A-Z_-]+$|\.\.\.|[:_.-]$|,|[^\x00-\x7f]`)
	// genericTask stands for any task or package, and genericPath for any file or folder.
	genericTask = text.Pattern(`^(?:scripts?|tasks?|targets?|recipes?|commands?|cmd|name|package|pkg|crate|module|project|example|env|session|args|options)$`)
	genericPath = text.Pattern(`^(?:script|command|name|package|module|project|file|path|dir|directory|folder|example|pkg|cmd)$`)
	// plainSentence is one that happens to start with a runner's name.
	plainSentence = text.Pattern(`^(?:make|just|task) (?:.* )?(?:an?|the|it|this|that|these|those|sure|sense|no|not|any|one|some|` +
		`to|of|in|on|for|is|are|was|and|or|with|as|be|do|me|you|works)(?: |$)`)
	exampleLabel = text.Pattern(`(?i)\b(?:examples?|templates?|samples?)\b`)
	// anyFile is a label that speaks of no file in particular: "Run a TypeScript file".
	anyFile    = text.Pattern(`(?i)\b(?:an?|any) (?:\S+ ){0,2}(?:file|script|module|program)\b`)
	makesFiles = text.Pattern(`\b(?:clone|mkdir|touch|cp|mv|ln|curl|wget|tee|unzip|tar|create|new|init|worktree)\b|>| -o | -B `)
)

// isRealName reports whether a dead word is meant as the name of something in this repository.
func (c *checker) isRealName(m mention.Mention, line string, dead tasks.Dead) bool {
	written := strings.Trim(line[dead.Word.Start:dead.Word.End], `"'`)
	name := written[strings.LastIndexByte(written, ' ')+1:]
	switch {
	case standIn().MatchString(name), plainSentence().MatchString(line):
		return false
	case dead.Kind.IsPath():
		return !c.isExamplePath(m, name, dead) && !c.isOutside(m, line, name) && !c.isMadeHere(name)
	}
	listsChoices := strings.Contains(name, "/") && name[0] != '@'
	return !listsChoices && !genericTask().MatchString(path.Base(name))
}

// isExamplePath reports whether a path only shows where one goes. If it does once, it does for the rest of the file.
func (c *checker) isExamplePath(m mention.Mention, name string, dead tasks.Dead) bool {
	labels := []string{m.Label, m.Comment, lastSentence(m.Intro)}
	isShown := slices.ContainsFunc(labels, exampleLabel().MatchString) || !strings.Contains(name, "/") && slices.ContainsFunc(labels, anyFile().MatchString)
	if isShown && len(dead.Alternatives) == 0 {
		c.examples[name] = true
	}
	return c.examples[name] || genericPath().MatchString(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// isOutside reports whether a cd starts from above the checkout, and enters it or another project.
func (c *checker) isOutside(m mention.Mention, line, name string) bool {
	top, rest, nested := strings.Cut(path.Clean(name), "/")
	switch {
	case !strings.HasPrefix(line, "cd "+name) || c.repo.Exists(top):
		return false
	case nested:
		return c.repo.IsDir(rest)
	}
	// Prose names a project as it is, where it would put a folder in backticks.
	prose := strings.Join(append(labels(m), m.Before), " ")
	return line == "cd "+name || strings.Contains(top, "-") && slices.Contains(strings.Fields(strings.ReplaceAll(prose, ":", " ")), top)
}

// isMadeHere reports whether an earlier command of the section makes a missing path, or the file shows its content.
func (c *checker) isMadeHere(name string) bool {
	top, _, _ := strings.Cut(path.Clean(name), "/")
	makes := func(earlier string) bool {
		return makesFiles().MatchString(earlier) && (strings.Contains(earlier, path.Base(name)) || !c.repo.Exists(top) && strings.Contains(earlier, top))
	}
	return slices.ContainsFunc(c.trail.lines, makes) || c.shownFiles()[path.Clean(name)]
}

// listingTitle matches a file's name on the opening line of a fence, or in a comment by itself on the next.
var listingTitle = text.Pattern(`(?m)^[ \t]*(?:\x60{3}|~{3})\w+(?:[^\n]*?[#:="' ]|\r?\n[ \t]*(?://|#) *)([\w./-]+\.\w+)["']?\r?$`)

// listings returns the files whose content a document shows.
func listings(source []byte) map[string]bool {
	names := map[string]bool{}
	for _, found := range listingTitle().FindAllSubmatch(source, -1) {
		names[path.Clean(string(found[1]))] = true
	}
	return names
}
