package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
)

func cmakeRunner() runner {
	return runner{files: []string{"CMakePresets.json"}, load: loadPresets, programs: map[string]func(call){"cmake": cmake, "ctest": cmake}}
}

// presetKinds gives each kind of preset and the command that takes it. A task is named "kind:preset".
var presetKinds = []struct{ name, command string }{
	{"configure", "cmake --preset"}, {"build", "cmake --build --preset"}, {"test", "ctest --preset"}, {"workflow", "cmake --workflow --preset"},
}

func loadPresets(m *manifest) { readPresets(m, m.file) }

func readPresets(m *manifest, file string) {
	if !m.firstVisit(file) {
		return
	}
	root := m.document(file)
	for _, name := range root.Get("include").Strings() {
		if included, inside := beside(file, name); inside {
			readPresets(m, included)
		} else {
			m.open = true
		}
	}
	for _, kind := range presetKinds {
		for _, preset := range root.Get(kind.name + "Presets").Items() {
			name := preset.Get("name").Text()
			var stages []string
			for _, stage := range preset.Get("steps").Items() {
				stages = append(stages, stage.Get("type").Text()+":"+stage.Get("name").Text())
			}
			words := append(strings.Fields(kind.command), name)
			m.add(&Task{
				Runner:      "cmake",
				Name:        kind.name + ":" + name,
				Command:     shell.Join(words),
				Source:      keyPlace(file, preset),
				Summary:     strings.Join(stages, " "),
				Description: preset.Get("displayName").Text(),
				Private:     preset.Get("hidden").True(),
				plan:        func([]string) []action { return append(m.needs(stages...), action{args: words}) },
			})
		}
	}
}

func cmake(c call) {
	args, m := flags{valued: "--preset -S"}.parse(c.words[1:]), c.x.manifest("cmake", c.dir)
	presets := args.values("--preset")
	if m == nil || len(presets) == 0 || args.has("-S") {
		c.step()
		return
	}
	kind := "configure"
	switch {
	case c.words[0].Text == "ctest":
		kind = "test"
	case args.has("--build"):
		kind = "build"
	case args.has("--workflow"):
		kind = "workflow"
	}
	task := m.find(kind + ":" + presets[0].Text)
	switch {
	case task != nil && !slices.Contains(c.via, task):
		c.run(task, nil)
	case task != nil || m.open || strings.HasPrefix(presets[0].Text, "conan-"):
		c.blocked(m)
	default:
		var names []string
		for _, name := range m.offered() {
			if name, sameKind := strings.CutPrefix(name, kind+":"); sameKind {
				names = append(names, name)
			}
		}
		c.unknown(m.file, kind+" preset", presets[0], names)
		c.emit()
	}
}
