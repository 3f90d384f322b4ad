package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/lint"
	"skillbench/core/text"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	sourceRoot  = "%SRCROOT%"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	Bases      map[string]sarifArtifact `json:"originalUriBaseIds,omitempty"`
	ColumnKind string                   `json:"columnKind"`
	Results    []sarifResult            `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID      string    `json:"id"`
	Short   sarifText `json:"shortDescription"`
	Full    sarifText `json:"fullDescription"`
	Help    sarifText `json:"help"`
	Default struct {
		Level lint.Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        lint.Severity     `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region"`
	} `json:"physicalLocation"`
}

type sarifArtifact struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type sarifRegion struct {
	Line      int `json:"startLine"`
	Column    int `json:"startColumn"`
	EndColumn int `json:"endColumn"`
}

// SARIF writes a SARIF 2.1.0 log with one run for each repository.
func SARIF(w io.Writer, repositories []Repository, version string) error {
	log := sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{}}
	for _, r := range repositories {
		// A run with no results would say that the repository is clean.
		if r.Failure != "" {
			continue
		}
		run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
		run.Tool.Driver = sarifDriver{"skillbench", version, []sarifRule{}}
		if len(repositories) > 1 {
			root := url.URL{Scheme: "file", Path: "/" + strings.Trim(filepath.ToSlash(r.Root), "/") + "/"}
			run.Bases = map[string]sarifArtifact{sourceRoot: {URI: root.String()}}
		}
		for i := range r.Findings {
			run.add(&r.Findings[i])
		}
		log.Runs = append(log.Runs, run)
	}
	return text.WriteJSON(w, log)
}

func (run *sarifRun) add(f *lint.Finding) {
	rules := &run.Tool.Driver.Rules
	index := slices.IndexFunc(*rules, func(rule sarifRule) bool { return rule.ID == f.Rule })
	if index < 0 {
		rule := lint.Lookup(f.Rule)
		described := sarifRule{ID: rule.ID, Short: sarifText{rule.Summary}, Full: sarifText{rule.Why}, Help: sarifText{rule.Why}}
		described.Default.Level = rule.Severity
		index, *rules = len(*rules), append(*rules, described)
	}
	result := sarifResult{RuleID: f.Rule, RuleIndex: index, Level: f.Severity, Message: sarifText{sentence(f)}}
	result.Fingerprints = map[string]string{"skillbench/v1": f.Fingerprint}
	result.Locations[0].Physical.Artifact = sarifArtifact{(&url.URL{Path: f.File}).String(), sourceRoot}
	result.Locations[0].Physical.Region = sarifRegion{f.Line, f.Column, f.EndColumn}
	run.Results = append(run.Results, result)
}
