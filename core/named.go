package core

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// ReadNamed reads a Markdown file that the user named. One in the repository is under its rules, and has its path.
func ReadNamed(s *snapshot.Snapshot, file string) (doc *markdown.Doc, err error) {
	name, inside := locate(s.Repo, file)
	var source []byte
	if inside {
		source, err = s.Repo.Read(name)
	} else {
		name = filepath.ToSlash(file)
		source, err = repo.ReadFile(name, file)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &repo.NotFoundError{Path: file, Kind: "file"}
	} else if err != nil {
		return nil, err
	}
	return markdown.Open(name, source)
}

// locate finds a path's place in the repository. Links above the root are followed, and those below it are left to the repository.
func locate(r *repo.Repo, file string) (name string, inside bool) {
	absolute, _ := filepath.Abs(file)
	if name, inside = r.Rel(absolute); inside {
		return name, true
	}
	for dir := filepath.Dir(absolute); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if target, err := filepath.EvalSymlinks(dir); err == nil && target == r.Root() {
			return r.Rel(filepath.Join(target, strings.TrimPrefix(absolute, dir)))
		}
	}
	return "", false
}
