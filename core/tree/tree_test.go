package tree

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"skillbench/core/text"
)

type parser func([]byte) (*Node, error)

// Each sample says the same, with "test" on line 3.
var samples = []struct {
	parse  parser
	source string
}{
	{JSON, "{\"on\": true, // a comment\n\"scripts\": {\"z\": [\"a\", 1],\n\"test\": \"go \\u0074est\",},}"},
	{YAML, "on: true\nscripts: {z: [a, 1],\n  test: 'go test'}\n"},
	{TOML, "on = true\nscripts.z = ['a', 1]\nscripts.test = \"go test\"\n"},
}

func TestFormatsAgree(t *testing.T) {
	for _, sample := range samples {
		for _, source := range []string{sample.source, text.BOM + strings.ReplaceAll(sample.source, "\n", "\r\n")} {
			root, err := sample.parse([]byte(source))
			scripts := root.Get("scripts")
			if err != nil || !root.Get("on").True() || !slices.Equal(scripts.Keys(), []string{"z", "test"}) ||
				!slices.Equal(scripts.Get("z").Strings(), []string{"a", "1"}) || scripts.Get("test").Text() != "go test" || scripts.Get("test").KeyLine != 3 {
				t.Errorf("%q: %+v, %v", source, scripts, err)
			}
		}
	}
}

func TestFaultsHaveLines(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	deep := strings.Repeat("[", 200_000) + strings.Repeat("]", 200_000)
	tests := []struct {
		parse  parser
		source string
		line   int
	}{
		{JSON, "{\n\"a\": 1\n\"b\": 2}", 3}, {YAML, "a: 1\nb: c: d\n", 2}, {YAML, "a: 1\nb: \"open\n\nc: 2\n", 2}, {TOML, "a = 1\nb = \n", 2}, {TOML, "a = 1\na = 2\n", 2},
		{YAML, bomb, 6}, {YAML, "a: &a [*a]\n", 1}, {JSON, deep, 1}, {YAML, deep, 1}, {TOML, "a = " + deep, 1},
	}
	for _, test := range tests {
		_, err := test.parse([]byte(test.source))
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || syntax.Line != test.line {
			t.Errorf("%.30q: got %v, want an error on line %d", test.source, err, test.line)
		}
	}
}

func TestYAMLMerge(t *testing.T) {
	root, err := YAML([]byte("base: &base {a: 1, b: 2}\njob:\n  <<: *base\n  b: 3\n"))
	if job := root.Get("job"); err != nil || job.Get("a").Text() != "1" || job.Get("b").Text() != "3" {
		t.Errorf("%+v, %v", job, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.source)
	}
	f.Add("[[a.b]]\nc = {d = 1979-05-27}\n[a.b.e]\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, sample := range samples {
			_, err := sample.parse([]byte(source))
			if syntax, ok := errors.AsType[*SyntaxError](err); err != nil && (!ok || syntax.Line < 1) {
				t.Errorf("an error with no line: %v", err)
			}
		}
	})
}

func TestJSONMayEndInAComment(t *testing.T) {
	if root, err := JSON([]byte(`{"a": 1} // last`)); err != nil || root.Get("a").Text() != "1" {
		t.Errorf("got %+v, %v", root, err)
	}
}
