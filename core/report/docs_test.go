package report

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"skillbench/core/lint"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

const rulesIntro = `# Rules

<!-- Generated from the rule values: go test ./core/report -update -->

An **error** will not load or run. A **warning** is well formed, but a host misreads or skips it, or the contract has a gap.
A **note** is advice, shown only with ` + "`--advice`. `skillbench list rules ID`" + ` prints the same text, and
[Checking](check.md) says how to change a severity or silence a finding.
`

func rulesPage() string {
	var families []string
	sections := map[string]string{}
	for _, rule := range lint.Rules() {
		if sections[rule.Family()] == "" {
			families = append(families, rule.Family())
		}
		sections[rule.Family()] += fmt.Sprintf("\n### `%s`\n\n**%s**: %s.\n%s\n", rule.ID, rule.Severity, rule.Summary, rule.Why)
	}
	var page strings.Builder
	page.WriteString(rulesIntro)
	for _, family := range families {
		page.WriteString("\n## " + family + "\n" + sections[family])
	}
	return page.String()
}

func TestRulesPageIsCurrent(t *testing.T) {
	const page = "../../docs/rules.md"
	if *update {
		if err := os.WriteFile(page, []byte(rulesPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(page); err != nil || string(saved) != rulesPage() {
		t.Errorf("docs/rules.md is out of date (%v): run go test ./core/report -update", err)
	}
}

func TestEveryRuleIsDescribedOnce(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range lint.Rules() {
		if seen[rule.ID] || !strings.Contains(rule.ID, "/") || rule.Summary == "" || strings.HasSuffix(rule.Summary, ".") || rule.Why == "" {
			t.Errorf("%+v", rule)
		}
		seen[rule.ID] = true
	}
}
