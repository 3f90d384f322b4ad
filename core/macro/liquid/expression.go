package liquid

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/text"
)

// use says how a variable's absence is treated where it is read.
type use uint8

const (
	needed use = iota
	tested
	// fallback is the argument of a default, which is needed only if the default applies.
	fallback
)

var literals = map[string]string{"true": "true", "false": "false", "nil": "nil", "null": "nil", "empty": "empty", "blank": "blank"}

// value translates a condition and the filters after it.
func (t *translator) value(how use) string {
	parts := []string{t.condition(t.unlessDefaulted(how))}
	for t.accept("|") != "" {
		parts = append(parts, t.filter(how))
	}
	return "(" + strings.Join(parts, " | ") + ")"
}

// unlessDefaulted returns tested where a default filter is still to come.
func (t *translator) unlessDefaulted(how use) use {
	for i := range t.rest {
		if t.rest[i] == "|" && t.peek(i+1) == "default" {
			return tested
		}
	}
	return how
}

func (t *translator) filter(how use) string {
	name := t.name()
	if _, known := filterTable()[name]; !known {
		t.fail(unknown("filter", name, slices.Sorted(maps.Keys(filterTable()))))
	}
	if t.accept(":") == "" {
		return name
	}
	how, after := t.unlessDefaulted(how), ""
	if name == "default" && how == needed {
		how, after = fallback, t.need(t.peek(0))
	}
	var args []string
	for more := true; more; more = t.accept(",") != "" {
		// The only named argument, allow_false, keeps its place in the list.
		if name == "default" && t.accept("allow_false") != "" {
			t.expect(":")
		}
		args = append(args, t.operand(how))
	}
	return name + ": " + strings.Join(args, ", ") + after
}

// condition groups and and or from the right, as Liquid does.
func (t *translator) condition(how use) string {
	left := t.comparison(how)
	if operator := t.accept("and", "or"); operator != "" {
		return fmt.Sprintf("(%s %s %s)", left, operator, t.condition(how))
	}
	return left
}

func (t *translator) comparison(how use) string {
	if t.accept("not") != "" {
		return "(" + t.comparison(how) + " | _not)"
	}
	left := t.operand(how)
	if operator := t.accept("==", "!=", "<", ">", "<=", ">=", "contains"); operator != "" {
		return fmt.Sprintf("(%s | _compare: %q, %s)", left, operator, t.operand(how))
	}
	return left
}

func (t *translator) operand(how use) string {
	result := t.primary(how)
	for {
		switch t.accept(".", "[") {
		case ".":
			result = fmt.Sprintf("(%s | _property: %s)", result, t.constant(t.name()))
		case "[":
			result = fmt.Sprintf("(%s | _property: %s)", result, t.operand(how))
			t.expect("]")
		default:
			return result
		}
	}
}

func (t *translator) primary(how use) string {
	switch next := t.peek(0); {
	case isQuoted(next):
		return t.constant(unquote(t.next()))
	case numeral().MatchString(next):
		return "(" + t.constant(t.next()) + " | _number)"
	case literals[next] != "":
		return literals[t.next()]
	case identifier().MatchString(next):
		return t.variable(t.next(), how)
	case t.accept("(") != "":
		from := t.operand(how)
		t.expect("..")
		to := t.operand(how)
		t.expect(")")
		return fmt.Sprintf("(%s | _range: %s)", from, to)
	}
	t.expected("a value")
	return ""
}

func (t *translator) variable(name string, how use) string {
	if !t.isOutside(name) {
		return binding(name)
	}
	index, seen := t.indexes[name]
	if !seen {
		index, t.indexes[name] = len(t.Variables), len(t.Variables)
		t.Variables = append(t.Variables, Variable{Name: name, Line: t.tag.line})
	}
	variable := &t.Variables[index]
	if how != needed {
		variable.Tested = true
		return binding(name)
	}
	if t.conditions == 0 && variable.NeededAt == 0 {
		variable.NeededAt = t.tag.line
	}
	return "(" + binding(name) + t.need(name) + ")"
}

func (t *translator) isOutside(name string) bool {
	return identifier().MatchString(name) && literals[name] == "" && t.locals[name] == 0
}

// need returns the filter that asks for a variable from outside if it has no value.
func (t *translator) need(name string) string {
	if !t.isOutside(name) {
		return ""
	}
	return fmt.Sprintf(" | _need: %s, %d", t.constant(name), t.tag.line)
}

const variablePrefix = "v_"

// binding keeps a template's names apart from the engine's keywords and our own names.
func binding(name string) string {
	if name == "forloop" {
		return name
	}
	return variablePrefix + name
}

func (t *translator) constant(content string) string {
	t.constants = append(t.constants, content)
	return constantName(len(t.constants) - 1)
}

func constantName(index int) string { return "c" + strconv.Itoa(index) }

func unknown(kind, name string, known []string) *Error {
	return faultf("unknown %s %q%s", kind, name, text.DidYouMean(name, known, ""))
}
