package drift

import (
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/mention"
	"skillbench/core/text"
)

var codeSpan = text.Pattern("`[^`]*`")

// isClaim reports whether the file presents a command as one that works in this checkout today.
func (c *checker) isClaim(s statement) bool {
	m := s.Mention
	// A word in code, such as --no-verify, is not part of the sentence, and the file's title only names the project.
	for _, prose := range []*string{&m.Before, &m.After, &m.Label, &m.Intro} {
		*prose = codeSpan().ReplaceAllString(*prose, "`code`")
	}
	m.Before, m.Headings = interruption().ReplaceAllString(m.Before, "$1"), c.belowTitle(m.Headings)
	return !sentenceDenies(m) && !labelDenies(m) && !speaksOfElsewhere(m) && !c.isMenu(s) && !c.runsInAbsentFolder(s)
}

func sentenceDenies(m mention.Mention) bool {
	remarks := []string{m.After}
	if m.Fence != nil {
		remarks = []string{m.Comment, m.Label}
	}
	clause := lastClause(m.Before)
	return negation().MatchString(aside().ReplaceAllString(clause, "")) || illustration().MatchString(clause) ||
		condition().MatchString(m.Before) || warningIntro().MatchString(lastClause(lastSentence(m.Intro))) ||
		slices.ContainsFunc(remarks, obituary().MatchString) || slices.ContainsFunc(remarks, proviso().MatchString)
}

func labelDenies(m mention.Mention) bool {
	// Under "Don't", a sentence may still say what to run in its place.
	if lastClause(m.Before) != m.Before {
		return false
	}
	return slices.ContainsFunc(labels(m), warningLabel().MatchString) || slices.ContainsFunc(last(m.Headings, 2), warningSection().MatchString)
}

// speaksOfElsewhere reports whether the command is for another project, or for a later time.
func speaksOfElsewhere(m mention.Mention) bool {
	around := strings.Join(append(labels(m), m.Before, m.After), "\n")
	return future().MatchString(around) || otherProject().MatchString(thisProject().ReplaceAllString(around, ""))
}

// isMenu reports whether a statement is the other choice to a tool that is not used here: "`npm start` or `python app.py`".
func (c *checker) isMenu(s statement) bool {
	isSecond := s.at > 0 && strings.HasSuffix(s.Before, "` or")
	return isSecond && (c.resolve(c.home, c.mentions[s.at-1].Text).Homeless || !c.hasTasks(c.home) && !c.hasCode(c.home))
}

// runsInAbsentFolder reports whether a command's sentence places it in a folder that is not here, where nothing can be known of it.
func (c *checker) runsInAbsentFolder(s statement) bool {
	return slices.ContainsFunc(placeOfRun().FindAllStringSubmatch(s.Before+"\n"+lastSentence(s.Intro), -1), func(found []string) bool {
		return !strings.ContainsAny(found[1], "<{*") && len(c.foldersOf(found[1:])) == 0 && path.Clean(found[1]) != "."
	})
}

// labels are the short texts that stand over or beside a command.
func labels(m mention.Mention) []string {
	return append([]string{m.Label, m.Comment, m.Column, lastSentence(m.Intro)}, last(m.Headings, 1)...)
}

// belowTitle returns headings without the one that opens the file.
func (c *checker) belowTitle(headings []string) []string {
	title, isHeading := c.doc.Root().FirstChild().(*ast.Heading)
	if isHeading && title.Level == 1 && len(headings) > 0 && c.doc.Text(title) == headings[0] {
		return headings[1:]
	}
	return headings
}

func last(list []string, count int) []string { return list[max(len(list)-count, 0):] }

func lastClause(sentence string) string { return sentence[len(clauseBreak().FindString(sentence)):] }

func lastSentence(paragraph string) string {
	paragraph = strings.TrimSpace(paragraph)
	return strings.TrimSpace(paragraph[strings.LastIndex(paragraph, ". ")+1:])
}
