// Package macro reads and renders prompt macros: Markdown prompts that a host pushes into a run.
package macro

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/macro/liquid"
	"skillbench/core/markdown"
	"skillbench/core/skill"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// Liquid is our own dialect, and the only one that renders here.
const Liquid = inventory.Liquid

// Macro is one prompt file. One with Faults is listed, but does not render.
type Macro struct {
	Name        string            `json:"name"`
	Path        string            `json:"file"`
	Dialect     inventory.Dialect `json:"dialect"`
	Description string            `json:"description"`
	Hint        string            `json:"argument_hint,omitempty"`
	Metadata    map[string]string `json:"metadata,omitempty"`
	// ShadowedBy is the path of the macro that has the name, if another has.
	ShadowedBy string `json:"shadowed_by,omitempty"`
	// Params are the hint's, then the template's.
	Params []Param         `json:"arguments,omitempty"`
	Slots  []contract.Slot `json:"slots,omitempty"`
	Faults []Fault         `json:"faults,omitempty"`
	// Body is the trimmed prompt, which starts on BodyLine.
	Body     string `json:"-"`
	BodyLine int    `json:"-"`
	// Fields is the whole front matter, keys of other tools included.
	Fields *tree.Node `json:"-"`

	template *liquid.Template
	// bare is set for a file that was read and has no front matter, nor a try at one.
	bare bool
}

// Fault is a reason why a macro does not load.
type Fault struct {
	Kind    FaultKind `json:"kind"`
	Line    int       `json:"line"`
	Message string    `json:"message"`
	// Key is the front matter key at fault, if one is.
	Key string `json:"-"`
}

// FaultKind says which part of a macro is at fault.
type FaultKind string

// The kinds of fault.
const (
	Unreadable     FaultKind = "unreadable"
	BadSyntax      FaultKind = "syntax"
	BadField       FaultKind = "field"
	BadName        FaultKind = "name"
	BadDescription FaultKind = "description"
	BadTemplate    FaultKind = "template"
)

var (
	validName            = text.Pattern(`^[a-z0-9]+(?:-[a-z0-9]+)*$`)
	misplacedFrontMatter = text.Pattern(`^-{3,}\s+[\w-]+:`)
)

// CheckName says why a name cannot be a macro's, if it cannot.
func CheckName(name string) error {
	if len(name) > skill.MaxName || !validName().MatchString(name) {
		return fmt.Errorf("%q is not a macro name: use up to %d lower-case letters and digits, with single hyphens inside",
			text.Shorten(name, skill.MaxName+1), skill.MaxName)
	}
	return nil
}

// Parse reads a macro of a Markdown dialect.
func Parse(doc *markdown.Doc, dialect inventory.Dialect) *Macro {
	m := fromMarkdown(doc, dialect)
	if dialect != Liquid {
		m.readAsHost(doc)
		return m
	}
	if len(m.Faults) == 0 {
		m.checkFields(doc)
	}
	var err error
	m.template, err = liquid.Parse(m.Body, m.BodyLine, builtinTags)
	if fault, failed := errors.AsType[*liquid.Error](err); failed {
		m.fault(BadTemplate, fault.Line, "%s", fault.Message)
	}
	m.findParams()
	return m
}

func fromMarkdown(doc *markdown.Doc, dialect inventory.Dialect) *Macro {
	m := &Macro{Name: commandName(doc.Path, dialect), Path: doc.Path, Dialect: dialect}
	body := bytes.TrimLeftFunc(doc.Body(), unicode.IsSpace)
	m.BodyLine = 1 + bytes.Count(doc.Source[:len(doc.Source)-len(body)], []byte("\n"))
	m.Body = Prose(body)
	m.setFields(doc.Front.Fields())
	return m
}

func (m *Macro) setFields(fields *tree.Node, err error) {
	if syntax, failed := errors.AsType[*tree.SyntaxError](err); failed {
		m.fault(BadSyntax, syntax.Line, "%s", syntax.Message)
		return
	}
	m.Fields = fields
	m.Description, m.Hint = strings.TrimSpace(fields.Get("description").Text()), fields.Get("argument-hint").Text()
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func (m *Macro) fault(kind FaultKind, line int, format string, args ...any) {
	m.Faults = append(m.Faults, Fault{Kind: kind, Line: max(line, 1), Message: fmt.Sprintf(format, args...)})
}

func (m *Macro) faultIn(field *tree.Node, kind FaultKind, format string, args ...any) {
	m.Faults = append(m.Faults, Fault{kind, field.KeyLine, fmt.Sprintf(format, args...), field.Key})
}

// isText reports whether a field is set, and records a fault if it is a list or a map.
func (m *Macro) isText(field *tree.Node) bool {
	if field.Is(tree.List) || field.Is(tree.Map) {
		m.faultIn(field, BadField, "%s must be a string, but YAML reads it as a %s", field.Key, kindName(field))
		return false
	}
	return field != nil && !field.Is(tree.Null)
}

func kindName(field *tree.Node) string {
	if field.Is(tree.List) {
		return "list"
	}
	return "map"
}

func (m *Macro) checkFields(doc *markdown.Doc) {
	if m.Fields != nil && !m.Fields.Is(tree.Map) {
		m.fault(BadSyntax, m.Fields.Line, "the front matter must be keys and values")
		return
	}
	if m.bare = doc.Front == nil && !misplacedFrontMatter().MatchString(m.Body); doc.Front == nil && !m.bare {
		m.fault(BadSyntax, 1, "front matter must start on line 1, and end with a second line of ---")
		return
	}
	m.checkKeys()
	m.checkName()
	m.checkDescription()
	m.isText(m.Fields.Get("argument-hint"))
	m.readMetadata()
}

func (m *Macro) checkKeys() {
	lines := map[string]int{}
	for _, member := range m.Fields.Members() {
		if first, seen := lines[member.Key]; seen {
			m.fault(BadSyntax, member.KeyLine, "the key %s is also on line %d", member.Key, first)
			return
		}
		lines[member.Key] = member.KeyLine
	}
}

func (m *Macro) checkName() {
	field := m.Fields.Get("name")
	if !m.isText(field) {
		if err := CheckName(m.Name); err != nil {
			m.fault(BadName, 1, "the file's name %v", err)
		}
	} else if err := CheckName(field.Value); err != nil {
		m.faultIn(field, BadName, "%v", err)
	} else {
		m.Name = field.Value
	}
}

func (m *Macro) checkDescription() {
	field, before := m.Fields.Get("description"), len(m.Faults)
	m.isText(field)
	switch length := utf8.RuneCountInString(m.Description); {
	case len(m.Faults) > before:
	case field == nil:
		m.fault(BadDescription, 1, "the macro has no description")
	case length == 0:
		m.faultIn(field, BadDescription, "the description is empty")
	case length > skill.MaxDescription:
		m.faultIn(field, BadDescription, "the description has %d characters; the limit is %d", length, skill.MaxDescription)
	}
}

func (m *Macro) readMetadata() {
	field := m.Fields.Get("metadata")
	if field == nil || field.Is(tree.Null) {
		return
	}
	if !field.Is(tree.Map) {
		m.fault(BadField, field.KeyLine, "metadata must be keys with string values")
	}
	m.Metadata = map[string]string{}
	for _, member := range field.Members() {
		if m.isText(member) {
			m.Metadata[member.Key] = member.Value
		}
	}
}

// LooksLiquid reports whether the macro uses anything that only our dialect has.
func (m *Macro) LooksLiquid() bool {
	return strings.HasPrefix(m.Hint, "{") || strings.Contains(m.Body, "{%") || len(m.Params)+len(m.Slots) > 0
}

// IsPlain reports whether the file is only prose, as other tools keep in the same folder.
func (m *Macro) IsPlain() bool { return m.bare && !m.LooksLiquid() }

// Variables returns what the template reads from outside, slots included.
func (m *Macro) Variables() []liquid.Variable {
	if m.template == nil {
		return nil
	}
	return slices.Clone(m.template.Variables)
}

// Prose returns part of a file as it goes into a turn: trimmed, with plain line endings.
func Prose(content []byte) string {
	return strings.TrimSpace(text.LF(string(content)))
}
