// Package drift finds the commands in an instruction file that no longer resolve.
// The task index says whether a line is dead in a folder; this package decides
// whether the file claims that it works, and in which folders.
package drift

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Finding is one dead part of a command.
type Finding struct {
	// Range is where the missing name stands in the file.
	Range   text.Range
	Message string
	// Alternatives are the likely new names, best first. Where Replaceable is set, each can take Range's place.
	Alternatives []string
	Replaceable  bool
	// Elsewhere is the folder in which the command does work, if there is just one.
	Elsewhere string
}

// Report is what one file gets wrong.
type Report struct {
	Findings []Finding
	// Problems are the broken manifests that its commands depend on.
	Problems []tasks.Problem
	// StoppedAt is the first line that was not checked, where the file is past a bound.
	StoppedAt int
}

// Check judges the commands of an instruction file, which symlinks may show at several paths.
func Check(r *repo.Repo, index *tasks.Index, file *contract.File, paths []string) Report {
	doc := file.Doc
	c := newChecker(r, index, doc, paths)
	if !slices.ContainsFunc(paths, func(name string) bool { return !c.isSpecimen(name) }) {
		return Report{}
	}
	for _, name := range paths {
		if scope, _ := contract.Locate(r, path.Dir(name)); scope == name {
			c.contract(file, path.Dir(name))
		}
	}
	for at, m := range c.mentions {
		if c.work > maxWork || len(c.Findings) >= maxFindings {
			c.StoppedAt = m.Place.Line
			break
		}
		if !c.isBound[at] {
			c.stated(at)
		}
	}
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Range.Start - b.Range.Start })
	c.Findings = slices.CompactFunc(c.Findings, func(a, b Finding) bool { return a.Range == b.Range })
	return c.Report
}

func newChecker(r *repo.Repo, index *tasks.Index, doc *markdown.Doc, paths []string) *checker {
	c := &checker{
		repo: r, index: index, doc: doc, mentions: mention.Find(doc),
		isBound: map[int]bool{}, examples: map[string]bool{}, answers: map[question]tasks.Resolution{},
		shownFiles: namesIn(doc, listingTitle), projects: namesIn(doc, projectAddress),
	}
	for _, name := range paths {
		home := homeOf(name)
		if c.homes = append(c.homes, home); c.home == "" || repo.Within(home, c.home) {
			c.home = home
		}
	}
	return c
}

// homeOf is the folder that a file speaks of: its own, or the one that holds its host's folder, such as .github.
func homeOf(file string) string {
	home := path.Dir(file)
	for dir := range repo.Upward(home) {
		if text.Among(path.Base(dir), ".github .claude .gemini .codex .agents .cursor") {
			return path.Dir(dir)
		}
	}
	return home
}

// namesIn returns a function that gives all that a pattern captures in a file. It searches once, and only if it is called.
func namesIn(doc *markdown.Doc, pattern func() *regexp.Regexp) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, found := range pattern().FindAllSubmatch(doc.Source, -1) {
			names[path.Clean(string(found[1]))] = true
		}
		return names
	})
}

// checker holds what is known of one file while its commands are judged in order.
type checker struct {
	Report
	repo  *repo.Repo
	index *tasks.Index
	doc   *markdown.Doc
	// homes are the folders that the file is seen from, and home is the outermost.
	homes []string
	home  string

	mentions []mention.Mention
	// isBound marks the mentions that are slots' commands.
	isBound map[int]bool
	// shownFiles are those whose content the file shows, and projects those whose address it gives.
	shownFiles, projects func() map[string]bool
	// examples are the paths that the file has given as examples, or as another project's.
	examples map[string]bool
	trail    trail

	answers map[question]tasks.Resolution
	work    int
}

func (c *checker) report(line string, dead tasks.Dead, place text.Range) {
	// A name that would need quoting in a shell or in Markdown is shown, but not written.
	needsQuoting := func(name string) bool {
		return strings.ContainsAny(name, "`|&;<>()$'\"\\*?#") || text.OneLine(name) != name ||
			strings.Contains(name, " ") && dead.Kind != tasks.MissingManifest
	}
	c.Findings = append(c.Findings, Finding{
		Range: place, Message: dead.Message, Alternatives: dead.Alternatives, Elsewhere: c.otherHome(line, dead),
		Replaceable: place.Of(c.doc.Source) == line[dead.Word.Start:dead.Word.End] && !slices.ContainsFunc(dead.Alternatives, needsQuoting),
	})
}

func (c *checker) note(problems []tasks.Problem) {
	for _, problem := range problems {
		if !slices.Contains(c.Problems, problem) {
			c.Problems = append(c.Problems, problem)
		}
	}
}
