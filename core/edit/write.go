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

// stagingName is fixed, since the lock allows one writer: the next write reuses what a killed one left.
const stagingName = ".skillbench-staged"

type writer struct {
	repo *repo.Repo
	root *os.Root
}

func (w writer) make(change Change) error {
	err := w.change(change)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", change.Path, pathErr.Err)
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", change.Path, linkErr.Err)
	}
	return err
}

func (w writer) change(change Change) error {
	if change.Removes {
		if err := w.root.Remove(change.Path); err != nil {
			return err
		}
		w.removeEmptyFolders(path.Dir(change.Path))
		return nil
	}
	if change.Creates || !bytes.Equal(change.Before, change.After) {
		if err := w.replace(change); err != nil {
			return err
		}
	}
	if change.MoveTo == "" {
		return nil
	}
	if err := w.root.MkdirAll(path.Dir(change.MoveTo), 0o777); err != nil {
		return err
	}
	return w.root.Rename(change.Path, change.MoveTo)
}

// replace stages the new content in .git, where a kill leaves nothing in the work tree.
// Where .git is absent, read-only or on another device, it stages beside the file.
func (w writer) replace(change Change) error {
	dir := path.Dir(change.Path)
	if err := w.root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if entry, _ := w.repo.Lookup(".git"); entry.IsDir() && w.stageAndRename(".git/"+stagingName, change) == nil {
		return nil
	}
	err := w.stageAndRename(repo.Join(dir, stagingName), change)
	if err != nil && change.Creates {
		w.removeEmptyFolders(dir)
	}
	return err
}

func (w writer) stageAndRename(staged string, change Change) error {
	_ = w.root.Remove(staged)
	err := w.stage(staged, change)
	if err == nil {
		// Syncing takes long enough for an editor to save, so look once more.
		err = unchanged(w.repo, change)
	}
	if err == nil {
		err = w.root.Rename(staged, change.Path)
	}
	if err != nil {
		_ = w.root.Remove(staged)
	}
	return err
}

func (w writer) stage(staged string, change Change) (err error) {
	file, err := w.root.OpenFile(staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if original, err := w.root.Stat(change.Path); err == nil {
		keepOwner(file, original)
		if err := file.Chmod(original.Mode()); err != nil {
			return err
		}
	}
	if _, err := file.Write(change.After); err != nil {
		return err
	}
	return file.Sync()
}

// removeEmptyFolders takes away the folders that were made for a file that is gone again.
func (w writer) removeEmptyFolders(dir string) {
	for current := range repo.Upward(dir) {
		if current == "." || isWorkingFolder(w.repo.Abs(current)) || w.root.Remove(current) != nil {
			return
		}
	}
}

func isWorkingFolder(absolute string) bool {
	working, _ := os.Stat(".")
	info, _ := os.Stat(absolute)
	return os.SameFile(working, info)
}
