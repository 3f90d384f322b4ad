// Package report writes findings for programs: JSON, SARIF, GitHub annotations and baselines.
package report

import (
	"io"

	"skillbench/core/lint"
	"skillbench/core/text"
)

// Repository is one repository's result.
type Repository struct {
	// Name is its root as the user would type it, and Root its absolute path.
	Name, Root string
	lint.Result
	// Failure says why it could not be checked, which counts as an error.
	Failure string
}

// Summary counts files and findings.
type Summary struct {
	Files    int `json:"files"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Notes    int `json:"notes"`
	// Hidden counts the findings that a baseline or an earlier revision has too.
	Hidden int `json:"hidden,omitempty"`
}

// Summarize adds up the repositories.
func Summarize(repositories ...Repository) (sum Summary) {
	for _, r := range repositories {
		sum.Files, sum.Hidden = sum.Files+r.Files, sum.Hidden+r.Hidden
		if sum.Errors += r.Count(lint.Error); r.Failure != "" {
			sum.Errors++
		}
		sum.Warnings += r.Count(lint.Warning)
		sum.Notes += r.Count(lint.Note)
	}
	return sum
}

// Fails reports whether there is an error, or when strict a warning.
func (s Summary) Fails(strict bool) bool { return s.Errors > 0 || strict && s.Warnings > 0 }

func (s Summary) status(strict bool) string {
	if s.Fails(strict) {
		return "fail"
	}
	return "pass"
}

// Fixed is what --fix changed in one repository, or would change.
type Fixed struct {
	Repository string   `json:"repository"`
	DryRun     bool     `json:"dry_run"`
	Files      []string `json:"files"`
	Diff       string   `json:"diff"`
}

type jsonReport struct {
	Status       string           `json:"status"`
	Findings     []jsonFinding    `json:"findings"`
	Summary      Summary          `json:"summary"`
	Repositories []jsonRepository `json:"repositories,omitempty"`
	Fixed        []Fixed          `json:"fixed,omitempty"`
}

type jsonFinding struct {
	Repository string `json:"repository,omitempty"`
	*lint.Finding
}

type jsonRepository struct {
	Path    string  `json:"path"`
	Status  string  `json:"status"`
	Summary Summary `json:"summary"`
	Failure string  `json:"failure,omitempty"`
}

// JSON writes one report. With several repositories, each finding names its own.
func JSON(w io.Writer, repositories []Repository, fixed []Fixed, strict bool) error {
	sum := Summarize(repositories...)
	out := jsonReport{Status: sum.status(strict), Findings: []jsonFinding{}, Summary: sum, Fixed: fixed}
	for _, r := range repositories {
		name := nameAmong(r, repositories)
		if name != "" {
			out.Repositories = append(out.Repositories, jsonRepository{name, Summarize(r).status(strict), Summarize(r), r.Failure})
		}
		for i := range r.Findings {
			out.Findings = append(out.Findings, jsonFinding{name, &r.Findings[i]})
		}
	}
	return text.WriteJSON(w, out)
}

// nameAmong returns a repository's name, or "" where it is the only one.
func nameAmong(r Repository, all []Repository) string {
	if len(all) == 1 {
		return ""
	}
	return r.Name
}

// sentence joins a finding's message and help, safe for a log.
func sentence(f *lint.Finding) string {
	if f.Help == "" {
		return text.OneLine(f.Message)
	}
	return text.OneLine(f.Message + "; " + f.Help)
}
