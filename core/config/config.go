// Package config reads .skillbench.toml, the optional configuration at a repository's root.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// File is the configuration's name.
const File = ".skillbench.toml"

// DefaultMacroRoot holds the macros where no root is configured.
const DefaultMacroRoot = ".agents/commands"

// Config is a valid configuration, with defaults filled in.
type Config struct {
	// Hosts are the agent hosts that the repository is kept for. None means all.
	Hosts      []Setting
	Rules      []RuleLevel
	MacroRoots []string
	Agents     []Agent

	ignored []string
}

// Setting is a word whose meaning another package checks, with its line for the error.
type Setting struct {
	Value string
	Line  int
}

// RuleLevel sets the severity of a rule, or of a family by "family/*".
type RuleLevel struct {
	Rule  Setting
	Level Level
}

// Level is a severity, or Off.
type Level string

// Off silences a rule. The other levels are the names of severities.
const Off Level = "off"

// Error is a fault in the configuration file.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string {
	return text.Place{File: File, Line: e.Line}.String() + ": " + e.Message
}

// Default returns the configuration of a repository that has no file.
func Default() *Config { return &Config{MacroRoots: []string{DefaultMacroRoot}} }

// Load reads the configuration. The error is an *Error.
func Load(r *repo.Repo) (*Config, error) {
	root, err := tree.Read(r, File)
	if syntax, ok := errors.AsType[*tree.SyntaxError](err); ok {
		return nil, &Error{syntax.Line, syntax.Message}
	} else if refused, ok := errors.AsType[*repo.RefusedError](err); ok {
		return nil, &Error{Message: "the file " + refused.Reason}
	} else if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	var d decoder
	config := d.config(root)
	if d.first != nil {
		return nil, d.first
	}
	return config, nil
}

func (d *decoder) config(root *tree.Node) *Config {
	config := Default()
	d.table(root, "ignore", "hosts", "rules", "macros", "agents")
	for _, pattern := range d.settings(root.Get("ignore")) {
		if !doublestar.ValidatePattern(pattern.Value) {
			d.fail(pattern.Line, "%q is not a valid pattern", pattern.Value)
		}
		config.ignored = append(config.ignored, ignoreGlob(pattern.Value))
	}
	config.Hosts = d.settings(root.Get("hosts"))
	for _, rule := range d.members(root.Get("rules")) {
		level := d.choice(rule, "error", "warning", "note", string(Off))
		config.Rules = append(config.Rules, RuleLevel{Setting{rule.Key, rule.KeyLine}, Level(level)})
	}
	d.table(root.Get("macros"), "roots")
	if roots := root.Get("macros", "roots"); roots != nil {
		config.MacroRoots = nil
		for _, folder := range d.settings(roots) {
			if !filepath.IsLocal(folder.Value) {
				d.fail(folder.Line, "the macro root %q is outside the repository", folder.Value)
			}
			config.MacroRoots = append(config.MacroRoots, path.Clean(folder.Value))
		}
	}
	for _, agent := range d.members(root.Get("agents")) {
		config.Agents = append(config.Agents, d.agent(agent))
	}
	return config
}

// ignoreGlob reads a pattern as .gitignore does: without an inner slash it matches at any depth.
func ignoreGlob(pattern string) string {
	if pattern = strings.TrimSuffix(pattern, "/"); !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return strings.TrimPrefix(path.Clean(pattern), "/")
}

// Ignores reports whether an ignore pattern covers name or a folder above it.
func (c *Config) Ignores(name string) bool {
	if len(c.ignored) == 0 {
		return false
	}
	for current := range repo.Upward(name) {
		if current != "." && slices.ContainsFunc(c.ignored, func(glob string) bool { return doublestar.MatchUnvalidated(glob, current) }) {
			return true
		}
	}
	return false
}

// Unknown returns the error for a setting that is none of the choices, naming the nearest or all of them.
func (s Setting) Unknown(kind string, choices []string) *Error {
	const listable = 10
	all := ""
	if len(choices) <= listable {
		all = "; use " + text.Series(choices, "or")
	}
	return &Error{s.Line, fmt.Sprintf("unknown %s %q%s", kind, s.Value, text.DidYouMean(s.Value, choices, all))}
}
