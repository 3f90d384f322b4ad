// Package hosts says, as data, what each agent host loads and what it does with a faulty skill.
package hosts

import (
	"encoding/json"
	"math"
	"slices"

	"skillbench/core/config"
	"skillbench/core/text"
)

// Set is some of the hosts. Each constant is a set of one.
type Set uint8

// The hosts.
const (
	Claude Set = 1 << iota
	Codex
	Gemini
	Copilot
	Cursor
	OpenCode

	All = Claude | Codex | Gemini | Copilot | Cursor | OpenCode
)

// Host is one agent host.
type Host struct {
	Set Set
	// ID names the host in the configuration and in JSON.
	ID, Name string
	// SkillFolders are where it looks for a project's skills.
	SkillFolders []string
	// Depth is how many folders below those it looks for a skill's file.
	Depth int
	// SkillKeys are the front matter keys that it documents beyond the specification's.
	SkillKeys []string
}

const anyDepth = math.MaxInt

// Table lists every host.
var Table = []Host{
	{Claude, "claude", "Claude Code", []string{".claude/skills"}, 1, []string{
		"when_to_use", "argument-hint", "arguments", "disable-model-invocation", "user-invocable", "disallowed-tools",
		"model", "effort", "context", "agent", "background", "hooks", "paths", "shell",
	}},
	{Codex, "codex", "Codex", []string{".agents/skills"}, 6, nil},
	{Gemini, "gemini", "Gemini CLI", []string{".gemini/skills", ".agents/skills"}, 1, nil},
	{Copilot, "copilot", "Copilot", []string{".github/skills", ".agents/skills", ".claude/skills"}, anyDepth,
		[]string{"argument-hint", "user-invocable", "disable-model-invocation", "context"}},
	{Cursor, "cursor", "Cursor", []string{".agents/skills", ".cursor/skills", ".claude/skills", ".codex/skills"}, anyDepth,
		[]string{"paths", "globs", "disable-model-invocation", "icon", "color"}},
	{OpenCode, "opencode", "opencode", []string{".opencode/skills", ".claude/skills", ".agents/skills"}, anyDepth,
		[]string{"disable-model-invocation"}},
}

// Targets returns the hosts that a repository is kept for. The error is a *config.Error.
func Targets(cfg *config.Config) (Set, error) {
	if len(cfg.Hosts) == 0 {
		return All, nil
	}
	var targets Set
	for _, setting := range cfg.Hosts {
		index := slices.IndexFunc(Table, func(h Host) bool { return h.ID == setting.Value })
		if index < 0 {
			return 0, setting.Unknown("host", All.IDs())
		}
		targets |= Table[index].Set
	}
	return targets, nil
}

// Has reports whether the sets share a host.
func (s Set) Has(other Set) bool { return s&other != 0 }

// IDs returns the hosts' ids in the table's order.
func (s Set) IDs() []string { return s.each(func(h Host) string { return h.ID }) }

// Names returns the hosts' names in the table's order.
func (s Set) Names() []string { return s.each(func(h Host) string { return h.Name }) }

func (s Set) each(word func(Host) string) []string {
	words := []string{}
	for _, host := range Table {
		if s.Has(host.Set) {
			words = append(words, word(host))
		}
	}
	return words
}

// String lists the hosts as prose.
func (s Set) String() string { return text.Series(s.Names(), "and") }

// MarshalJSON writes the set as a list of ids.
func (s Set) MarshalJSON() ([]byte, error) { return json.Marshal(s.IDs()) }
