package template

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

func fill(t *testing.T, source string, args map[string]string) (Filled, error) {
	t.Helper()
	t.Setenv("SOURCE_DATE_EPOCH", "86400")
	r := repotest.New(t, `
-- .git/HEAD --
ref: refs/heads/topic/cart
-- AGENTS.md --
## Commands
- Test: `+"`make test`"+`
- Benchmark: n/a: there are none
`)
	return Fill(t.Context(), snapshot.New(r, "."), "task.md", []byte(source), args)
}

func TestFill(t *testing.T) {
	for name, c := range map[string]struct {
		source, want string
		args         map[string]string
		unfilled     []string
	}{
		"slots":                       {source: "{{cmdTest}}; {{ cmdBenchmark }}", want: "make test; n/a: there are none"},
		"git and the clock":           {source: "{{branch}} {{createdAt}}", want: "topic/cart 1970-01-02T00:00:00Z"},
		"an argument wins over git":   {source: "{{branch}}", args: map[string]string{"branch": "other"}, want: "other"},
		"no argument fills a slot":    {source: "{{cmdTest}}", args: map[string]string{"cmdTest": "other"}, want: "make test"},
		"a value is not filled again": {source: "{{a}}", args: map[string]string{"a": "{{cmdTest}}"}, want: "{{cmdTest}}"},
		"a name with no value stays":  {source: "{{slug}} {{slug}}", want: "{{slug}} {{slug}}", unfilled: []string{"slug"}},
		"other forms stay":            {source: "{{vendor:x}} ${{ github.ref }}", want: "{{vendor:x}} ${{ github.ref }}"},
		"saved on Windows":            {source: text.BOM + "{{a}}\r\n", args: map[string]string{"a": "1\n2"}, want: "1\r\n2\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := fill(t, c.source, c.args)
			if err != nil || got.Text != c.want || !slices.Equal(got.Unfilled, c.unfilled) {
				t.Errorf("got %q with %q unfilled, %v", got.Text, got.Unfilled, err)
			}
		})
	}
}

func TestEveryUnboundSlotIsNamed(t *testing.T) {
	_, err := fill(t, "{{cmdTest}}\n{{cmdLint}}\n{{cmdBuild}} {{cmdLint}}", nil)
	unbound, ok := errors.AsType[*UnboundError](err)
	if !ok || unbound.Place.Line != 2 || !slices.Equal(unbound.Slots, []contract.Slot{contract.Lint, contract.Build}) {
		t.Errorf("got %v", err)
	}
}

func TestOutputIsBounded(t *testing.T) {
	_, err := fill(t, "{{a}}{{a}}.", map[string]string{"a": strings.Repeat("x", MaxOutput/2)})
	if err == nil || !strings.Contains(err.Error(), "over 8 MiB") {
		t.Errorf("got %v", err)
	}
}
