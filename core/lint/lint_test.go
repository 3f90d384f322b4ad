package lint

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"skillbench/core/edit"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// findingsIn returns the findings, notes included, whose rule id starts with prefix.
func findingsIn(t *testing.T, r *repo.Repo, prefix string) []Finding {
	t.Helper()
	result, err := Run(t.Context(), snapshot.New(r.Fresh(), "."), Options{Advice: true})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(result.Findings, func(f Finding) bool { return !strings.HasPrefix(f.Rule, prefix) })
}

// wantFindings compares findings with "file:line rule" lines.
func wantFindings(t *testing.T, findings []Finding, want ...string) {
	t.Helper()
	var got, detail []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s %s", f.Place(), f.Rule))
		detail = append(detail, fmt.Sprintf("%s %s: %s", f.Place(), f.Rule, f.Message))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(detail, "\n"), strings.Join(want, "\n"))
	}
}

// applySafeFixes writes the safe fix of each finding that has one.
func applySafeFixes(t *testing.T, r *repo.Repo, findings []Finding) {
	t.Helper()
	var patches []edit.Patch
	for _, f := range findings {
		if fix, ok := f.SafeFix(); ok {
			patches = append(patches, fix.Patch)
		}
	}
	plan, err := edit.Build(r.Fresh(), "fix", patches...)
	if err == nil {
		err = edit.Apply(r.Fresh(), plan)
	}
	if err != nil {
		t.Fatal(err)
	}
}
