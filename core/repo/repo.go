// Package repo is a read-only view of one repository. Paths are slash-separated
// and relative to the root, which is ".". Letter case matters on every system,
// and nothing outside the root can be read.
package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Repo remembers each folder that it has listed, so it shows one moment.
// Call Fresh to see later changes. It is safe for concurrent use.
type Repo struct {
	root    string
	mu      sync.RWMutex
	folders map[string]*folder
}

// Open takes dir as the root.
func Open(dir string) (*Repo, error) {
	root, err := realFolder(dir)
	if err != nil {
		return nil, err
	}
	return at(root), nil
}

// Find opens the repository around start: the nearest folder upward that holds
// .git, else start itself. It also returns start's path in the repository.
func Find(start string) (r *Repo, dir string, err error) {
	start, err = realFolder(start)
	if err != nil {
		return nil, "", err
	}
	r = at(start)
	for root := start; ; root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			r = at(root)
			break
		}
		if root == filepath.Dir(root) {
			break
		}
	}
	dir, _ = r.Rel(start)
	return r, dir, nil
}

func at(root string) *Repo { return &Repo{root: root, folders: map[string]*folder{}} }

// NotFoundError is a path given by the user that leads to no folder or file.
type NotFoundError struct{ Path, Kind string }

func (e *NotFoundError) Error() string { return fmt.Sprintf("%s: no such %s", e.Path, e.Kind) }

func realFolder(dir string) (string, error) {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrPermission) {
		return "", err
	}
	if err != nil || !info.IsDir() {
		return "", &NotFoundError{dir, "folder"}
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Fresh returns a view of the same root that has seen nothing yet.
func (r *Repo) Fresh() *Repo { return at(r.root) }

// Root is the absolute path of the root, with no symlink in it.
func (r *Repo) Root() string { return r.root }

// Abs turns a repository path into one for the operating system.
func (r *Repo) Abs(name string) string { return filepath.Join(r.root, filepath.FromSlash(name)) }

// Rel turns an absolute path into a repository path, and says whether it lies inside.
func (r *Repo) Rel(absolute string) (name string, inside bool) {
	relative, err := filepath.Rel(r.root, absolute)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}
