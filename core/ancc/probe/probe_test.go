//go:build unix

package probe

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"skillbench/core/ancc"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

// tally is a tool and a manual that agree.
const tally = `-- tally --
#!/bin/sh
case "$*" in
--help) printf 'Counts.\n\nUsage: tally [command]\n\nCommands:\n  count  Count\n  cache  Cache\n  init  Init\n  doctor  Doctor\n  help  Help\n\nFlags:\n  --format FORMAT  text or json\n' ;;
"count --help") printf 'Counts words.\n\nFlags:\n  -a, --all  All\n' ;;
"cache --help") printf 'Keeps counts.\n\nCommands:\n  clear  Clear\n' ;;
"cache clear --help" | "init --help" | "doctor --help" | "secret --help") echo "About $1 $2" ;;
init) echo x > "$HOME/tally.toml" ;;
"doctor --format json") echo '{"status": "pass", "version": 1, "checks": [{"name": "config", "status": "pass"}]}' ;;
"count --format json") echo '{"words": 12}' ;;
*) echo "error: unknown command" >&2; exit 3 ;;
esac
-- SKILL.md --
# tally
## Commands
### tally count
**Flags:**
- -a, --all: every word
- --format json: print JSON

**JSON output:**
~~~
{"words": 1}
~~~
### tally cache
Only clear.
### tally secret
### tally init
### tally doctor
**JSON output:**
~~~
{"status": "pass | fail", "version": 2, "checks": []}
~~~
**Exit codes:** 0 healthy, 1 not
`

func tallyTool(t *testing.T, replacements ...string) (Tool, *repo.Repo) {
	r := repotest.New(t, strings.NewReplacer(replacements...).Replace(tally))
	return Tool{Path: r.Abs("tally"), Timeout: time.Minute, Starting: func(string) {}}, r
}

// unmet leaves out the first result: a script is never self-contained.
func unmet(report Report) (lines []string) {
	for _, result := range report.Checks[1:] {
		if result.Status != ancc.Pass {
			lines = append(lines, fmt.Sprintf("%s %s %d: %s", result.Status, result.Name, result.Line, result.Message))
		}
	}
	return lines
}

func TestProbeFindsEachDeparture(t *testing.T) {
	const write, healthy = `echo x > "$HOME/tally.toml"`, `"status": "pass", "version": 1`
	for want, edits := range map[string][]string{
		"fail commands-exist 14: tally has no command sort":                                                            {"### tally secret", "### tally sort"},
		"fail commands-exist 14: tally has no command cache fill":                                                      {"### tally secret", "### tally cache fill"},
		"fail flags-exist 5: tally count has no flag --al":                                                             {"--all: every", "--al: every"},
		"warn flags-documented 2: the file leaves out --all":                                                           {"- -a, --all: every word", "- none"},
		"fail commands-documented 2: the file leaves out cache":                                                        {"### tally cache\n", ""},
		"fail commands-documented 2: the file leaves out cache clear":                                                  {"Only clear.", ""},
		"fail init-works 15: tally init exited with 4: no room":                                                        {write, "echo no room >&2; exit 4"},
		"warn init-works 15: tally init wrote no file":                                                                 {write, ":"},
		"fail no-input-needed 1: tally init asked a question":                                                          {write, "printf 'Name? '; read name; " + write},
		`fail doctor-shape 19: the output of tally doctor --format json lacks the documented key "version"`:            {healthy, `"status": "pass"`},
		"fail doctor-shape 19: the output of tally doctor --format json has a string at .version":                      {healthy, `"status": "pass", "version": "1"`},
		`fail doctor-shape 16: the output of tally doctor --format json has a check with no "name"`:                    {`"name": "config", `, ""},
		"fail doctor-shape 16: the output of tally doctor --format json is not JSON":                                   {`echo '{"status"`, `echo 'Checking {"status"`},
		`fail doctor-exit-code 16: tally doctor --format json reports "fail", yet exited with 0`:                       {healthy, `"status": "fail", "version": 1`},
		"fail doctor-exit-code 21: tally doctor --format json exited with 7, which is not documented":                  {`"pass"}]}'`, `"pass"}]}'; exit 7`},
		`fail doctor-deterministic 16: the second run of tally doctor --format json gave other output, near "version"`: {`"version": 1`, `"version": '$$'`},
		`fail try 10: the output of tally count --format json lacks the documented key "words"`:                        {`"words": 12`, `"total": 12`},
		"fail help-works 1: tally --help exited with 3":                                                                {"\n--help)", "\n--usage)"},
	} {
		t.Run(want, func(t *testing.T) {
			tool, r := tallyTool(t, edits...)
			report, err := tool.Probe(t.Context(), r, [][]string{{"count", "--format", "json"}})
			if got := unmet(report); err != nil || len(got) != 1 || !strings.HasPrefix(got[0], want) {
				t.Errorf("got %q, %v", got, err)
			}
		})
	}
}

func TestProbeRunsLittleAndSeesNothingOfOurs(t *testing.T) {
	t.Setenv("TALLY_TOKEN", "secret")
	scratch := t.TempDir()
	tool, r := tallyTool(t, "case \"$*\"", `[ -z "$TALLY_TOKEN" ] && [ ! -e SKILL.md ] && [ "$HOME" != '`+os.Getenv("HOME")+"' ] || exit 9\ncase \"$*\"")
	t.Setenv("TMPDIR", scratch)
	var shown []string
	tool.Starting = func(line string) { shown = append(shown, line) }
	report, err := tool.Probe(t.Context(), r, nil)
	if err != nil || unmet(report) != nil || !slices.Equal(shown, report.Ran) {
		t.Fatalf("got %q, %v, and showed %q", unmet(report), err, shown)
	}
	acts := slices.DeleteFunc(shown, func(line string) bool { return strings.HasSuffix(line, " --help") })
	if !slices.Equal(acts, []string{"tally init", "tally doctor --format json", "tally doctor --format json"}) {
		t.Errorf("ran %q", acts)
	}
	if first := report.Checks[0]; first.Status != ancc.Fail || first.Message != "tally needs the interpreter /bin/sh" {
		t.Errorf("got %+v", first)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("left %v behind", left)
	}
}

func TestInitStartsInAnEmptyFolder(t *testing.T) {
	tool, r := tallyTool(t, `"init --help" | `, "", `init) echo x > "$HOME/tally.toml"`, `init*) mkdir once && echo x > once/tally.toml`)
	if report, err := tool.Probe(t.Context(), r, nil); err != nil || unmet(report) != nil {
		t.Errorf("got %q, %v", unmet(report), err)
	}
}

func TestAToolThatNeverEndsIsStopped(t *testing.T) {
	tool, r := tallyTool(t, "case \"$*\"", "exec tail -f /dev/null\ncase \"$*\"")
	tool.Timeout = 50 * time.Millisecond
	report, err := tool.Probe(t.Context(), r, nil)
	if got := unmet(report); err != nil || len(report.Ran) != 1 || !slices.Contains(got, "fail no-input-needed 1: tally --help did not end within 50ms") {
		t.Errorf("got %q, %v", got, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	tool.Timeout, tool.Starting = time.Minute, func(string) { cancel() }
	if _, err := tool.Probe(ctx, r, nil); err == nil {
		t.Error("an interrupted probe gave a verdict")
	}
}

func TestADraftAgreesWithItsTool(t *testing.T) {
	tool, r := tallyTool(t, "Counts words.", "## Counts <!-- words", "All", `\033]0;x\007All`)
	help, err := tool.Describe(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	draft := ancc.Draft{Name: "tally", Help: help}.Text()
	repotest.Write(t, r, "SKILL.md", draft)
	report, err := tool.Probe(t.Context(), r.Fresh(), nil)
	if err != nil || unmet(report) != nil || ancc.Validate(r.Fresh()).Summary.Fail > 0 || strings.Contains(draft, "\x1b") || !strings.Contains(draft, "### tally cache clear\n") {
		t.Errorf("got %q, %v from\n%s", unmet(report), err, draft)
	}
}

func TestArguments(t *testing.T) {
	if got, err := Arguments(`count "a b" '*.md' --format=json`); err != nil || !slices.Equal(got, []string{"count", "a b", "*.md", "--format=json"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, line := range []string{"count | jq", "count > out", "count; rm x", "count $HOME", "count $(id)", "count 'a"} {
		if got, err := Arguments(line); err == nil {
			t.Errorf("%q gave %q", line, got)
		}
	}
}
