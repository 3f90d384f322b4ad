package instruction

import (
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/contract"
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

// Defers reports whether own does without dir's AGENTS.md by design: that file is empty or only points at own,
// own repeats it but for a few lines that state no command, or own points at it and it is too long to load every time.
func Defers(r *repo.Repo, dir, own string) bool {
	doc, err := markdown.Read(r, Agents(r, dir))
	if err != nil {
		return true
	}
	source, _ := r.Read(own)
	if len(doc.Source) > maxImport && strings.Contains(string(source), contract.FileName) {
		return true
	}
	known := map[string]bool{}
	for line := range strings.Lines(string(source)) {
		known[neutral(line)] = true
	}
	total, missing := 0, 0
	for line := range strings.Lines(string(doc.Body())) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if total++; !known[neutral(line)] && !strings.Contains(line, path.Base(own)) {
			missing++
		}
	}
	isPointer := doc.Has(path.Base(own)) && total <= maxPointerLines && missing < total
	return missing == 0 || (isPointer || missing*10 <= total) && !lacksCommands(doc, string(source))
}

const (
	// maxPointerLines is the length of a file that is there to send its reader to another.
	maxPointerLines = 8
	// maxImport is the size past which a file is better read on demand.
	maxImport = 40 << 10
)

var hostWord = text.Pattern(`(?i)claude( code)?|gemini( cli)?|codex|agents`)

// neutral drops what differs between two hosts' copies of one line.
func neutral(line string) string { return hostWord().ReplaceAllString(strings.TrimSpace(line), "") }

func lacksCommands(agents *markdown.Doc, own string) bool {
	return slices.ContainsFunc(contract.Parse(agents).Entries, func(e contract.Entry) bool { return !strings.Contains(own, e.Value.Of(agents.Source)) })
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
