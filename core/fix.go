package core

import (
	"context"
	"errors"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/lint"
	"skillbench/core/snapshot"
)

// PlanFix plans one fix. Only a lint.Words fix uses words, and a lint.Bind fix is planned as a binding instead.
func PlanFix(s *snapshot.Snapshot, fix lint.Fix, words string) (edit.Plan, error) {
	if fix.Kind == lint.Words {
		if words = strings.TrimSpace(words); words == "" {
			return edit.Plan{}, errors.New("nothing was typed")
		}
		source, err := s.Repo.Read(fix.Patch.Path)
		if err != nil {
			return edit.Plan{}, err
		}
		if edit.DigestOf(source) != fix.Patch.Base {
			return edit.Plan{}, &edit.ConflictError{Path: fix.Patch.Path}
		}
		fix.Patch.Edits = fix.Compose(source, words)
	}
	return edit.Build(s.Repo, fix.Title, fix.Patch)
}

// PlanSafeFixes plans the safe fix of each finding that has one. Of fixes that overlap, the first is made.
func PlanSafeFixes(s *snapshot.Snapshot, findings []lint.Finding) (edit.Plan, error) {
	var patches []edit.Patch
	for finding := range lint.Each(findings) {
		if fix, ok := finding.SafeFix(); ok {
			patches = append(patches, fix.Patch)
		}
	}
	return edit.Build(s.Repo, "apply the safe fixes", patches...)
}

// PlanIgnore plans the comment that silences a finding, with the user's reason.
func PlanIgnore(s *snapshot.Snapshot, finding lint.Finding, reason string) (edit.Plan, error) {
	patch, err := lint.IgnorePatch(s.Repo, finding, reason)
	if err != nil {
		return edit.Plan{}, err
	}
	return edit.Build(s.Repo, "ignore "+finding.Rule, patch)
}

// fixRounds bounds how often one fix can uncover another, as quoting a value uncovers the fields beside it.
const fixRounds = 8

// PlanAllFixes checks, and plans every safe fix and those that they uncover, so that a second run changes nothing.
func PlanAllFixes(ctx context.Context, s *snapshot.Snapshot, options lint.Options) (edit.Plan, error) {
	result, err := lint.Run(ctx, s, options)
	if err != nil {
		return edit.Plan{}, err
	}
	plan, err := PlanSafeFixes(s, result.Findings)
	for round, changed := 1, !plan.Empty(); err == nil && changed && round < fixRounds; round++ {
		changed, err = continueFixes(ctx, s, options, plan.Changes)
	}
	return plan, err
}

// continueFixes checks files as the changes leave them, and adds the safe edits that are then found.
func continueFixes(ctx context.Context, s *snapshot.Snapshot, options lint.Options, changes []edit.Change) (changed bool, err error) {
	options.Progress, options.Drafts = nil, map[string][]byte{}
	for _, change := range changes {
		options.Drafts[change.Path] = change.After
	}
	result, err := lint.Run(ctx, s, options)
	patches := map[string][]edit.Patch{}
	for finding := range lint.Each(result.Findings) {
		if fix, ok := finding.SafeFix(); ok {
			target, _ := s.Repo.Resolve(fix.Patch.Path)
			patches[target] = append(patches[target], fix.Patch)
		}
	}
	for i := range changes {
		change, digest := &changes[i], edit.DigestOf(changes[i].After)
		current := slices.DeleteFunc(patches[change.Path], func(patch edit.Patch) bool { return patch.Base != digest })
		for _, patch := range edit.Merge(s.Repo, current) {
			change.After, changed = edit.Splice(change.After, patch.Edits...), changed || len(patch.Edits) > 0
		}
	}
	return changed, err
}
