package themes

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"skillbench/core/text"
)

// Variable names the theme where no flag does.
const Variable = "SKILLBENCH_THEME"

// Choose returns the theme that flag names, else SKILLBENCH_THEME's, else the default. Under
// NO_COLOR it is mono, though a wrong name is still an error.
func Choose(flag string) (*Theme, error) {
	theme, err := Lookup(cmp.Or(flag, os.Getenv(Variable), defaultName))
	switch {
	case err != nil && flag == "":
		return nil, fmt.Errorf("%s: %w", Variable, err)
	case err != nil:
		return nil, err
	case colorless():
		return Mono(), nil
	}
	return theme, nil
}

// Lookup returns a built-in theme by its name, or a user's own by the path of its file.
func Lookup(name string) (*Theme, error) {
	if theme, ok := builtin(strings.ToLower(name)); ok {
		return theme, nil
	}
	if filepath.Ext(name) != "" || filepath.Base(name) != name {
		return load(name)
	}
	return nil, fmt.Errorf("%s, or give the path of a .toml file", unknown("theme", name, Names()))
}

// Cycle lists the themes that a running workbench steps through, first at the head. Under
// NO_COLOR there is no other.
func Cycle(first *Theme) []*Theme {
	cycle := []*Theme{first}
	if colorless() {
		return cycle
	}
	for _, p := range presets {
		if p.name != first.Name || p.palette != first.Palette {
			cycle = append(cycle, New(p.name, p.palette))
		}
	}
	return cycle
}

func colorless() bool { return os.Getenv("NO_COLOR") != "" }

func unknown(kind, word string, choices []string) string {
	if near, ok := text.Nearest(word, choices); ok {
		choices = []string{near}
	}
	return fmt.Sprintf("unknown %s %q; use %s", kind, word, text.Series(choices, "or"))
}
