package themes

const (
	defaultName = "terminal"
	monoName    = "mono"
)

type preset struct {
	name    string
	palette Palette
}

var presets = []preset{
	// Only the six plain hues: terminals tune those for their own background, but not black,
	// white or the bright ones.
	{defaultName, Palette{Accent: "4", Success: "2", Warning: "3", Error: "1", Note: "6", Code: "5", Link: "6"}},
	{"dark", Palette{
		Text: "#d8dde6", Muted: "#919bab", Border: "#4a5362", Accent: "#7fb0ff",
		Success: "#7ed491", Warning: "#ebc06b", Error: "#ff858a", Note: "#6fd0dc",
		Code: "#d3a9f7", Link: "#6fd0dc", Selection: "#2c3b55", Background: "#171b22",
	}},
	{"light", Palette{
		Text: "#20262e", Muted: "#5c6673", Border: "#b5bcc6", Accent: "#1557c0",
		Success: "#17702f", Warning: "#8a5a00", Error: "#bf1f2c", Note: "#0a6a78",
		Code: "#7a38b8", Link: "#0a6a78", Selection: "#d6e4fb", Background: "#ffffff",
	}},
	{"high-contrast", Palette{
		Text: "#ffffff", Muted: "#d4d4d4", Border: "#ffffff", Accent: "#5fd7ff",
		Success: "#5fff87", Warning: "#ffff00", Error: "#ff9d9d", Note: "#87ffff",
		Code: "#ffafff", Link: "#87ffff", Background: "#000000",
	}},
	{monoName, Palette{}},
}

// Default returns the theme that uses the terminal's own colours.
func Default() *Theme { return New(presets[0].name, presets[0].palette) }

// Mono returns the theme with no colour.
func Mono() *Theme { return New(monoName, Palette{}) }

// Names lists the built-in themes, the default first.
func Names() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.name
	}
	return names
}

func builtin(name string) (*Theme, bool) {
	for _, p := range presets {
		if p.name == name {
			return New(p.name, p.palette), true
		}
	}
	return nil, false
}
