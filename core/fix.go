package core

import (
	"errors"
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
	for i := range findings {
		if fix, ok := findings[i].SafeFix(); ok {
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
