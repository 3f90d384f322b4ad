package macro

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

// withHint makes a macro whose body starts on line 5.
func withHint(hint, body string) *Macro {
	return FromSource("m.md", Liquid, fmt.Appendf(nil, "---\ndescription: A.\nargument-hint: %q\n---\n%s", hint, body))
}

func TestParams(t *testing.T) {
	for _, c := range []struct{ hint, body, want string }{
		{"{ pr: number, note?: string }", "", "pr:number! note:string"},
		{"{ pr: number }", "{{ pr | default: 1 }}", "pr:number"},
		{"{ pr?: int }", "{{ pr }}", "pr:number!"},
		{`{ "a": boolean; b: { c: string, d: number }, e: string[], f: "x,y" | "z", g }`, "", "a:boolean! b:json! e:json! f:any! g:any!"},
		{"[issue] <branch>", "{{ b }}{% if a %}{{ c }}{% endif %}{{ cmdTest }}", "b:any! a:any c:any"},
	} {
		var got []string
		for _, p := range withHint(c.hint, c.body).Params {
			got = append(got, p.Name+":"+string(p.Type)+map[bool]string{true: "!"}[p.Required])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s with %s: got %v, want %s", c.hint, c.body, got, c.want)
		}
	}
}

func TestRenderErrors(t *testing.T) {
	env := Env{Snapshot: snapshot.New(repotest.New(t, ""), ".")}
	m := withHint("{ n?: number }", "{% if deep %}\n{{ level }}\n{{ cmdLint }}{% endif %}\n{{ a | default: b }}{% if n %}\n{{ (1..n) }}{% endif %}")
	if !slices.Equal(m.Slots, []contract.Slot{contract.Lint}) {
		t.Errorf("slots: %v", m.Slots)
	}
	yes := Typed("yes")
	if got, err := m.Render(env, Args{"b": yes}); got != "\nyes" || err != nil {
		t.Errorf("a branch that is not taken needs nothing: got %q, %v", got, err)
	}
	wantError[*MissingError](t, m, env, Args{}, "m.md:8: missing argument b")
	wantError[*MissingError](t, m, env, Args{"deep": yes}, "m.md:6: missing argument level")
	wantError[*UnboundError](t, m, env, Args{"deep": yes, "level": yes, "cmdLint": yes}, "m.md:7: Lint is not bound")
	wantError[*ArgumentError](t, m, env, Args{"n": Typed("NaN")}, "m.md:8: the argument n must be a number")
	wantError[*LimitError](t, m, env, Args{"a": yes, "n": Typed("1e15")}, "m.md:9: stopped")
	wantError[*MissingError](t, withHint("{ a, b }", ""), env, nil, "m.md:3: missing arguments a and b")
	wantError[*FaultError](t, withHint("", "\n\n{% if %}"), env, nil, "m.md:7: expected a value")
}

func wantError[E error](t *testing.T, m *Macro, env Env, args Args, prefix string) {
	t.Helper()
	_, err := m.Render(env, args)
	if typed, is := errors.AsType[E](err); !is || !strings.HasPrefix(err.Error(), prefix) {
		t.Errorf("got %#v, want a %T that starts %q", err, typed, prefix)
	}
}

func TestBuiltinTags(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "90061")
	r := repotest.New(t, `
-- AGENTS.md --
Root {{ rules }}.
-- web/AGENTS.md --
Web rules.
-- .agents/skills/b/SKILL.md --
---
description: |
  Two
  lines.
---
-- .claude/skills/a/SKILL.md --
---
name: a
description: First.
---
-- .claude/agents/helper.md --
---
description: Helps.
---
-- .mcp.json --
{"mcpServers": {"docs": {"env": {"TOKEN": "secret"}}}}
`)
	alone := Env{Snapshot: snapshot.New(r, "web")}
	launched := Env{alone.Snapshot, config.Agent{Name: "rev", Host: "claude", Model: "big", Tools: []string{"Read", "Edit"}, Skills: []string{"b"}}, "id-1"}
	for _, c := range []struct {
		env        Env
		body, want string
	}{
		{alone, "{% instructions %}", "Root {{ rules }}.\n\nWeb rules."},
		{alone, "{% skills %}", "- a: First.\n- b: Two lines."},
		{launched, "{% skills %}", "- b: Two lines."},
		{alone, "{% subagents %} {% mcp %}", "- helper: Helps. - docs"},
		{alone, "{% agent %}{% runId %}{% model %}{% tools %}{% memory %}", ""},
		{launched, `{% agent field: "name" %} {% agent field: "host" %} {% runId %} {% model %} {% tools %} {% tools sep: "" %}`, "rev claude id-1 big Read, Edit ReadEdit"},
		{alone, `{% date %} {% time %} {% date format: "unix" %} {% time format: "iso" %} {{ "now" | date: "%j" }}`, "1970-01-02 01:01:01 90061 1970-01-02T01:01:01Z 002"},
		{alone, "{% cwd %}", r.Abs("web")},
		{launched, "{% environment %}", "- Working directory: " + r.Abs("web") + "\n- Model: big\n- Date: 1970-01-02"},
	} {
		if got, err := withHint("", c.body).Render(c.env, nil); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.body, got, err, c.want)
		}
	}
}

func TestRegistry(t *testing.T) {
	const described = "---\ndescription: A.\n---\n"
	registry, err := Open(snapshot.New(repotest.New(t, `
-- .skillbench.toml --
macros.roots = ["mine", "shared", "again", "absent"]
-- mine/review.md --
`+described+`-- shared/review.md --
`+described+`-- shared/.hidden.md --
-- shared/leak.md -> ../.git/config --
-- .git/config --
-- again -> shared --
-- .claude/commands/git/review.md --
-- .gemini/commands/review.toml --
prompt = "Hi"
`), "."))
	var got []string
	for _, m := range registry {
		got = append(got, fmt.Sprint(m.Name, " ", m.Path, " ", m.ShadowedBy, " ", len(m.Faults)))
	}
	want := []string{
		"git:review .claude/commands/git/review.md  0", "leak shared/leak.md  1",
		"review mine/review.md  0", "review shared/review.md mine/review.md 0", "review .gemini/commands/review.toml  0",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzFromSource(f *testing.F) {
	f.Add("---\ndescription: a: b\nargument-hint: \"{ a?: {b: c}, d }\"\nmetadata: {a: [1]}\n---\n{{ a }}")
	f.Add("prompt = \"!{a @{b}\"")
	f.Fuzz(func(t *testing.T, source string) {
		for _, dialect := range []inventory.Dialect{Liquid, inventory.Claude, inventory.OpenCode, inventory.Gemini} {
			for _, fault := range FromSource("m.md", dialect, []byte(source)).Faults {
				if fault.Line < 1 || fault.Message == "" {
					t.Errorf("%q as %s: %+v", source, dialect, fault)
				}
			}
		}
	})
}
