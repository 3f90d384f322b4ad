package repo

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// RefusedError is a file that is there but was not read.
type RefusedError struct {
	Path string
	// Reason completes a sentence that starts with the path.
	Reason string
}

// DanglingLink is the Reason for a symlink whose target is missing.
const DanglingLink = "is a symlink to nothing"

func (e *RefusedError) Error() string { return e.Path + " " + e.Reason }

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		return missing(name)
	}
	return &RefusedError{name, "cannot be read: " + err.Error()}
}

func missing(name string) error { return &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist} }

// Resolve follows the symlinks in name and returns the path of what it leads to.
// The error is fs.ErrNotExist, or a *RefusedError for a link that is broken,
// leaves the repository, or leads into .git or to an ignored file.
func (r *Repo) Resolve(name string) (string, error) {
	target, _, err := r.resolve(name)
	return target, err
}

func (r *Repo) resolve(name string) (string, Entry, error) {
	name = path.Clean(name)
	target, entry := ".", Entry{".", fs.ModeDir}
	if name == "." {
		return target, entry, nil
	}
	if Outside(name) {
		return "", Entry{}, &RefusedError{name, "is outside the repository"}
	}
	// A folder that is already listed has no symlink in its path, so the search can start there.
	rest := name
	if slash := strings.LastIndexByte(name, '/'); slash > 0 && r.listed(name[:slash]) != nil {
		target, rest = name[:slash], name[slash+1:]
	}
	for part := range strings.SplitSeq(rest, "/") {
		if !entry.IsDir() {
			return "", Entry{}, missing(name)
		}
		parent := r.folder(target)
		var found bool
		if entry, found = parent.find(part); !found {
			if parent.err != nil {
				return "", Entry{}, parent.err
			}
			return "", Entry{}, missing(name)
		}
		target = Join(target, part)
		if entry.IsSymlink() {
			var err error
			if target, entry, err = r.follow(target); err != nil {
				return "", Entry{}, err
			}
		}
	}
	if target != name && r.Ignored(target, entry.IsDir()) {
		return "", Entry{}, &RefusedError{name, "is a symlink to " + target + ", which git ignores"}
	}
	return target, entry, nil
}

func (r *Repo) follow(link string) (string, Entry, error) {
	absolute, err := filepath.EvalSymlinks(r.Abs(link))
	if errors.Is(err, fs.ErrNotExist) {
		return "", Entry{}, &RefusedError{link, DanglingLink}
	} else if err != nil {
		return "", Entry{}, &RefusedError{link, "is a symlink that loops or cannot be followed"}
	}
	target, inside := r.Rel(absolute)
	if !inside {
		return "", Entry{}, &RefusedError{link, "is a symlink that leaves the repository"}
	}
	if InGitFolder(target) {
		return "", Entry{}, &RefusedError{link, "is a symlink into .git"}
	}
	info, err := os.Lstat(absolute)
	if err != nil {
		return "", Entry{}, unreadable(link, err)
	}
	return target, Entry{info.Name(), info.Mode().Type()}, nil
}

// InGitFolder reports whether name is, or lies under, a .git folder.
func InGitFolder(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return strings.EqualFold(part, ".git") })
}

// Lookup returns name's own entry, so a symlink counts even if it leads nowhere.
func (r *Repo) Lookup(name string) (Entry, bool) {
	name = path.Clean(name)
	dir, entry, err := r.resolve(path.Dir(name))
	if err != nil || !entry.IsDir() || name == "." {
		return entry, name == "."
	}
	return r.folder(dir).find(path.Base(name))
}

// Exists reports whether name leads to a file or folder.
func (r *Repo) Exists(name string) bool {
	_, _, err := r.resolve(name)
	return err == nil
}

// IsDir reports whether name leads to a folder.
func (r *Repo) IsDir(name string) bool {
	_, entry, err := r.resolve(name)
	return err == nil && entry.IsDir()
}

// IsFile reports whether name leads to a regular file.
func (r *Repo) IsFile(name string) bool {
	_, entry, err := r.resolve(name)
	return err == nil && entry.Type.IsRegular()
}

// IsExecutable reports whether name leads to a regular file with an execute bit.
func (r *Repo) IsExecutable(name string) bool {
	if !r.IsFile(name) {
		return false
	}
	info, err := os.Stat(r.Abs(name))
	return err == nil && info.Mode()&0o111 != 0
}

// First returns the path of the first of names that is a file in dir.
func (r *Repo) First(dir string, names ...string) (string, bool) {
	for _, name := range names {
		if candidate := path.Join(dir, name); r.IsFile(candidate) {
			return candidate, true
		}
	}
	return "", false
}

// Spelling returns name as it is spelt on disk, where it exists in any letter case or Unicode form.
func (r *Repo) Spelling(name string) (string, bool) {
	actual := "."
	for part := range strings.SplitSeq(path.Clean(name), "/") {
		if _, exact := r.Lookup(Join(actual, part)); !exact {
			dir, entry, err := r.resolve(actual)
			if err != nil || !entry.IsDir() {
				return "", false
			}
			if part = r.folder(dir).spelling(part); part == "" {
				return "", false
			}
		}
		actual = Join(actual, part)
	}
	return actual, true
}

// Upward yields dir and each folder above it, ending with the root.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for current := path.Clean(dir); yield(current) && current != path.Dir(current); {
			current = path.Dir(current)
		}
	}
}

// Outside reports whether a clean path is absolute, or leads above the root.
func Outside(name string) bool { return path.IsAbs(name) || Within("..", name) }

// Within reports whether name is dir or lies under it.
func Within(dir, name string) bool {
	rest, found := strings.CutPrefix(name, dir)
	return dir == "." || found && (rest == "" || rest[0] == '/')
}
