// Package drift finds the commands in an instruction file that no longer resolve.
// The task index says whether a line is dead in a folder; this package decides
// whether the file claims that it works, and in which folders.
package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Binding is a slot's command, and where its value stands in the file.
type Binding struct {
	Command string
	Range   text.Range
}

// Finding is one dead part of a command.
type Finding struct {
	// Range is where the missing name stands in the file.
	Range   text.Range
	Message string
	// Alternatives are the likely new names, best first. Where Replaceable is set, each can take Range's place.
	Alternatives []string
	Replaceable  bool
}

// Report is what one file gets wrong.
type Report struct {
	Findings []Finding
	// Problems are the broken manifests that its commands depend on.
	Problems []tasks.Problem
}

// maxFindings is how many dead commands of one file are looked into.
const maxFindings = 500

// Check judges the commands of an instruction file. Its bindings must work in its own folder, whatever the prose says.
func Check(r *repo.Repo, index *tasks.Index, doc *markdown.Doc, bindings []Binding) Report {
	c := checker{repo: r, index: index, doc: doc, home: homeOf(doc.Path)}
	mentions := mention.Find(doc)
	for _, binding := range bindings {
		c.bound(binding, mentions)
	}
	for _, m := range mentions {
		isBound := slices.ContainsFunc(bindings, func(b Binding) bool { return b.states(m) })
		if !isBound && c.suspects < maxFindings {
			c.stated(m)
		}
	}
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Range.Start - b.Range.Start })
	return c.Report
}

// homeOf is the folder that a file speaks of: its own, or the one that holds its host's folder, such as .github.
func homeOf(file string) string {
	home := path.Dir(file)
	for dir := range repo.Upward(home) {
		if slices.Contains([]string{".github", ".claude", ".gemini", ".codex", ".agents", ".cursor"}, path.Base(dir)) {
			return path.Dir(dir)
		}
	}
	return home
}

type checker struct {
	Report
	repo  *repo.Repo
	index *tasks.Index
	doc   *markdown.Doc
	home  string
	trail trail
	// suspects counts the commands that were dead at first sight.
	suspects int
}

func (b Binding) states(m mention.Mention) bool {
	return b.Range.Holds(m.Offset(0)) && strings.HasPrefix(strings.TrimSpace(b.Command), m.Text)
}

func (c *checker) bound(binding Binding, mentions []mention.Mention) {
	command := strings.TrimSpace(binding.Command)
	resolution := c.index.Resolve(path.Dir(c.doc.Path), command)
	c.note(resolution.Problems)
	if resolution.Verdict != tasks.No {
		return
	}
	at := slices.IndexFunc(mentions, binding.states)
	for _, dead := range resolution.Dead {
		place := binding.Range
		if at >= 0 {
			place = mentions[at].Range(dead.Word)
		} else if start := strings.Index(place.Of(c.doc.Source), command); start >= 0 {
			place = text.Range{Start: place.Start + start + dead.Word.Start, End: place.Start + start + dead.Word.End}
		}
		c.report(command, dead, place)
	}
}

func (c *checker) stated(m mention.Mention) {
	line := commandOf(m)
	if line == "" {
		return
	}
	c.enter(m)
	defer c.follow(m, line)
	if c.trail.lost {
		return
	}
	resolution := c.index.Resolve(c.trail.dir, line)
	if resolution.Verdict != tasks.No && len(resolution.Problems) == 0 || !isClaim(m) {
		return
	}
	c.note(resolution.Problems)
	dead := slices.DeleteFunc(resolution.Dead, func(d tasks.Dead) bool { return !namesSomething(m, line, d) || c.madeEarlier(line, d) })
	if len(dead) == 0 {
		return
	}
	c.suspects++
	for dir := range c.otherFolders(m) {
		if dead = c.stillDead(dir, line, dead); len(dead) == 0 {
			return
		}
	}
	for _, d := range dead {
		c.report(line, d, m.Range(d.Word))
	}
}

// stillDead returns what is dead in line if dir is the folder that the file means, where that reading gets further than dead's.
func (c *checker) stillDead(dir, line string, dead []tasks.Dead) []tasks.Dead {
	other := c.index.Resolve(dir, line)
	return slices.DeleteFunc(dead, func(d tasks.Dead) bool {
		return slices.ContainsFunc(other.Found, func(found text.Range) bool { return found.Start < d.Word.End && d.Word.Start < found.End })
	})
}

func (c *checker) report(line string, dead tasks.Dead, place text.Range) {
	written := line[dead.Word.Start:dead.Word.End]
	c.Findings = append(c.Findings, Finding{
		Range: place, Message: dead.Message, Alternatives: dead.Alternatives,
		// A name that would need quoting in a shell or in Markdown is shown, but not written.
		Replaceable: place.Of(c.doc.Source) == written && !slices.ContainsFunc(dead.Alternatives, func(name string) bool {
			return strings.ContainsAny(name, "`|&;<>()$'\"\\*?#\n") || strings.Contains(name, " ") && dead.Kind != tasks.MissingManifest || text.OneLine(name) != name
		}),
	})
}

func (c *checker) note(problems []tasks.Problem) {
	for _, problem := range problems {
		if !slices.Contains(c.Problems, problem) {
			c.Problems = append(c.Problems, problem)
		}
	}
}
