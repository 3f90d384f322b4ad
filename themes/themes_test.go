package themes

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func themeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my thème.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestChoose(t *testing.T) {
	for _, c := range []struct{ flag, variable, noColor, want string }{
		{want: "terminal"},
		{variable: "light", want: "light"},
		{flag: "Dark", variable: "light", want: "dark"},
		{flag: "dark", noColor: "1", want: "mono"},
		{flag: "drak", noColor: "1", want: `unknown theme "drak"; use dark, or give the path of a .toml file`},
		{variable: "x", want: `SKILLBENCH_THEME: unknown theme "x"; use terminal, dark, light, high-contrast or mono, or give the path of a .toml file`},
		{flag: "./", want: `theme "./" is not a regular file of at most 64 KiB`},
	} {
		t.Setenv(Variable, c.variable)
		t.Setenv("NO_COLOR", c.noColor)
		theme, err := Choose(c.flag)
		if err != nil && err.Error() != c.want || err == nil && theme.Name != c.want {
			t.Errorf("%+v: got %v, %v", c, theme, err)
		}
	}
}

func TestCycle(t *testing.T) {
	names := func(first *Theme) (all string) {
		for _, theme := range Cycle(first) {
			all += theme.Name + " "
		}
		return all
	}
	t.Setenv("NO_COLOR", "")
	if got := names(Mono()); got != "mono terminal dark light high-contrast " {
		t.Error(got)
	}
	t.Setenv("NO_COLOR", "1")
	if got := names(Mono()); got != "mono " {
		t.Error(got)
	}
}

func TestOwnThemeChangesItsBase(t *testing.T) {
	theme, err := Lookup(themeFile(t, "\ufeffaccent = \"#F80\"\r\nbase = \"light\"\r\ncode = 208\r\nlink = \"bright-blue\"\r\nbackground = \"none\""))
	if err != nil {
		t.Fatal(err)
	}
	light, _ := builtin("light")
	want := light.Palette
	want.Accent, want.Code, want.Link, want.Background = "#f80", "208", "12", ""
	if theme.Name != "my thème" || theme.Palette != want {
		t.Errorf("got %s, %+v", theme.Name, theme.Palette)
	}
	if heading := theme.Markdown().Heading.Color; *heading != "#f80" {
		t.Errorf("headings are %s", *heading)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for content, want := range map[string]string{
		"\nacent = 1":          `:2: unknown key "acent"; use accent`,
		"base = 'drak'":        `:1: unknown base theme "drak"; use dark`,
		"text = 1\ncode = 256": ":2: code is not a colour",
		"code = '#12345'":      ":1: code is not a colour",
		"[code]\na = 1":        ":1: code is not a colour",
		"\n\ncode = #123456":   ":3: ",
		"\xff\xfea\x00":        ":1: the file is not UTF-8",
	} {
		path := themeFile(t, content)
		if _, err := Lookup(path); err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func luminance(c Color) float64 {
	linear := func(channel uint32) float64 {
		v := float64(channel) / math.MaxUint16
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	r, g, b, _ := c.Value().RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// The ratios are WCAG's for small text, at levels AA and AAA.
func TestTextStandsOutFromItsBackground(t *testing.T) {
	for name, least := range map[string]float64{"dark": 4.5, "light": 4.5, "high-contrast": 7} {
		theme, _ := builtin(name)
		for role, c := range theme.Palette.roles() {
			a, b := luminance(*c)+0.05, luminance(theme.Palette.Background)+0.05
			if ratio := max(a/b, b/a); ratio < least && role != "border" && role != "selection" && role != "background" {
				t.Errorf("%s: %s has a contrast of %.1f", name, role, ratio)
			}
		}
	}
}
