package macro

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"skillbench/core/tree"
)

// Args are the arguments of one rendering, by name.
type Args map[string]Value

// Value is one argument: its text, and the type that it came with.
type Value struct {
	text string
	kind Type
}

// Typed is text that a person typed. It is a string unless the macro's hint says otherwise.
func Typed(text string) Value { return Value{text, String} }

func (v Value) String() string { return v.text }

// ParseArgs reads a JSON object, if one is given, and then KEY=VALUE pairs, which win.
func ParseArgs(object string, pairs []string) (Args, error) {
	args := Args{}
	if object != "" {
		node, err := tree.JSON([]byte(object))
		if err != nil {
			return nil, fmt.Errorf("--args is not JSON: %w", err)
		}
		if !node.Is(tree.Map) {
			return nil, errors.New(`--args must be a JSON object, such as {"pr": 42}`)
		}
		args = ArgsOf(node)
	}
	for _, pair := range pairs {
		name, value, paired := strings.Cut(pair, "=")
		if !paired || name == "" {
			return nil, fmt.Errorf("--arg takes NAME=VALUE, not %q", pair)
		}
		args[name] = Typed(value)
	}
	return args, nil
}

// ArgsOf reads a map. An object or array becomes its JSON text, and a null is no argument.
func ArgsOf(node *tree.Node) Args {
	args := Args{}
	for _, member := range node.Members() {
		switch member.Kind {
		case tree.Null:
		case tree.String:
			args[member.Key] = Typed(member.Value)
		case tree.Number:
			args[member.Key] = Value{member.Value, Number}
		case tree.Bool:
			args[member.Key] = Value{member.Value, Boolean}
		default:
			args[member.Key] = Value{jsonText(member), JSON}
		}
	}
	return args
}

// jsonText writes a node compactly, with its keys in the order given.
func jsonText(node *tree.Node) string {
	parts := make([]string, len(node.Children))
	for i, child := range node.Children {
		parts[i] = jsonText(child)
		if node.Is(tree.Map) {
			parts[i] = jsonString(child.Key) + ":" + parts[i]
		}
	}
	switch node.Kind {
	case tree.Map:
		return "{" + strings.Join(parts, ",") + "}"
	case tree.List:
		return "[" + strings.Join(parts, ",") + "]"
	case tree.String:
		return jsonString(node.Value)
	case tree.Null:
		return "null"
	}
	return node.Value
}

func jsonString(content string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(content)
	return strings.TrimSuffix(quoted.String(), "\n")
}

// as returns the value for the template, and whether it is of the hinted type.
func (v Value) as(hinted Type) (any, bool) {
	if hinted == Any || hinted == String {
		hinted = ""
	}
	switch cmp.Or(hinted, v.kind) {
	case Number:
		number, err := strconv.ParseFloat(strings.TrimSpace(v.text), 64)
		return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	case Boolean:
		truth, err := strconv.ParseBool(strings.TrimSpace(v.text))
		return truth, err == nil
	case JSON:
		return v.text, json.Valid([]byte(v.text))
	}
	return v.text, true
}
