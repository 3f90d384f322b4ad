package report

import (
	"encoding/json"
	"strings"
	"testing"

	"skillbench/core/lint"
)

func awkward() []Repository {
	finding := lint.Finding{
		Rule: "link/broken", Severity: lint.Note, File: "a:b, é/SKILL.md", Line: 3, Column: 2, EndColumn: 5,
		Message: "100%\n::error::\x1b[2J", Help: "mend it", Fingerprint: "f-1",
	}
	return []Repository{{Name: ".", Result: lint.Result{Findings: []lint.Finding{finding}}}}
}

func TestAnnotationsStayOneCommand(t *testing.T) {
	var out strings.Builder
	if err := GitHub(&out, awkward()); err != nil {
		t.Fatal(err)
	}
	const want = `::notice file=a%3Ab%2C é/SKILL.md,line=3,col=2,endColumn=5,title=link/broken::100%25\x0a::error::\x1b[2J; mend it` + "\n"
	if out.String() != want {
		t.Errorf("got %s", out.String())
	}
}

func TestSARIFLocatesAndDescribes(t *testing.T) {
	var out strings.Builder
	var log sarifLog
	if err := SARIF(&out, awkward(), "1.0"); err != nil || json.Unmarshal([]byte(out.String()), &log) != nil {
		t.Fatal(err, out.String())
	}
	result := log.Runs[0].Results[0]
	if at := result.Locations[0].Physical; at.Artifact.URI != "./a:b,%20%C3%A9/SKILL.md" || at.Region != (sarifRegion{3, 2, 5}) {
		t.Errorf("%+v", at)
	}
	if rule := log.Runs[0].Tool.Driver.Rules[result.RuleIndex]; rule.ID != "link/broken" || rule.Default.Level != lint.Warning || result.Level != lint.Note {
		t.Errorf("%+v", rule)
	}
}

func TestBaselineRoundTrip(t *testing.T) {
	content, err := Baseline(awkward()[0].Findings)
	if known, parseErr := ParseBaseline(content); err != nil || parseErr != nil || !known["f-1"] || !IsBaseline(content) {
		t.Errorf("%s: %v %v", content, err, parseErr)
	}
	for _, other := range []string{"", "{}", `{"skillbench_baseline": 2}`} {
		if _, err := ParseBaseline([]byte(other)); err == nil {
			t.Errorf("%q was taken for a baseline", other)
		}
	}
}
