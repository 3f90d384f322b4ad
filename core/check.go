package core

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/lint"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// Target is a repository to check, and the parts of it that were named.
type Target struct {
	// Name is the root as the user would type it.
	Name  string
	Repo  *repo.Repo
	Paths []string
}

// Targets groups the paths from a command line by repository. With none, it is the repository around dir.
// The error is a *repo.NotFoundError for a path that does not exist.
func Targets(dir string, paths []string) ([]Target, error) {
	home, within, err := repo.Find(dir)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return []Target{{Name: ".", Repo: home}}, nil
	}
	var targets []Target
	for _, given := range paths {
		r, name, err := locateTarget(home, home.Abs(within), given)
		if err != nil {
			return nil, err
		}
		index := slices.IndexFunc(targets, func(t Target) bool { return t.Repo.Root() == r.Root() })
		if index < 0 {
			label, err := filepath.Rel(home.Abs(within), r.Root())
			if err != nil || filepath.IsAbs(given) {
				label = r.Root()
			}
			index, targets = len(targets), append(targets, Target{Name: filepath.ToSlash(label), Repo: r})
		}
		targets[index].Paths = append(targets[index].Paths, name)
	}
	return targets, nil
}

// locateTarget returns the repository that a path belongs to, and its name there.
func locateTarget(home *repo.Repo, dir, given string) (*repo.Repo, string, error) {
	absolute := given
	if !filepath.IsAbs(given) {
		absolute = filepath.Join(dir, given)
	}
	if _, err := os.Lstat(absolute); err != nil {
		return nil, "", &repo.NotFoundError{Path: given, Kind: "file or folder"}
	}
	folder, base := absolute, ""
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		folder, base = filepath.Split(absolute)
	}
	r, within, err := repo.Find(folder)
	if err != nil {
		return nil, "", err
	}
	absolute = filepath.Join(r.Abs(within), base)
	if !r.InGit() {
		if r, err = rootWithoutGit(home, r); err != nil {
			return nil, "", err
		}
	}
	name, _ := r.Rel(absolute)
	return r, name, nil
}

// rootWithoutGit chooses the root for a folder that no .git lies above.
func rootWithoutGit(home, folder *repo.Repo) (*repo.Repo, error) {
	isProject := func(r *repo.Repo) bool {
		return slices.ContainsFunc([]string{config.File, contract.FileName, "CLAUDE.md", ".agents", ".claude"}, r.Exists)
	}
	if _, inside := home.Rel(folder.Root()); inside && (isProject(home) || !isProject(folder)) {
		return home, nil
	}
	// A skill's name is checked against its folder's, so that folder cannot be the root.
	if folder.Exists(inventory.SkillFile) && !isProject(folder) {
		return repo.Open(filepath.Dir(folder.Root()))
	}
	return folder, nil
}

// KnownAt returns options.Known and the findings at a git revision, under today's configuration.
func KnownAt(ctx context.Context, s *snapshot.Snapshot, revision string, options lint.Options) (lint.Known, error) {
	folder, err := os.MkdirTemp("", "skillbench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	past, err := s.Repo.Export(ctx, revision, folder, config.File)
	if err != nil {
		return nil, err
	}
	known := lint.Known{}
	maps.Copy(known, options.Known)
	options.Known = nil
	result, err := lint.Run(ctx, snapshot.New(past, "."), options)
	for finding := range lint.Each(result.Findings) {
		known[finding.Fingerprint] = true
	}
	return known, err
}
