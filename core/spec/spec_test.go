package spec

import (
	"context"
	"strings"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/repo/repotest"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

func open(t *testing.T, source string) *markdown.Doc {
	t.Helper()
	doc, err := markdown.Open("spec.md", []byte(source))
	if err != nil {
		t.Skip(err)
	}
	return doc
}

var forms = map[string]string{
	"VERIFY BY test:unit:cmdTest:a/b.go#c d":                     "test|unit|cmdTest|a/b.go|c d",
	text.BOM + "VERIFY BY static:cmdLint:x \r\n":                 "static||cmdLint|x|",
	"REQ:\n    VERIFY BY\t`test:cmdTest:t/a.py::b`. More":        "test||cmdTest|t/a.py::b|",
	"VERIFY BY perf:unit:cmdBenchmark:x":                         "perf|unit|cmdBenchmark|x|",
	"VERIFY BY manual:review:screen":                             "manual||review|screen|",
	"VERIFY BY test::x":                                          "test|||x|",
	"VERIFY BY test: cmdTest: x":                                 "test||cmdTest|x|",
	"VERIFY BY tests/a.py::b":                                    "||||",
	"VERIFY BY auth::tests::expired":                             "||||",
	"VERIFY BY https://example.com/a":                            "||||",
	"VERIFY BY hand: look at it":                                 "||||",
	"Each has VERIFY BY test:cmdTest:x":                          "",
	"~~~\nVERIFY BY test:cmdTest:x\n~~~":                         "",
	"<!--\nVERIFY BY test:cmdTest:x\n-->":                        "",
	"---\nnote: |\n  VERIFY BY test:cmdTest:x\n---\nVERIFY BY\n": "",
}

func TestClauses(t *testing.T) {
	for source, want := range forms {
		got := ""
		for _, c := range Clauses(open(t, source)) {
			got += strings.Join([]string{c.Type, c.Scope, c.Adapter, c.Artifact, c.Selector}, "|")
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", source, got, want)
		}
	}
}

func TestInterruptedRunPassesNothing(t *testing.T) {
	s := snapshot.New(repotest.New(t, "-- AGENTS.md --\n## Commands\n\n- Test: `a`\n- Lint: `b`\n"), ".")
	proofs, err := Plan(s, open(t, "VERIFY BY test:cmdTest:x\nVERIFY BY static:cmdLint:y\n"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	started := 0
	err = proofs.Run(ctx, func(contract.Entry) (runner.Status, error) {
		started++
		interrupt()
		return 0, nil
	})
	if err != nil || started != 1 || proofs.Count(Blocked) != 2 {
		t.Errorf("started %d: %+v, %v", started, proofs, err)
	}
}

// FuzzClauses shows that a fault points into the file, since a fix replaces those bytes.
func FuzzClauses(f *testing.F) {
	for source := range forms {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, c := range Clauses(open(t, source)) {
			if _, fault := c.Resolve(nil); c.Automated() && (fault == nil || !strings.Contains(c.Reference, fault.At.Of([]byte(source)))) {
				t.Errorf("%q: %+v", source, fault)
			}
		}
	})
}
