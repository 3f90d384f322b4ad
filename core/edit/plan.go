// Package edit is the one way to write. A Plan says what would change; it can be
// shown as a diff, applied atomically if nothing has changed meanwhile, and undone.
package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Edit replaces a range of bytes.
type Edit struct {
	text.Range
	Text string
}

// Replace makes an edit that replaces a range.
func Replace(span text.Range, with string) Edit { return Edit{span, with} }

// Insert makes an edit that adds text at an offset.
func Insert(offset int, addition string) Edit {
	return Edit{text.Range{Start: offset, End: offset}, addition}
}

// InsertLines adds whole lines at the start of a line or the end of source, ending them as the line above ends.
// A file that ends without a newline still does.
func InsertLines(source []byte, offset int, lines ...string) Edit {
	ending := text.LineEnding(source)
	if above := bytes.LastIndexByte(source[:offset], '\n'); above >= 0 {
		ending = text.LineEnding(source[max(above-1, 0) : above+1])
	}
	joined := strings.Join(lines, ending)
	if offset > text.BOMLength(source) && source[offset-1] != '\n' {
		return Insert(offset, ending+joined)
	}
	return Insert(offset, joined+ending)
}

// Splice returns source with the edits made. Of edits that overlap, the first in the file is made.
func Splice(source []byte, edits ...Edit) []byte {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	result, at := make([]byte, 0, len(source)), 0
	for _, e := range slices.Compact(edits) {
		if e.Start >= at {
			result, at = append(append(result, source[at:e.Start]...), e.Text...), e.End
		}
	}
	return append(result, source[at:]...)
}

// Change is what happens to one file.
type Change struct {
	// Path holds no symlink: a link is written through.
	Path          string
	Before, After []byte
	// Creates and Removes mark a file that is absent before, or after.
	Creates, Removes bool
	// MoveTo is the file's new path, if it is renamed.
	MoveTo string
}

// Plan is a set of changes that are made together. The zero Plan changes nothing.
type Plan struct {
	// Title says what the plan does, for undo and summaries: "bind Test".
	Title   string
	Changes []Change
}

// Empty reports whether the plan changes nothing.
func (p Plan) Empty() bool { return len(p.Changes) == 0 }

// Files returns the paths that the plan leaves changed.
func (p Plan) Files() []string {
	files := []string{}
	for _, change := range p.Changes {
		files = append(files, cmp.Or(change.MoveTo, change.Path))
	}
	return files
}

// Rewrite adds a change to a file that was read as before, or continues the plan's change to it.
func (p *Plan) Rewrite(r *repo.Repo, name string, before, after []byte) error {
	target, err := r.Resolve(name)
	if err != nil || bytes.Equal(before, after) {
		return err
	}
	if index := slices.IndexFunc(p.Changes, func(c Change) bool { return c.Path == target }); index >= 0 {
		if !bytes.Equal(p.Changes[index].After, before) {
			return &ConflictError{name}
		}
		p.Changes[index].After = after
		return nil
	}
	p.Changes = append(p.Changes, Change{Path: target, Before: before, After: after})
	return nil
}

// Create adds a new file, and any folders that it needs. It refuses a name that is taken.
func (p *Plan) Create(r *repo.Repo, name string, content []byte) error {
	target, err := vacantPath(r, name)
	if err == nil {
		p.Changes = append(p.Changes, Change{Path: target, After: content, Creates: true})
	}
	return err
}

// vacantPath resolves the part of name that exists, and makes sure that the rest does not.
func vacantPath(r *repo.Repo, name string) (string, error) {
	for existing := range repo.Upward(name) {
		target, err := r.Resolve(existing)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return "", err
		case existing == name:
			return "", fmt.Errorf("%s already exists", name)
		case !r.IsDir(target):
			return "", fmt.Errorf("cannot create %s: %s is not a folder", name, existing)
		case repo.InGitFolder(name):
			return "", fmt.Errorf("cannot create %s inside .git", name)
		}
		return repo.Join(target, strings.TrimPrefix(name, repo.Join(existing, ""))), nil
	}
	return name, nil
}

// Inverse returns the plan that undoes this one.
func (p Plan) Inverse() Plan {
	inverse := Plan{Title: p.Title}
	for _, c := range slices.Backward(p.Changes) {
		undo := Change{Path: c.Path, Before: c.After, After: c.Before, Creates: c.Removes, Removes: c.Creates}
		if c.MoveTo != "" {
			undo.Path, undo.MoveTo = c.MoveTo, c.Path
		}
		inverse.Changes = append(inverse.Changes, undo)
	}
	return inverse
}

// Diff returns the plan as a unified diff. It holds the files' own bytes: pass it through text.Printable to show it.
func (p Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.Changes {
		from, to := "a/"+c.Path, "b/"+cmp.Or(c.MoveTo, c.Path)
		switch {
		case c.Creates:
			from = "/dev/null"
		case c.Removes:
			to = "/dev/null"
		case c.MoveTo != "":
			fmt.Fprintf(&diff, "diff --git %s %s\nrename from %s\nrename to %s\n", from, to, c.Path, c.MoveTo)
		}
		diff.WriteString(udiff.Unified(from, to, string(c.Before), string(c.After)))
	}
	return diff.String()
}

// Digest stands for a file's content within one process, so that a Patch need not hold it.
type Digest uint64

var digestSeed = maphash.MakeSeed()

// DigestOf returns the digest of content.
func DigestOf(content []byte) Digest { return Digest(maphash.Bytes(digestSeed, content)) }
