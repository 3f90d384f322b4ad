package edit

import (
	"cmp"
	"errors"
	"hash/maphash"
	"io/fs"
	"slices"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Patch is a light description of a change to one file. Findings carry patches,
// since thousands of plans would hold every file in memory.
type Patch struct {
	Path string
	// Base is the digest of the content that the edits' offsets refer to.
	Base  Digest
	Edits []Edit
	// MoveTo renames the file.
	MoveTo string
	// Creates makes a new file of the edits' text.
	Creates bool
}

// Digest stands for a file's content within one process, so that a Patch need not hold it.
type Digest uint64

var digestSeed = maphash.MakeSeed()

// DigestOf returns the digest of content.
func DigestOf(content []byte) Digest { return Digest(maphash.Bytes(digestSeed, content)) }

// NewPatch describes edits to a file that was read as source.
func NewPatch(name string, source []byte, edits ...Edit) Patch {
	return Patch{Path: name, Base: DigestOf(source), Edits: edits}
}

// Build turns patches into a plan. A patch that overlaps an earlier one is left out whole,
// and a file that has changed since its patch was made is a *ConflictError.
func Build(r *repo.Repo, title string, patches ...Patch) (Plan, error) {
	plan := Plan{Title: title}
	for _, patch := range Merge(r, patches) {
		if err := plan.add(r, patch); err != nil {
			return Plan{}, err
		}
	}
	return plan, nil
}

// Merge returns one patch for each file, however many symlinks lead to it.
func Merge(r *repo.Repo, patches []Patch) []Patch {
	var merged []Patch
	indexes := map[string]int{}
	for _, patch := range patches {
		target, _ := r.Resolve(patch.Path)
		target = cmp.Or(target, patch.Path)
		index, seen := indexes[target]
		if !seen {
			indexes[target], merged = len(merged), append(merged, patch)
		} else if first := &merged[index]; first.Base == patch.Base && !patch.Creates && !overlap(first.Edits, patch.Edits) {
			first.Edits, first.MoveTo = slices.Concat(first.Edits, patch.Edits), cmp.Or(first.MoveTo, patch.MoveTo)
		}
	}
	return merged
}

func overlap(a, b []Edit) bool {
	crosses := func(x, y text.Range) bool { return x.Start < y.End && y.Start < x.End }
	return slices.ContainsFunc(a, func(x Edit) bool {
		return slices.ContainsFunc(b, func(y Edit) bool { return crosses(x.Range, y.Range) })
	})
}

func (p *Plan) add(r *repo.Repo, patch Patch) error {
	if patch.Creates {
		return p.Create(r, patch.Path, Splice(nil, patch.Edits...))
	}
	before, err := r.Read(patch.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && DigestOf(before) != patch.Base {
		return &ConflictError{patch.Path}
	} else if err != nil {
		return err
	}
	after := Splice(before, patch.Edits...)
	if patch.MoveTo == "" {
		return p.Rewrite(r, patch.Path, before, after)
	}
	from, err := r.Resolve(patch.Path)
	if err != nil {
		return err
	}
	if entry, _ := r.Lookup(patch.Path); entry.IsSymlink() {
		return errors.New(patch.Path + " is a symlink; rename it yourself")
	}
	to, err := vacantPath(r, patch.MoveTo)
	if err == nil {
		p.Changes = append(p.Changes, Change{Path: from, Before: before, After: after, MoveTo: to})
	}
	return err
}
