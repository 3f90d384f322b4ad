package macro

import (
	"path"
	"strings"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// dialects says whose each foreign dialect is, and what stands for a subfolder in a command's name.
var dialects = map[inventory.Dialect]struct {
	host      hosts.Set
	separator string
}{
	inventory.Claude:   {hosts.Claude, ":"},
	inventory.OpenCode: {hosts.OpenCode, "/"},
	inventory.Gemini:   {hosts.Gemini, ":"},
}

// Host returns the host whose dialect the macro is in. It is empty for Liquid.
func (m *Macro) Host() hosts.Set { return dialects[m.Dialect].host }

// FromSource reads a macro of any dialect.
func FromSource(name string, dialect inventory.Dialect, source []byte) *Macro {
	if dialect == inventory.Gemini {
		return fromTOML(name, source)
	}
	doc, err := markdown.Open(name, source)
	if err != nil {
		return unreadable(name, dialect, err)
	}
	if dialect == Liquid {
		return Parse(doc)
	}
	m := fromMarkdown(doc, dialect)
	m.Name = commandName(name, dialect)
	return m
}

func unreadable(name string, dialect inventory.Dialect, err error) *Macro {
	m := &Macro{Name: commandName(name, dialect), Path: name, Dialect: dialect}
	m.fault(Unreadable, 1, "%s", strings.Replace(err.Error(), name, "the file", 1))
	return m
}

var commandFolder = text.Pattern(`(?:^|/)\.(?:claude|opencode|gemini)/commands?/(.*)/`)

func commandName(name string, dialect inventory.Dialect) string {
	match := commandFolder().FindStringSubmatch(name)
	if match == nil || dialect == Liquid {
		return stem(name)
	}
	return strings.ReplaceAll(path.Join(match[1], stem(name)), "/", dialects[dialect].separator)
}

// fromTOML reads a command of Gemini CLI.
func fromTOML(name string, source []byte) *Macro {
	m := &Macro{Name: commandName(name, inventory.Gemini), Path: name, Dialect: inventory.Gemini}
	if m.setFields(tree.TOML(source)); len(m.Faults) > 0 {
		return m
	}
	for _, key := range []string{"prompt", "description"} {
		if field := m.Fields.Get(key); field != nil && !field.Is(tree.String) {
			m.fault(BadField, field.KeyLine, "%s must be a string", key)
		}
	}
	if prompt := m.Fields.Get("prompt"); prompt == nil {
		m.fault(BadField, 1, "the command has no prompt at the top level")
	} else {
		m.Body, m.BodyLine = Prose([]byte(prompt.Text())), prompt.Line
	}
	return m
}
