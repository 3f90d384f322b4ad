package core

import (
	"fmt"
	"os"
	"path/filepath"

	"skillbench/core/edit"
	"skillbench/core/lint"
	"skillbench/core/repo"
	"skillbench/core/report"
)

// ReadBaseline returns the findings that a baseline file accepts. The file may lie anywhere.
func ReadBaseline(file string) (lint.Known, error) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return nil, &repo.NotFoundError{Path: file, Kind: "file"}
	}
	// A baseline grows with the repository, so it has no limit of size.
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	known, err := report.ParseBaseline(content)
	if err != nil {
		return nil, fmt.Errorf("%s %w", file, err)
	}
	return known, nil
}

// WriteBaseline saves findings as a baseline, or under dryRun only plans to. It replaces no file but an older baseline.
func WriteBaseline(file string, findings []lint.Finding, dryRun bool) (edit.Plan, error) {
	folder, err := repo.Open(filepath.Dir(file))
	if err != nil {
		return edit.Plan{}, err
	}
	content, err := report.Baseline(findings)
	if err != nil {
		return edit.Plan{}, err
	}
	planner := func(r *repo.Repo) (plan edit.Plan, err error) {
		err = plan.Put(r, filepath.Base(file), content, func(before []byte) error {
			if len(before) > 0 && !report.IsBaseline(before) {
				return fmt.Errorf("%s is not a baseline, so it was not replaced", file)
			}
			return nil
		})
		return plan, err
	}
	if dryRun {
		return planner(folder)
	}
	return edit.Commit(folder, planner)
}
