package lint

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/config"
	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// The comment that silences the next block, and the one that silences a whole file.
const (
	ignoreBlock = "skillbench-ignore"
	ignoreFile  = "skillbench-ignore-file"
)

// directive is one ignore comment.
type directive struct {
	rules  []string
	reason string
	at     text.Range
	// first and last are the lines that it covers.
	first, last int
}

func (d directive) covers(f *Finding) bool {
	return d.first <= f.Line && f.Line <= d.last && slices.ContainsFunc(d.rules, func(pattern string) bool { return matches(pattern, f.Rule) })
}

// matches reports whether a rule id, or "family/*", names a rule.
func matches(pattern, id string) bool {
	family, whole := strings.CutSuffix(pattern, "*")
	return pattern == id || whole && strings.HasSuffix(family, "/") && strings.HasPrefix(id, family)
}

func directivesOf(doc *markdown.Doc) []directive {
	if doc == nil || !doc.Has("<!--") || !doc.Has(ignoreBlock) {
		return nil
	}
	var directives []directive
	var block text.Range
	for _, comment := range doc.Comments() {
		head, reason, _ := strings.Cut(comment.Text, ":")
		words := strings.Fields(strings.ReplaceAll(head, ",", " "))
		if len(words) == 0 || words[0] != ignoreBlock && words[0] != ignoreFile {
			continue
		}
		d := directive{rules: words[1:], reason: strings.TrimSpace(reason), at: comment.Range, first: 1, last: doc.Lines().Count()}
		if words[0] == ignoreBlock {
			// Comments in a row share their block, which is looked for once.
			if comment.Start >= block.Start {
				block = reach(doc, comment)
			}
			d.first, d.last = doc.Lines().Line(comment.Start), doc.Lines().Line(max(block.End, comment.End)-1)
		}
		directives = append(directives, d)
	}
	return directives
}

// reach returns the block that a comment stands in or before.
func reach(doc *markdown.Doc, comment markdown.Comment) text.Range {
	if comment.Node.Type() == ast.TypeInline {
		return text.Range{Start: comment.Start, End: doc.BlockEnd(markdown.Block(comment.Node))}
	}
	for node := comment.Node; node != nil; node = node.Parent() {
		for next := node.NextSibling(); next != nil; next = next.NextSibling() {
			if html, ok := next.(*ast.HTMLBlock); !ok || html.HTMLBlockType != ast.HTMLBlockType2 {
				return text.Range{Start: doc.BlockStart(next), End: doc.BlockEnd(next)}
			}
		}
	}
	return text.Range{Start: len(doc.Source), End: len(doc.Source)}
}

// IgnorePatch adds the comment that silences a finding: before its block, or, where
// the finding is about the front matter or the whole file, at the top of the body.
func IgnorePatch(r *repo.Repo, f Finding, reason string) (edit.Patch, error) {
	reason = text.Squish(reason)
	if reason == "" || strings.Contains(reason, "-->") {
		return edit.Patch{}, errors.New("give a reason, without \"-->\"")
	}
	doc, err := markdown.Read(r, f.File)
	if err != nil || !strings.EqualFold(path.Ext(f.File), ".md") || f.Rule == unreadable {
		return edit.Patch{}, fmt.Errorf("%s cannot hold a comment: list it under ignore, or turn %s off, in %s", f.File, f.Rule, config.File)
	}
	if offset := doc.Lines().Offset(f.Line, 1); f.Excerpt != (Excerpt{}) && offset >= doc.BodyStart {
		for block := doc.Root().LastChild(); block != nil; block = block.PreviousSibling() {
			if start := doc.BlockStart(block); start <= offset && offset < doc.BlockEnd(block) {
				comment := fmt.Sprintf("<!-- %s %s: %s -->", ignoreBlock, f.Rule, reason)
				return edit.NewPatch(f.File, doc.Source, edit.InsertLines(doc.Source, start, comment)), nil
			}
		}
	}
	comment := fmt.Sprintf("<!-- %s %s: %s -->", ignoreFile, f.Rule, reason)
	return edit.NewPatch(f.File, doc.Source, edit.InsertLines(doc.Source, doc.BodyStart, comment)), nil
}
