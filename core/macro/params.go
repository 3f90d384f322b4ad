package macro

import (
	"strings"

	"skillbench/core/contract"
	"skillbench/core/text"
)

// Type says how an argument's text is read.
type Type string

// The types.
const (
	// Any has no type in the hint: typed text is a string, and JSON keeps its own type.
	Any     Type = "any"
	String  Type = "string"
	Number  Type = "number"
	Boolean Type = "boolean"
	// JSON is an object or an array, which reaches the template as text.
	JSON Type = "json"
)

// wanted describes the text that fits a type which not all text fits.
func (t Type) wanted() string {
	switch t {
	case Boolean:
		return "true or false"
	case JSON:
		return "JSON"
	}
	return "a number"
}

// Param is an argument that a macro takes.
type Param struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Required is set where no rendering can do without it. One that is not may still be needed by the branch taken.
	Required bool `json:"required"`
	// Line is its first use, or the hint's line if the template has none.
	Line int `json:"line"`
	// Hinted and Used say where it is named.
	Hinted bool `json:"-"`
	Used   bool `json:"-"`
}

func (m *Macro) findParams() {
	indexes := map[string]int{}
	for _, param := range parseHint(m.Hint) {
		if _, repeated := indexes[param.Name]; !repeated {
			param.Line, indexes[param.Name] = m.Fields.Get("argument-hint").KeyLine, len(m.Params)
			m.Params = append(m.Params, param)
		}
	}
	for _, variable := range m.Variables() {
		if slot, isSlot := contract.FromPlaceholder(variable.Name); isSlot {
			m.Slots = append(m.Slots, slot)
			continue
		}
		index, hinted := indexes[variable.Name]
		if !hinted {
			index, m.Params = len(m.Params), append(m.Params, Param{Name: variable.Name, Type: Any})
		}
		param := &m.Params[index]
		param.Required = variable.NeededAt > 0 || param.Required && !variable.Tested
		param.Line, param.Used = variable.Line, true
	}
}

var hintField = text.Pattern(`(?s)^["']?([\pL_][\pL\p{Nd}_-]*)["']?\s*(\?)?\s*(?::\s*(.*))?$`)

// parseHint reads a hint of the form { pr: number, focus?: string }. Any other is only a note to people.
func parseHint(hint string) []Param {
	inner, opens := strings.CutPrefix(strings.TrimSpace(hint), "{")
	inner, closes := strings.CutSuffix(inner, "}")
	if !opens || !closes {
		return nil
	}
	var params []Param
	for _, field := range hintFields(inner) {
		match := hintField().FindStringSubmatch(strings.TrimSpace(field))
		if match == nil {
			continue
		}
		if _, isSlot := contract.FromPlaceholder(match[1]); !isSlot {
			params = append(params, Param{Name: match[1], Type: hintType(match[3]), Required: match[2] == "", Hinted: true})
		}
	}
	return params
}

// hintFields splits at the separators that are outside brackets and double quotes.
func hintFields(inner string) []string {
	var fields []string
	depth, start, quoted := 0, 0, false
	for i, character := range inner {
		switch {
		case character == '"':
			quoted = !quoted
		case quoted:
		case strings.ContainsRune("{[(<", character):
			depth++
		case strings.ContainsRune("}])>", character):
			depth--
		case depth == 0 && strings.ContainsRune(",;\n", character):
			fields, start = append(fields, inner[start:i]), i+1
		}
	}
	return append(fields, inner[start:])
}

var hintTypes = map[string]Type{
	"string": String, "number": Number, "integer": Number, "int": Number, "float": Number,
	"boolean": Boolean, "bool": Boolean, "object": JSON, "array": JSON, "json": JSON,
}

func hintType(written string) Type {
	written, _, _ = strings.Cut(strings.ToLower(written), "<")
	if known, ok := hintTypes[written]; ok {
		return known
	}
	if strings.HasPrefix(written, "{") || strings.HasSuffix(written, "]") {
		return JSON
	}
	return Any
}
