// Package edit is the one way to write. A Plan says what would change; it can be
// shown as a diff, applied atomically if nothing has changed meanwhile, and undone.
package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"skillbench/core/repo"
)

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

// Put adds a change that leaves a file with content. A file that exists is replaced unless objection finds a reason in it.
func (p *Plan) Put(r *repo.Repo, name string, content []byte, objection func(before []byte) error) error {
	before, err := r.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return p.Create(r, name, content)
	} else if err != nil {
		return err
	}
	if err := objection(before); err != nil {
		return err
	}
	return p.Rewrite(r, name, before, content)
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
