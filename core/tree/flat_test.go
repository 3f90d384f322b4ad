package tree

import (
	"reflect"
	"testing"
)

func FuzzFlatYAMLAgreesWithTheParser(f *testing.F) {
	const usual = "---\r\nname: a-b\r\ndescription: Says \"héllo\", [twice] — 日本語.\r\n"
	if flatYAML(usual) == nil {
		f.Error("usual front matter does not take the short way")
	}
	for _, seed := range []string{usual, "a: b", "a: Null\n", "é: yes\nb: inf\n", "a: b #c\n", "a: b\n  c\n", "a: b\r", "---\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if flat := flatYAML(source); flat != nil {
			if parsed, err := parseYAML([]byte(source)); err != nil || !reflect.DeepEqual(flat, parsed) {
				t.Errorf("%q: got %+v, want %+v (%v)", source, flat, parsed, err)
			}
		}
	})
}
