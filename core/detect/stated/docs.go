package stated

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/text"
)

const (
	// guideNames are the contributor guides, in lower case and without an extension.
	guideNames = "contributing contribute development developing develop developers developer hacking building testing pull_request_template"
	// workHeadings mark the parts of a README that are about working on the repository, not using the product.
	workHeadings = "develop* contribut* building build hacking testing tests"
	warnings     = "never don't not avoid instead deprecated forbidden wrong"
	maxGuideSize = 256 << 10
)

var agentFileNames = []string{"AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md"}

func (c *collector) agentFiles(dir string) {
	var read []string
	for _, name := range agentFileNames {
		file := repo.Join(dir, name)
		if target, err := c.repo.Resolve(file); err == nil && !slices.Contains(read, target) {
			read = append(read, target)
			c.document(file, dir, AgentFile, false)
		}
	}
}

func (c *collector) guides(dir string) {
	for _, folder := range []string{dir, repo.Join(dir, ".github"), repo.Join(dir, "docs"), repo.Join(dir, "doc")} {
		for _, entry := range c.repo.List(folder) {
			name := strings.ToLower(entry.Name)
			stem, extension := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
			isReadme := stem == "readme" && folder == dir
			if text.Among(extension, ".md .mdx .rst .adoc") && (isReadme || text.Among(stem, guideNames)) {
				c.document(repo.Join(folder, entry.Name), dir, Guide, isReadme)
			}
		}
	}
}

// document reads a guide as Markdown, which finds the code spans and indented blocks of other markups too.
func (c *collector) document(file, dir string, source Source, workOnly bool) {
	content, err := c.repo.Head(file, maxGuideSize)
	if err != nil {
		return
	}
	doc, err := markdown.Open(file, content)
	if err != nil {
		return
	}
	var fence *markdown.Fence
	folder := dir
	for _, m := range mention.Find(doc) {
		if m.Fence == nil || m.Fence != fence {
			fence, folder = m.Fence, dir
		}
		if isForbidden(m) {
			c.add(Command{Text: m.Text, Dir: folder, Place: m.Place, Source: source, Forbidden: true})
		}
		label := slotLabel(m)
		if workOnly && !holds(strings.Join(m.Headings[min(1, len(m.Headings)):], " "), workHeadings) || warnsOff(m) || !strings.Contains(m.Text, " ") && isNameOnly(m, label) {
			continue
		}
		base := Command{Dir: folder, Place: m.Place, Source: source, Literal: true}
		// A cd to a folder that is not here enters the fresh clone.
		if ends := c.script(m.Text, base); ends != "" && c.repo.IsDir(ends) {
			folder = ends
		}
		if label != "" && !strings.ContainsAny(m.Text, "<>{}[]…") && !strings.Contains(m.Text+" ", " ... ") {
			base.Text, base.Label = m.Text, label
			c.add(base)
		}
	}
}

// isNameOnly tells a word that prose drops, such as `ruff`, from a command of one word.
func isNameOnly(m mention.Mention, label contract.Slot) bool {
	return m.Fence == nil && label == "" && !strings.Contains(m.Text, "/") && !strings.HasSuffix(strings.ToLower(m.Before), "run")
}

func slotLabel(m mention.Mention) contract.Slot {
	for _, label := range []string{m.Comment, m.Label, strings.TrimLeft(m.After, "-–—: ")} {
		if slot, ok := contract.FromLabel(strings.TrimSuffix(label, ".")); ok {
			return slot
		}
	}
	return ""
}

var prohibition = text.Pattern(`(?i)\b(never|don['’]t|do not|avoid)\W*(run|running|use|using)?\W*$`)

var laterWarning = text.Pattern(`(?i)^\W*((directly|alone)\W+)?((will not|won['’]t|does not|doesn['’]t) work|is (broken|deprecated|forbidden)|` +
	`(must|should) (not|never) be (run|used)|(never|don['’]t|do not) (run|use) (it|this))\b`)

// isForbidden reports whether the words before or after a command say not to run it.
func isForbidden(m mention.Mention) bool {
	return prohibition().MatchString(m.Before) || laterWarning().MatchString(m.After) || laterWarning().MatchString(m.Comment)
}

// warnsOff reports whether the words around a command make it only an example, or say not to run it.
func warnsOff(m mention.Mention) bool {
	clause := m.Before[strings.LastIndexAny(m.Before, ",;")+1:]
	isExample := strings.Contains(strings.ToLower(m.Before), "e.g") || holds(m.Column, "example* notes")
	return isExample || isForbidden(m) || holds(clause, warnings) || holds(m.Comment, "wrong never don't") || strings.Contains(m.Before+m.Comment+m.Label, "❌")
}
