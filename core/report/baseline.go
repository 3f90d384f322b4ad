package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"skillbench/core/lint"
	"skillbench/core/text"
)

// baselineVersion changes when the fingerprints do.
const baselineVersion = 1

type baseline struct {
	Version  int             `json:"skillbench_baseline"`
	Findings []baselineEntry `json:"findings"`
}

// baselineEntry has no line, so that the file changes only when the findings do. All but the fingerprint is for people.
type baselineEntry struct {
	File        string `json:"file"`
	Rule        string `json:"rule"`
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
}

// Baseline returns the content of a baseline file that holds the findings.
func Baseline(findings []lint.Finding) ([]byte, error) {
	out := baseline{baselineVersion, []baselineEntry{}}
	for f := range lint.Each(findings) {
		out.Findings = append(out.Findings, baselineEntry{f.File, f.Rule, f.Message, f.Fingerprint})
	}
	slices.SortFunc(out.Findings, func(a, b baselineEntry) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Fingerprint, b.Fingerprint))
	})
	var content bytes.Buffer
	err := text.WriteJSON(&content, out)
	return content.Bytes(), err
}

// ParseBaseline reads a baseline file's content. The error follows the file's name.
func ParseBaseline(content []byte) (lint.Known, error) {
	var in baseline
	if err := json.Unmarshal(text.TrimBOM(content), &in); err != nil {
		return nil, fmt.Errorf("is not a baseline: %w", err)
	}
	if in.Version != baselineVersion {
		return nil, fmt.Errorf("is not a baseline of version %d; make one with --write-baseline", baselineVersion)
	}
	known := lint.Known{}
	for _, entry := range in.Findings {
		known[entry.Fingerprint] = true
	}
	return known, nil
}

// IsBaseline reports whether content is a baseline of any version, even one with merge conflicts.
func IsBaseline(content []byte) bool {
	const opening = 100
	return bytes.Contains(content[:min(len(content), opening)], []byte(`"skillbench_baseline"`))
}
