package drift

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skillbench/core/tasks"
	"skillbench/core/text"
)

// A missing path is weaker evidence than a missing task: it may be an example, a file that the reader makes, or the checkout itself.

var (
	exampleLabel = text.Pattern(`(?i)\b(?:examples?|templates?|samples?)\b`)
	// anyFile is a label that speaks of no file in particular: "Run a TypeScript file".
	anyFile    = text.Pattern(`(?i)\b(?:an?|any) (?:\S+ ){0,2}(?:file|script|module|program)\b`)
	makesFiles = text.Pattern(`\b(?:clone|mkdir|touch|cp|mv|ln|curl|wget|tee|unzip|tar|create|new|init|worktree|venv|virtualenv)\b|>| -o | -B `)
)

// isExamplePath reports whether a path only shows where one goes. If it does once, it does for the rest of the file.
func (c *checker) isExamplePath(s statement, name string, dead tasks.Dead) bool {
	caption := strings.Join([]string{s.Label, s.Comment, lastSentence(s.Intro)}, "\n")
	isBare := dead.Kind == tasks.MissingFile && !strings.Contains(name, "/")
	isCaptioned := exampleLabel().MatchString(caption) || isBare && anyFile().MatchString(caption)
	if isCaptioned && len(dead.Alternatives) == 0 || isBare && c.followsListing(s, name) {
		c.examples[name] = true
	}
	return c.examples[name] || genericPath().MatchString(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// listingLanguages gives the names by which a fence may announce the code of a file.
var listingLanguages = map[string]string{
	".py": "py python", ".rb": "rb ruby", ".js": "js javascript", ".mjs": "js javascript", ".ts": "ts typescript", ".go": "go", ".php": "php",
}

// followsListing reports whether a command's section has shown code in a file's language, for the reader to save and run.
func (c *checker) followsListing(s statement, file string) bool {
	before := c.doc.Source[max(s.Offset(0)-maxProse, 0):s.Offset(0)]
	section := before[max(bytes.LastIndex(before, []byte("\n##")), 0):]
	return slices.ContainsFunc(fenceLanguage().FindAllSubmatch(section, -1), func(found [][]byte) bool {
		return text.Among(string(found[1]), listingLanguages[path.Ext(file)])
	})
}

var fenceLanguage = text.Pattern(`(?:\x60{3}|~{3})(\w+)`)

// disown notes the folders of a line that the file does not claim, so that its later steps may go on in them.
func (c *checker) disown(s statement, missing []tasks.Dead) {
	for _, dead := range missing {
		if dead.Kind == tasks.MissingFolder {
			c.examples[s.written(dead)] = true
		}
	}
}

// entersCheckout reports whether a cd may start from above the repository, and enter it or another project.
func (c *checker) entersCheckout(s statement, name string) bool {
	top, rest, nested := strings.Cut(path.Clean(name), "/")
	switch {
	case !strings.HasPrefix(s.line, "cd "+name) || c.repo.Exists(top):
		return false
	case c.projects()[top]:
		return true
	case nested:
		return c.repo.IsDir(rest)
	case s.line == "cd "+name:
		// A checkout can have any name, but seldom one that a part of a project would.
		return top == "app" || !slices.Contains(slices.Concat(sides...), top)
	}
	// Prose names a project as it is, where it would put a folder in backticks.
	prose := strings.Join(append(labels(s.Mention), s.Before), " ")
	return strings.Contains(top, "-") && slices.Contains(strings.Fields(strings.ReplaceAll(prose, ":", " ")), top)
}

// isCalledBuilt reports whether the sentence around a program that could be compiled says that it is.
func isCalledBuilt(s statement, name string) bool {
	return path.Ext(name) == "" && builtProgram().MatchString(s.Before+" "+s.After+" "+s.Label+" "+s.Comment) && strings.HasPrefix(s.line, name)
}

var builtProgram = text.Pattern(`(?i)\b(?:compiled|built|binary|executable)\b`)

// isMadeHere reports whether an earlier command of the section makes a missing path, or the file shows its content.
func (c *checker) isMadeHere(name string) bool {
	top, _, _ := strings.Cut(path.Clean(name), "/")
	isMade := func(part string) bool {
		return part == path.Base(name) || (part == top || strings.HasPrefix(part, top+".")) && !c.repo.Exists(top)
	}
	makes := func(earlier string) bool {
		return makesFiles().MatchString(earlier) && slices.ContainsFunc(pathParts().FindAllString(earlier, -1), isMade)
	}
	return slices.ContainsFunc(c.trail.lines, makes) || c.shownFiles()[path.Clean(name)]
}

var pathParts = text.Pattern(`[\w.-]+`)

// listingTitle matches a file's name on the opening line of a fence, or in a comment by itself on the next.
var listingTitle = text.Pattern(`(?m)^[ \t]*(?:\x60{3}|~{3})\w+(?:[^\n]*?[#:="' ]|\r?\n[ \t]*(?://|#) *)([\w./-]+\.\w+)["']?\r?$`)
