package instruction

import (
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// Bridge returns the patch that makes dir's CLAUDE.md import the AGENTS.md in dir, which need not exist yet.
// It is false where there is no CLAUDE.md, or where Claude Code already gets that text.
func Bridge(r *repo.Repo, dir string) (edit.Patch, bool) { return Claude().Bridge(r, dir) }

// Bridge returns the patch that imports dir's AGENTS.md into the host's own file there, if it has one and needs it.
func (h Reader) Bridge(r *repo.Repo, dir string) (edit.Patch, bool) {
	above := h.Above(r, dir)
	if len(above) == 0 || h.Sees(r, dir) {
		return edit.Patch{}, false
	}
	own := above[0]
	if folder, _ := h.Owns(own); folder != dir {
		return edit.Patch{}, false
	}
	doc, err := markdown.Read(r, own)
	if err != nil {
		return edit.Patch{}, false
	}
	line := h.ImportLine(realPath(r, own), Agents(r, dir))
	return edit.NewPatch(own, doc.Source, insertAtTop(doc, line)), true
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
