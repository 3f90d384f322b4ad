package macro

import (
	"bytes"
	"path"
	"strings"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// dialect is how one host reads its commands.
type dialect struct {
	host hosts.Set
	// separator stands for a subfolder in a command's name.
	separator string
	// quotes says which values of broken YAML the host takes as plain text on its second try.
	quotes func(key, value string) bool
	// lax is set where tabs may indent and a key may repeat.
	lax bool
}

var dialects = map[inventory.Dialect]dialect{
	inventory.Claude:   {host: hosts.Claude, separator: ":", quotes: claudeQuotes, lax: true},
	inventory.OpenCode: {host: hosts.OpenCode, separator: "/", quotes: openCodeQuotes},
	inventory.Gemini:   {host: hosts.Gemini, separator: ":"},
}

func claudeQuotes(_, value string) bool {
	return !wrapped().MatchString(value) && (strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value+" ", ": "))
}

func openCodeQuotes(key, value string) bool {
	return !strings.Contains(key, "-") && !strings.ContainsAny(value[:1], `"'`) && strings.Contains(value, ":")
}

var (
	fieldLine = text.Pattern(`(?m)^([\w-]+): +(\S.*?)[ \t]*$`)
	// wrapped is a value between quotes, or the mark that opens a block of text.
	wrapped = text.Pattern(`^(?:".*"|'.*'|[|>][\d+-]*)$`)
)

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
	return Parse(doc, dialect)
}

// readAsHost gives broken front matter the second try that the host gives it.
func (m *Macro) readAsHost(doc *markdown.Doc) {
	rules := dialects[m.Dialect]
	if len(m.Faults) == 0 {
		if !rules.lax {
			m.checkKeys()
		}
		return
	}
	yaml := Prose(doc.Source[doc.Front.YAML.Start:doc.Front.YAML.End])
	yaml = fieldLine().ReplaceAllStringFunc(yaml, func(line string) string {
		if parts := fieldLine().FindStringSubmatch(line); rules.quotes(parts[1], parts[2]) {
			return parts[1] + ": " + jsonString(parts[2])
		}
		return line
	})
	if rules.lax {
		yaml = strings.ReplaceAll(yaml, "\n\t", "\n  ")
	}
	if fields, err := tree.YAML([]byte("---\n" + yaml)); err == nil {
		m.Faults = nil
		m.setFields(fields, nil)
	}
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
	m.setFields(tree.TOML(source))
	if len(m.Faults) > 0 {
		return m
	}
	if text.BOMLength(source) > 0 {
		m.fault(BadSyntax, 1, "the file starts with a byte order mark, which %s refuses", m.Host())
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
	if opening := unclosedInjection(m.Body); opening != "" {
		line := text.IndexLines(source).Line(max(0, bytes.LastIndex(source, []byte(opening))))
		m.fault(BadTemplate, line, "%s is never closed by }", opening[:2])
	}
	return m
}

// unclosedInjection returns the start of a !{command} or @{path} whose braces do not balance, up to the end of its line.
func unclosedInjection(prompt string) string {
	depth, start := 0, 0
	for i := range len(prompt) {
		switch {
		case prompt[i] == '{' && depth > 0:
			depth++
		case prompt[i] == '{' && i > 0 && strings.ContainsAny(prompt[i-1:i], "!@"):
			depth, start = 1, i-1
		case prompt[i] == '}' && depth > 0:
			depth--
		}
	}
	if depth == 0 {
		return ""
	}
	opening := prompt[start:]
	// Quotes and backslashes may be written otherwise in the file.
	if end := strings.IndexAny(opening, "\n\"\\"); end >= 0 {
		return opening[:end]
	}
	return opening
}
