package launch

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/repo"
)

// options marks where the configuration's own arguments go in a preset.
const options = "{{options}}"

// preset is how one host runs two turns of one conversation with no terminal. None grants a permission.
type preset struct {
	start, resume []string
	// toolsFlag takes the tools that may run unasked, joined by commas.
	toolsFlag string
	// events is set for a host that prints Codex's JSON events, and names the conversation itself.
	events bool
}

var presets = map[string]preset{
	"claude": {
		start:     []string{"claude", "-p", "--session-id", config.SessionPlaceholder, options},
		resume:    []string{"claude", "-p", "--resume", config.SessionPlaceholder, options},
		toolsFlag: "--allowedTools",
	},
	// Codex refuses some options after resume, and takes them all before it.
	"codex": {
		start:  []string{"codex", "exec", options, "--json", "-"},
		resume: []string{"codex", "exec", options, "--json", "resume", config.SessionPlaceholder, "-"},
		events: true,
	},
	"gemini": {
		start:     []string{"gemini", "--session-id", config.SessionPlaceholder, options},
		resume:    []string{"gemini", "--resume", config.SessionPlaceholder, options},
		toolsFlag: "--allowed-tools",
	},
}

// commandLines returns an agent's two argument lists, which may still hold the session placeholder.
func commandLines(r *repo.Repo, agent config.Agent) (start, resume []string) {
	preset, isPreset := presets[agent.Host]
	if !isPreset {
		return fromRoot(r, agent.Start), fromRoot(r, agent.Resume)
	}
	var own []string
	if agent.Model != "" {
		own = append(own, "--model="+agent.Model)
	}
	if len(agent.Tools) > 0 {
		own = append(own, preset.toolsFlag+"="+strings.Join(agent.Tools, ","))
	}
	fill := func(line []string) []string {
		at := slices.Index(line, options)
		return fromRoot(r, slices.Concat([]string{cmp.Or(agent.Program, line[0])}, line[1:at], own, agent.Args, line[at+1:]))
	}
	return fill(preset.start), fill(preset.resume)
}

// fromRoot makes a relative path to a program count from the configuration's folder, wherever the launch starts.
func fromRoot(r *repo.Repo, line []string) []string {
	if len(line) == 0 || filepath.IsAbs(line[0]) || !strings.Contains(filepath.ToSlash(line[0]), "/") {
		return line
	}
	return append([]string{r.Abs(line[0])}, line[1:]...)
}

func withSession(line []string, id string) []string {
	filled := make([]string, len(line))
	for i, word := range line {
		filled[i] = strings.ReplaceAll(word, config.SessionPlaceholder, cmp.Or(id, config.SessionPlaceholder))
	}
	return filled
}
