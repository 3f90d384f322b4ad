package liquid

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

type table struct {
	Values map[string]any
	Cases  []struct{ Template, Want string }
}

func readTable(t testing.TB) (table, []byte) {
	t.Helper()
	source, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases table
	if err := json.Unmarshal(source, &cases); err != nil {
		t.Fatal(err)
	}
	return cases, source
}

var testTags = []Tag{{Name: "cwd"}, {Name: "date", Option: "format", Choices: []string{"iso"}}}

// fill renders as liquidjs does by default, where a missing variable is empty.
func fill(source string, values map[string]any, limit time.Duration) (string, error) {
	template, err := Parse(source, 1, testTags)
	if err != nil {
		return "", err
	}
	return template.renderWithin(limit, Context{
		Values: values, Now: time.Unix(86400, 0),
		Absent: func(string, int) (string, error) { return "", nil },
		Tag:    func(name string, _ *string) (string, error) { return name, nil },
	})
}

func TestRendersAsLiquidJS(t *testing.T) {
	local := time.Local
	t.Cleanup(func() { time.Local = local })
	time.Local = time.FixedZone("far", 11*60*60)

	cases, _ := readTable(t)
	for _, c := range cases.Cases {
		if got, err := fill(c.Template, cases.Values, time.Hour); got != c.Want || err != nil {
			t.Errorf("%s\n got %q, %v\nwant %q", c.Template, got, err, c.Want)
		}
	}
}

// TestTableIsLiquidJSOutput needs node, and SKILLBENCH_LIQUIDJS set to a node_modules folder that holds liquidjs.
func TestTableIsLiquidJSOutput(t *testing.T) {
	modules := os.Getenv("SKILLBENCH_LIQUIDJS")
	if modules == "" {
		t.Skip("SKILLBENCH_LIQUIDJS is not set")
	}
	_, source := readTable(t)
	node := exec.Command("node", "testdata/liquidjs.js")
	node.Env, node.Stdin = append(os.Environ(), "TZ=UTC", "NODE_PATH="+modules), bytes.NewReader(source)
	if output, err := node.CombinedOutput(); err != nil || !bytes.Equal(output, source) {
		t.Errorf("liquidjs disagrees with cases.json (%v):\n%s", err, output)
	}
}

func TestFaults(t *testing.T) {
	for source, want := range map[string]string{
		"a\n{% if x %}\nb":                               "2: {% if %} is never closed by {% endif %}",
		"{% if x %}\n{% for i in x %}\n{% endif %}":      "3: {% endif %} does not belong to the {% for %} of line 2",
		"\n{% else %}":                                   "2: {% else %} belongs to no open block",
		"{% if x %}{% else %}\n{% elsif y %}{% endif %}": "2: {% elsif %} comes after {% else %}",
		"{% raw %}\n\n":                                  "1: {% raw %} is never closed",
		"{% liquid\n comment\n%}":                        "2: {% comment %} is never closed",
		"a -\n\n{{- x":                                   "3: {{ is never closed",
		"{% if":                                          "1: {% is never closed",
		"{%%}":                                           "1: this tag has no name",
		"{{ }}":                                          "1: expected a value but found the end",
		"{{ a b }}":                                      `1: expected the end but found "b" in {{ a b }}`,
		"{{ a | upcsae }}":                               `1: unknown filter "upcsae"; did you mean "upcase"?`,
		"{{ a | _need }}":                                `1: unknown filter "_need"`,
		`{{ a | where_exp: "x", b }}`:                    `1: unknown filter "where_exp"`,
		"{% cdw %}":                                      `1: unknown tag "cdw"; did you mean "cwd"?`,
		`{% date format: "us" %}`:                        `1: {% date %} has no format "us"; use iso`,
		"{% assign f = 1 %}\n{% date format: f %}":                  `2: {% date %} has no format "1"`,
		`{% include ".env" %}`:                                      "1: {% include %} is off",
		"{% liquid\n\n render '.env'\n%}":                           "3: {% render %} is off",
		"{% break %}":                                               "1: {% break %} is outside a loop",
		"{% for i in a offset: continue %}{% endfor %}":             "1: offset: continue is not supported",
		"{% comment %}\n\n{% endcomment %}{{ 1 | append: 1,2 }}":    "3: append: wrong number of arguments",
		"x -\n{%- if true -%}\n\n{{ '%' | url_decode }}{% endif %}": "4: url_decode: invalid URL escape",
	} {
		_, err := fill(source, nil, time.Hour)
		if fault, ok := errors.AsType[*Error](err); !ok || fault.OverLimit || !strings.HasPrefix(fmt.Sprint(fault.Line, ": ", fault), want) {
			t.Errorf("%q: got %#v, want %s", source, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	const forty = `{% assign s = "xy" %}{% assign l = (1..2) %}{% for i in (1..40) %}` + "\n%s{% endfor %}"
	doubling := func(step string) string { return strings.Replace(forty, "%s", step, 1) }
	values := map[string]any{"big": strings.Repeat("x", 1<<20)}
	for source, want := range map[string]string{
		"{% for i in (1..9999999999999999999999) %}{% endfor %}":                             "iterations",
		"{{ (-9999999999..9999999999) | join }}":                                             "iterations",
		"{% assign l = (1..1001) %}{% for i in l %}{% for j in l %}{% endfor %}{% endfor %}": "iterations",
		"{% for i in (1..9) %}{{ big }}{% endfor %}":                                         "8 MiB",
		"{% capture c %}{% for i in (1..9) %}{{ big }}{% endfor %}{% endcapture %}":          "8 MiB",
		doubling("{% assign s = s | append: s %}"):                                           "8 MiB",
		doubling("{% capture s %}{{ s }}{{ s }}{% endcapture %}"):                            "8 MiB",
		doubling("{% assign l = l | concat: l %}"):                                           "8 MiB",
		doubling("{% assign l = l | push: l %}"):                                             "8 MiB",
		doubling("{% assign s = s | json %}"):                                                "8 MiB",
		"{{ big | replace: 'x', big }}":                                                      "8 MiB",
		"{{ (1..99999) | join: big }}":                                                       "8 MiB",
		"{{ big | append: big | split: '' }}":                                                "8 MiB",
		"{% for i in (1..999) %}{% assign s = big | raw %}{% endfor %}":                      "add up to",
		strings.Repeat("{{ a | raw | raw | raw }}", MaxTags):                                 "words in all",
		"{{ 'now' | date: '%999999999d' }}":                                                  "too wide",
		strings.Repeat("{% if a %}", MaxTags+1):                                              "tags",
		"{{ " + strings.Repeat("a[", MaxTagWords) + " }}":                                    "words",
	} {
		_, err := fill(source, values, time.Hour)
		if fault, ok := errors.AsType[*Error](err); !ok || !fault.OverLimit || !strings.Contains(fault.Message, want) {
			t.Errorf("%.80q: got %v, want a limit of %s", source, err, want)
		}
	}
	if _, err := fill("{% for i in (1..9) %}{% endfor %}", nil, -1); err == nil || !strings.Contains(err.Error(), "takes over") {
		t.Errorf("past the deadline: got %v", err)
	}
}

func TestVariables(t *testing.T) {
	template, err := Parse(`{{ a }}{{ b | default: c }}
{% if d %}{{ d }}{{ e }}{% endif %}{% assign own = f %}{{ own }}
{% for i in (1..g) %}{{ i }}{{ forloop.index }}{% endfor %}{{ i }}
{% raw %}{{ h }}{% endraw %}{{ "j" | append: a.k }}{% capture l %}{% endcapture %}{{ l }}{{ d }}`, 5, nil)
	want := []Variable{
		{"a", 5, 5, false}, {"b", 5, 0, true}, {"c", 5, 0, true}, {"d", 6, 8, true}, {"e", 6, 0, false},
		{"f", 6, 6, false}, {"g", 7, 7, false}, {"i", 7, 7, false},
	}
	if err != nil || !slices.Equal(template.Variables, want) {
		t.Errorf("got %+v, %v", template, err)
	}
}

// FuzzRender shows that whatever parses is a program that the engine accepts.
func FuzzRender(f *testing.F) {
	cases, _ := readTable(f)
	for _, c := range cases.Cases {
		f.Add(c.Template)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := fill(source, cases.Values, 20*time.Millisecond)
		if fault, ok := errors.AsType[*Error](err); err != nil && (!ok || fault.Line < 1 || strings.HasPrefix(fault.Message, "Liquid error")) {
			t.Errorf("%q: %v", source, err)
		}
	})
}

func BenchmarkParseAndRender(b *testing.B) {
	cases, _ := readTable(b)
	for b.Loop() {
		for _, c := range cases.Cases {
			if _, err := fill(c.Template, cases.Values, time.Hour); err != nil {
				b.Fatal(err)
			}
		}
	}
}
