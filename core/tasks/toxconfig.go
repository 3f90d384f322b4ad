package tasks

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// toxEnvironment is an environment's own settings. The base environment has no name.
type toxEnvironment struct {
	name, description string
	commands          []sourceLine
	source            text.Place
}

type toxConfig struct {
	environments []toxEnvironment
	list         []string
	listSource   text.Place
	// factors are the words that conditions use, each of which may stand in a name.
	factors []string
}

func findToxConfig(m *manifest) *toxConfig {
	for _, name := range []string{"tox.ini", "setup.cfg", "pyproject.toml", "tox.toml"} {
		file := repo.Join(m.dir, name)
		if !m.x.repo.IsFile(file) {
			continue
		}
		m.file = file
		if path.Ext(name) != ".toml" {
			if source := m.read(file); strings.Contains(source, "[testenv") || strings.Contains(source, "[tox") {
				return toxFromINI(file, source)
			}
			continue
		}
		root := m.x.Document(file).Get("tool", "tox")
		if name == "tox.toml" {
			root = m.document(file)
		}
		if legacy := root.Get("legacy_tox_ini"); legacy != nil {
			return toxFromINI(file, strings.Repeat("\n", legacy.Line)+legacy.Value)
		} else if root != nil {
			// A list may be generated from a table, in ways that are not followed.
			m.open = m.open || len(root.Get("env_list").Strings()) < len(root.Get("env_list").Items()) || root.Get("env_base") != nil
			return toxFromTOML(file, root)
		}
	}
	return nil
}

var toxCondition = text.Pattern(`^([\w!{},.-]+):\s+`)

func toxFromINI(file, source string) *toxConfig {
	config := &toxConfig{}
	var section, key string
	var current []toxEnvironment
	for _, line := range logicalLines(file, source) {
		value := strings.TrimSpace(line.text)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line.text[0] == '[':
			section, key = strings.Trim(value, "[]"), ""
			known := len(config.environments)
			if name, isEnv := strings.CutPrefix(section, "testenv"); isEnv && known < maxListed {
				for _, expanded := range expandBraces(strings.TrimLeft(name, ": ")) {
					config.environments = append(config.environments, toxEnvironment{name: expanded, source: line.source})
				}
			}
			current = config.environments[known:]
			continue
		case line.text[0] != ' ' && line.text[0] != '\t':
			key, value, _ = strings.Cut(value, "=")
			key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		}
		if condition := toxCondition().FindStringSubmatch(value); condition != nil && len(config.factors) < maxDefinitions {
			config.factors = append(config.factors, expandBraces(strings.ReplaceAll(condition[1], "!", ""))...)
		}
		if text.Among(key, "envlist env_list") && value != "" && len(config.list) < maxListed {
			config.list, config.listSource = append(config.list, expandBraces(value)...), cmp.Or(config.listSource, line.source)
		}
		for i := range current {
			if key == "commands" && value != "" && len(current[i].commands) < 100 {
				current[i].commands = append(current[i].commands, sourceLine{value, line.source})
			} else if key == "description" {
				current[i].description = value
			}
		}
	}
	return config
}

// maxGenerated bounds the names that one line with braces stands for.
const maxGenerated = 256

// expandBraces turns "py{39,310}-a, lint" into its names.
func expandBraces(list string) []string {
	var names []string
	for list = strings.ReplaceAll(clip(list, maxSnippet), " ", ""); ; {
		end := indexOutside(list+",", ",")
		if end < 0 {
			return names
		}
		for pending := []string{list[:end]}; len(pending) > 0 && len(names)+len(pending) < maxGenerated; pending = pending[1:] {
			head, rest, open := strings.Cut(pending[0], "{")
			choices, tail, closed := strings.Cut(rest, "}")
			if !open || !closed {
				names = append(names, strings.Trim(pending[0], "-"))
				continue
			}
			for choice := range strings.SplitSeq(numberRange().ReplaceAllStringFunc(choices, spellOutRange), ",") {
				pending = append(pending, head+choice+tail)
			}
		}
		if end+1 >= len(list) {
			return names
		}
		list = list[end+1:]
	}
}

var numberRange = text.Pattern(`\b\d{1,3}-\d{1,3}\b`)

// spellOutRange turns "9-11" into "9,10,11".
func spellOutRange(span string) string {
	var from, to int
	_, _ = fmt.Sscanf(span, "%d-%d", &from, &to)
	numbers := []string{strconv.Itoa(from)}
	for number := from + 1; number <= to && len(numbers) < 20; number++ {
		numbers = append(numbers, strconv.Itoa(number))
	}
	return strings.Join(numbers, ",")
}

func toxFromTOML(file string, root *tree.Node) *toxConfig {
	config := &toxConfig{list: slices.Concat(root.Get("env_list").Strings(), root.Get("envlist").Strings())}
	add := func(name string, node *tree.Node) {
		env := toxEnvironment{name: name, description: node.Get("description").Text(), source: keyPlace(file, node)}
		for _, command := range node.Get("commands").Items() {
			var words []string
			for _, word := range command.Items() {
				words = append(words, slices.Concat(word.Strings(), word.Get("default").Strings())...)
			}
			env.commands = append(env.commands, sourceLine{shell.Join(words), keyPlace(file, command)})
		}
		config.environments = append(config.environments, env)
	}
	if base := root.Get("env_run_base"); base != nil {
		add("", base)
	}
	for _, node := range root.Get("env").Members() {
		add(node.Key, node)
	}
	return config
}

// environment returns the named one's settings, with the base environment's commands if it has none.
func (t *toxConfig) environment(name string) toxEnvironment {
	var own, base toxEnvironment
	for _, env := range t.environments {
		if env.name == name {
			own = env
		}
		if env.name == "" {
			base = env
		}
	}
	if len(own.commands) == 0 {
		own.commands, own.source = base.commands, cmp.Or(own.source, base.source)
	}
	return own
}
