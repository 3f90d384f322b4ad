package ancc

import (
	"cmp"
	"errors"
	"fmt"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// Result is the verdict on one check, with the line that decided it.
type Result struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Message string `json:"message"`
	text.Place
	Help string `json:"help,omitempty"`
	// Echo is set where another result gives the cause.
	Echo bool `json:"-"`
}

// Summary counts the results.
type Summary struct {
	Total int `json:"total"`
	Pass  int `json:"pass"`
	Fail  int `json:"fail"`
	Warn  int `json:"warn"`
}

// Report is the verdict on a tool, in the shape that the convention's own validator prints.
type Report struct {
	Path     string   `json:"path"`
	Status   Status   `json:"status"`
	Checks   []Result `json:"checks"`
	Summary  Summary  `json:"summary"`
	BadgeURL string   `json:"badge_url,omitempty"`
}

// ErrNoManual is a repository with no file in either place.
var ErrNoManual = errors.New("there is no SKILL.md or docs/SKILL.md")

// Load reads the repository's manual. The error is ErrNoManual or a *repo.RefusedError.
func Load(r *repo.Repo, programs ...string) (*Manual, error) {
	name, found := Find(r)
	if !found {
		return nil, ErrNoManual
	}
	doc, err := markdown.Read(r, name)
	if err != nil {
		return nil, err
	}
	return Parse(doc, programs...), nil
}

// Validate applies every check. Without a readable manual, each check of its content is unmet.
func Validate(r *repo.Repo) Report {
	manual, err := Load(r)
	name, _ := Find(r)
	top := text.Place{File: cmp.Or(name, RootFile), Line: 1}
	var results []Result
	for i, check := range Checks() {
		var outcome Outcome
		if err == nil || check.standalone {
			outcome = check.Run(Subject{r, manual})
		} else {
			// The first check is that the file exists, so it alone gives the cause.
			outcome = unmet(Problem{Message: err.Error(), Help: loadHelp(r, err), Echo: i > 0})
		}
		results = append(results, check.result(outcome, top))
	}
	return NewReport(r, results)
}

func loadHelp(r *repo.Repo, err error) string {
	if !errors.Is(err, ErrNoManual) {
		return ""
	}
	for _, name := range []string{RootFile, DocsFile} {
		if actual, found := r.Spelling(name); found {
			return "rename " + actual + " to " + name
		}
	}
	return "skillbench ancc init writes one"
}

func (c Check) result(outcome Outcome, top text.Place) Result {
	if len(outcome.Problems) == 0 {
		return Result{Name: c.Name, Status: Pass, Message: c.Wants, Place: cmp.Or(outcome.Evidence, top)}
	}
	first := outcome.Problems[0]
	result := Result{c.Name, c.Unmet, first.Message, cmp.Or(first.Place, top), first.Help, first.Echo}
	if more := len(outcome.Problems) - 1; more > 0 {
		result.Message += fmt.Sprintf(" (and %d more)", more)
		result.Echo = false
	}
	return result
}

// NewReport sums up results.
func NewReport(r *repo.Repo, results []Result) Report {
	counts := map[Status]int{}
	for _, result := range results {
		counts[result.Status]++
	}
	report := Report{Path: r.Root(), Status: Pass, Checks: results, Summary: Summary{len(results), counts[Pass], counts[Fail], counts[Warn]}}
	if counts[Fail] > 0 {
		report.Status = Fail
	} else if counts[Warn] > 0 {
		report.Status = Partial
	}
	return report
}

// Badge returns the address of an image that shows the report's status.
func (r Report) Badge() string {
	colours := map[Status]string{Pass: "brightgreen", Partial: "yellow", Fail: "red"}
	return "https://img.shields.io/badge/ANCC-" + string(r.Status) + "-" + colours[r.Status]
}
