package instruction

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// AgentsFile is the instruction file that most hosts read.
const AgentsFile = "AGENTS.md"

// Reader is a host that reads files of its own in place of AGENTS.md.
type Reader struct {
	// Files are the host's instruction files in a folder. The first that exists takes the import.
	Files []string
	// Hops is how deep the host follows imports.
	Hops int
	// prefix opens the import of a file in the same folder.
	prefix string
}

// The hosts that need a bridge to AGENTS.md.
var (
	Claude = Reader{Files: []string{"CLAUDE.md", ".claude/CLAUDE.md"}, Hops: 4}
	Gemini = Reader{Files: []string{"GEMINI.md"}, Hops: 5, prefix: "./"}
)

// Bridge returns the patch that makes dir's CLAUDE.md import the AGENTS.md in dir, which need not exist yet.
// It is false where there is no CLAUDE.md, or where Claude Code already gets that text.
func Bridge(r *repo.Repo, dir string) (edit.Patch, bool) { return Claude.Bridge(r, dir) }

// Bridge returns the patch that imports dir's AGENTS.md into the host's own file there, if it has one and needs it.
func (h Reader) Bridge(r *repo.Repo, dir string) (edit.Patch, bool) {
	own, found := r.First(dir, h.Files...)
	if !found || h.Sees(r, dir) {
		return edit.Patch{}, false
	}
	doc, err := markdown.Read(r, own)
	if err != nil {
		return edit.Patch{}, false
	}
	line := h.ImportLine(realPath(r, own), path.Join(dir, AgentsFile))
	return edit.NewPatch(own, doc.Source, insertAtTop(doc, line)), true
}

// ImportLine is the line by which the file from imports target.
func (h Reader) ImportLine(from, target string) string {
	relative, _ := filepath.Rel(path.Dir(from), target)
	relative = strings.ReplaceAll(filepath.ToSlash(relative), " ", `\ `)
	if strings.HasPrefix(relative, "../") {
		return "@" + relative
	}
	return "@" + h.prefix + relative
}

// Sees reports whether the host's own files in dir, or above it, import, link to or copy dir's AGENTS.md.
func (h Reader) Sees(r *repo.Repo, dir string) bool {
	agents := path.Join(dir, AgentsFile)
	var own []string
	for folder := range repo.Upward(dir) {
		for _, name := range h.Files {
			if name = path.Join(folder, name); r.IsFile(name) {
				own = append(own, name)
			}
		}
	}
	return Loads(r, h.Hops, own...)[realPath(r, agents)] ||
		slices.ContainsFunc(own, func(name string) bool { return standsFor(r, name, agents) })
}

// standsFor reports whether one file holds all of another's text, or either is a symlink to the other
// that git checked out as a text file, as it does on Windows.
func standsFor(r *repo.Repo, own, agents string) bool {
	ownText, agentsText := words(r, own), words(r, agents)
	return agentsText != "" && strings.Contains(ownText, agentsText) ||
		path.Join(path.Dir(own), ownText) == agents || path.Join(path.Dir(agents), agentsText) == own
}

// words returns a file's text with each run of white space as one space, or "" if it cannot be read.
func words(r *repo.Repo, name string) string {
	source, _ := r.Read(name)
	return strings.Join(strings.Fields(string(source[text.BOMLength(source):])), " ")
}

// insertAtTop adds line as a paragraph of its own, below the title if the file opens with one.
func insertAtTop(doc *markdown.Doc, line string) edit.Edit {
	first := doc.Root().FirstChild()
	if title, ok := first.(*ast.Heading); ok && title.Level == 1 {
		if first = title.NextSibling(); first == nil {
			return edit.InsertLines(doc.Source, doc.BlockEnd(title), "", line)
		}
		if at := doc.BlockStart(first); at == doc.BlockEnd(title) {
			return edit.InsertLines(doc.Source, at, "", line, "")
		}
	}
	if first == nil {
		return edit.InsertLines(doc.Source, doc.BodyStart, line)
	}
	return edit.InsertLines(doc.Source, doc.BlockStart(first), line, "")
}
