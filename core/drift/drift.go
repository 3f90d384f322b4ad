// Package drift finds the commands in an instruction file that no longer resolve.
// The task index says whether a line is dead in a folder; this package decides
// whether the file claims that it works, and in which folders.
package drift

import (
	"path"
	"slices"
	"strings"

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
}

// Report is what one file gets wrong.
type Report struct {
	Findings []Finding
	// Problems are the broken manifests that its commands depend on.
	Problems []tasks.Problem
}

// maxSuspects is how many dead commands of one file are looked into.
const maxSuspects = 500

// Check judges the commands of an instruction file, which symlinks may show at several paths.
func Check(r *repo.Repo, index *tasks.Index, doc *markdown.Doc, paths []string) Report {
	c := checker{repo: r, index: index, doc: doc, mentions: mention.Find(doc)}
	for _, name := range paths {
		c.homes = append(c.homes, homeOf(name))
		if scope, _ := contract.Locate(r, path.Dir(name)); scope == name {
			c.contract(path.Dir(name))
		}
	}
	c.home = slices.MinFunc(c.homes, func(a, b string) int { return len(repo.Join(a, "")) - len(repo.Join(b, "")) })
	for _, m := range c.mentions {
		if c.suspects < maxSuspects && !slices.ContainsFunc(c.bindings, func(entry contract.Entry) bool { return binds(entry, m) }) {
			c.stated(m)
		}
	}
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Range.Start - b.Range.Start })
	c.Findings = slices.CompactFunc(c.Findings, func(a, b Finding) bool { return a.Range == b.Range })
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
	// homes are the folders that the file is seen from, and home is the outermost.
	homes    []string
	home     string
	mentions []mention.Mention
	bindings []contract.Entry
	trail    trail
	// suspects counts the commands that were dead at first sight.
	suspects int
}

// contract judges the file's bound slots. They must work in dir whatever the prose says, so a slot is a finding exactly when it is stale.
func (c *checker) contract(dir string) {
	scope := contract.Scopes{contract.Parse(c.doc)}
	for _, slot := range scope.Slots() {
		if entry := scope.Entry(slot); entry.State == contract.Bound {
			c.bindings = append(c.bindings, entry)
			resolution := c.index.Resolve(dir, entry.Command)
			c.note(resolution.Problems)
			for _, dead := range resolution.Dead {
				c.report(entry.Command, dead, c.placeIn(entry, dead.Word))
			}
		}
	}
}

// binds reports whether m is the entry's command.
func binds(entry contract.Entry, m mention.Mention) bool {
	return entry.Value.Holds(m.Offset(0)) && strings.HasPrefix(entry.Command, m.Text)
}

// placeIn returns where a word of an entry's command stands in the file, or else the whole value.
func (c *checker) placeIn(entry contract.Entry, word text.Range) text.Range {
	if at := slices.IndexFunc(c.mentions, func(m mention.Mention) bool { return binds(entry, m) }); at >= 0 {
		return c.mentions[at].Range(word)
	}
	if at := strings.Index(entry.Value.Of(c.doc.Source), entry.Command); at >= 0 {
		return text.Range{Start: entry.Value.Start + at + word.Start, End: entry.Value.Start + at + word.End}
	}
	return entry.Value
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
