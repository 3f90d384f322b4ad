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
// It is false where there is no CLAUDE.md, or where Claude Code already follows AGENTS.md.
func Bridge(r *repo.Repo, dir string) (edit.Patch, bool) { return Claude().Bridge(r, dir) }

// Bridge returns the patch that imports dir's AGENTS.md into the host's own file there, if it has one and needs it.
func (h Reader) Bridge(r *repo.Repo, dir string) (edit.Patch, bool) {
	above := h.Above(r, dir)
	if len(above) == 0 || h.follows(r, dir) {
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

func copyOf(r *repo.Repo, own, agents string) bool {
	agentsText := words(r, agents)
	return agentsText != "" && strings.Contains(words(r, own), agentsText)
}

// linkedAsText reports whether either file is a symlink to the other that git checked out as text, as it does on Windows.
func linkedAsText(r *repo.Repo, own, agents string) bool {
	return path.Join(path.Dir(own), words(r, own)) == agents || path.Join(path.Dir(agents), words(r, agents)) == own
}

// words returns a file's text with each run of white space as one space, or "" if it cannot be read.
func words(r *repo.Repo, name string) string {
	source, _ := r.Read(name)
	return text.Squish(string(text.TrimBOM(source)))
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
