package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"skillbench/core/repo"
)

// ConflictError is a file that is no longer as it was when a plan was made.
type ConflictError struct{ Path string }

func (e *ConflictError) Error() string {
	return e.Path + " has changed since it was read, so nothing was written"
}

// Apply makes all of a plan's changes, or none. It never overwrites content that the plan did not see.
func Apply(r *repo.Repo, plan Plan) error {
	return locked(r, func() error { return apply(r.Fresh(), plan) })
}

// Commit plans and applies under the repository's lock, so concurrent writers lose nothing.
// If an editor saves in between, it plans again.
func Commit(r *repo.Repo, planner func(*repo.Repo) (Plan, error)) (plan Plan, err error) {
	const attempts = 3
	err = locked(r, func() (err error) {
		for range attempts {
			fresh := r.Fresh()
			if plan, err = planner(fresh); err == nil {
				err = apply(fresh, plan)
			}
			if _, conflict := errors.AsType[*ConflictError](err); !conflict {
				break
			}
		}
		return err
	})
	return plan, err
}

func apply(r *repo.Repo, plan Plan) error {
	if plan.Empty() {
		return nil
	}
	for _, change := range plan.Changes {
		if err := verify(r, change); err != nil {
			return err
		}
	}
	root, err := os.OpenRoot(r.Root())
	if err != nil {
		return err
	}
	defer root.Close()
	w := writer{r, root}
	for i, change := range plan.Changes {
		if err := w.make(change); err != nil {
			for _, undo := range (Plan{Changes: plan.Changes[:i]}).Inverse().Changes {
				err = errors.Join(err, w.make(undo))
			}
			return err
		}
	}
	return nil
}

// verify refuses, before anything is written, a change that is out of date or not allowed.
func verify(r *repo.Repo, change Change) error {
	if change.MoveTo != "" {
		if _, taken := r.Lookup(change.MoveTo); taken {
			return &ConflictError{change.MoveTo}
		}
	}
	if target, err := r.Resolve(change.Path); err == nil && target != change.Path {
		return &ConflictError{change.Path}
	}
	if err := unchanged(r, change); err != nil {
		return err
	}
	// Mode bits are checked here because a rename replaces a read-only file, and root may write anywhere.
	if info, err := os.Stat(r.Abs(change.Path)); err == nil && info.Mode()&0o222 == 0 {
		return fmt.Errorf("%s is read-only, so nothing was written; allow it with: chmod u+w %[1]s", change.Path)
	}
	if info, err := os.Stat(r.Abs(path.Dir(change.Path))); err == nil && readOnlyFolder(info) {
		return fmt.Errorf("the folder of %s is read-only, so nothing was written", change.Path)
	}
	return nil
}

// unchanged looks at the disk itself, since the view's listings may be older than the last save.
func unchanged(r *repo.Repo, change Change) error {
	if change.Creates {
		if _, err := os.Lstat(r.Abs(change.Path)); err == nil {
			return &ConflictError{change.Path}
		}
		return nil
	}
	current, err := repo.ReadFile(change.Path, r.Abs(change.Path))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Equal(current, change.Before) {
		return &ConflictError{change.Path}
	}
	return err
}
