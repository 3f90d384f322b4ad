// Package instruction knows how agent hosts load AGENTS.md, CLAUDE.md and GEMINI.md.
package instruction

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// Import is an @path outside code, which a host replaces with the file's text.
type Import struct {
	// Path is what follows the @, without a fragment or the sentence's punctuation.
	Path string
	// Range covers the @ and the path.
	text.Range
	// Alone is set where the import is all that its line says.
	Alone bool
}

var importPattern = text.Pattern(`^@[\pL\pN._~/-](?:[^\s\\#]|\\ )*`)

const (
	// maxPath is the most bytes of one import that are read.
	maxPath = 1024
	// maxImports is the most imports of one file that are read.
	maxImports = 2000
)

// Imports returns a file's imports in order.
func Imports(doc *markdown.Doc) []Import {
	if !doc.Has("@") {
		return nil
	}
	var imports []Import
	for _, run := range proseRuns(doc) {
		for at := run.Start; at < run.End && len(imports) < maxImports; at++ {
			if doc.Source[at] != '@' || at > run.Start && !util.IsSpace(doc.Source[at-1]) {
				continue
			}
			if word := trimPunctuation(string(importPattern().Find(doc.Source[at:min(run.End, at+maxPath)]))); len(word) > 1 {
				imports = append(imports, newImport(doc, at, word))
			}
		}
	}
	return imports
}

func newImport(doc *markdown.Doc, at int, word string) Import {
	line := doc.Lines().Range(doc.Lines().Line(at))
	return Import{
		Path:  strings.ReplaceAll(word[1:], `\ `, " "),
		Range: text.Range{Start: at, End: at + len(word)},
		Alone: line.End-line.Start <= maxPath && string(bytes.Trim(doc.Source[line.Start:line.End], " \t-*+>")) == word,
	}
}

// trimPunctuation keeps a bracket that the word itself opened.
func trimPunctuation(word string) string {
	trimmed := strings.TrimRight(word, `.,;:!?)"'`)
	if end := strings.LastIndex(word, ")"); end >= len(trimmed) && strings.Contains(trimmed, "(") {
		return word[:end+1]
	}
	return trimmed
}

// proseRuns returns the stretches of plain text. The parser cuts text at any character that might be markup.
func proseRuns(doc *markdown.Doc) []text.Range {
	var runs []text.Range
	for node := range markdown.Nodes[*ast.Text](doc.Root()) {
		if node.Parent().Kind() == ast.KindCodeSpan {
			continue
		}
		if last := len(runs) - 1; last >= 0 && runs[last].End == node.Segment.Start {
			runs[last].End = node.Segment.Stop
		} else {
			runs = append(runs, text.Range{Start: node.Segment.Start, End: node.Segment.Stop})
		}
	}
	return runs
}

// Target returns the repository path that the import names from the file in which it stands.
// It is false for a path in the home folder or otherwise outside the repository.
func (i Import) Target(from string) (string, bool) {
	target := path.Join(path.Dir(from), i.Path)
	outside := strings.HasPrefix(i.Path, "~") || path.IsAbs(i.Path) || repo.Outside(target)
	return target, !outside
}

// Loads returns the real path of each Markdown file that a host reads when it starts from the given files
// and follows imports for some hops. An imported file that does not exist is listed by its name.
func Loads(r *repo.Repo, hops int, files ...string) map[string]bool {
	loaded := map[string]bool{}
	for hop := 0; hop <= hops; hop++ {
		var next []string
		for _, name := range files {
			if target := realPath(r, name); !loaded[target] {
				loaded[target] = true
				next = append(next, importedBy(r, name)...)
			}
		}
		files = next
	}
	return loaded
}

// mayImportMarkdown spares most files a parse: each nested scope asks about all the files above it.
func mayImportMarkdown(source []byte) bool {
	for line := range bytes.Lines(source) {
		if _, rest, found := bytes.Cut(line, []byte("@")); found && bytes.Contains(bytes.ToLower(rest), []byte(".md")) {
			return true
		}
	}
	return false
}

// importedBy reads a symlinked file's imports from both of its folders, since hosts differ in which they use.
func importedBy(r *repo.Repo, name string) []string {
	doc, err := markdown.Read(r, name)
	if err != nil || !mayImportMarkdown(doc.Source) {
		return nil
	}
	var targets []string
	folders := slices.Compact([]string{name, realPath(r, name)})
	for _, imported := range Imports(doc) {
		for _, from := range folders {
			if target, inside := imported.Target(from); inside && strings.EqualFold(path.Ext(target), ".md") {
				targets = append(targets, target)
			}
		}
	}
	return targets
}

func realPath(r *repo.Repo, name string) string {
	if target, err := r.Resolve(name); err == nil {
		return target
	}
	return name
}
