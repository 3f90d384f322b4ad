package config

import (
	"slices"
	"testing"

	"skillbench/core/repo/repotest"
)

func load(t *testing.T, source string) (*Config, error) {
	t.Helper()
	return Load(repotest.New(t, "-- "+File+" --\n"+source))
}

func TestLoad(t *testing.T) {
	config, err := load(t, `ignore = ["examples", "/docs/**/*.md"]
hosts = ["codex"]
[rules]
"ancc/*" = "off"
[macros]
roots = ["./prompts/", ".agents/commands"]
`)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(config.Hosts, []Setting{{"codex", 2}}) || !slices.Equal(config.Rules, []RuleLevel{{Setting{"ancc/*", 4}, Off}}) ||
		!slices.Equal(config.MacroRoots, []string{"prompts", DefaultMacroRoot}) {
		t.Errorf("loaded %+v", config)
	}
	for name, want := range map[string]bool{"a/examples/b/SKILL.md": true, "docs/a/b.md": true, "a/docs/b.md": false, "examples.md": false} {
		if config.Ignores(name) != want {
			t.Errorf("Ignores(%s) is not %v", name, want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nignor = []":                   `:2: unknown key "ignor"; did you mean "ignore"?`,
		"[macros]\n\nfolders = []":       `:3: unknown key "folders"; use roots`,
		"ignore = 'a'":                   `:1: "ignore" must be a list`,
		"ignore = ['[']":                 `:1: "[" is not a valid pattern`,
		"[rules]\n'a/b' = 'loud'":        `:2: unknown value "loud"; use error, warning, note or off`,
		"[macros]\nroots = ['../other']": `:2: the macro root "../other" is outside the repository`,
	} {
		if _, err := load(t, source); err == nil || err.Error() != File+want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
