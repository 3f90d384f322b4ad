package tree

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML parses the first document, expanding aliases and merge keys. An empty one is nil.
// Repeated keys are kept, so that a caller can report them.
func YAML(source []byte) (*Node, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		return nil, yamlError(err)
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	var expansion yamlExpansion
	return expansion.convert(document.Content[0], 0, 0)
}

func yamlError(err error) error {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &SyntaxError{Line: 1, Column: 1, Message: err.Error()}
	}
	mark := load.Mark
	// An unclosed quote or bracket is noticed far from where it opened.
	if load.ContextMark.Line > 0 && !strings.Contains(load.ContextMsg, "block") && !strings.Contains(load.ContextMsg, "plain") {
		mark = load.ContextMark
	}
	return &SyntaxError{Line: max(mark.Line, 1), Column: max(mark.Column, 1), Message: load.Message}
}

type yamlExpansion struct{ aliasNodes int }

// convert is given the line of the outermost alias being expanded, or 0.
func (x *yamlExpansion) convert(from *yaml.Node, depth, aliasLine int) (*Node, error) {
	if depth > MaxDepth {
		return nil, tooDeep(from.Line)
	}
	if from.Kind == yaml.AliasNode {
		if aliasLine == 0 {
			aliasLine = from.Line
		}
		return x.convert(from.Alias, depth+1, aliasLine)
	}
	if aliasLine > 0 {
		if x.aliasNodes++; x.aliasNodes > MaxAliasNodes {
			message := fmt.Sprintf("aliases expand to more than %d values", MaxAliasNodes)
			return nil, &SyntaxError{Line: aliasLine, Column: 1, Message: message, OverLimit: true}
		}
	}
	node := &Node{Line: from.Line, Column: from.Column, Flow: from.Style&yaml.FlowStyle != 0}
	if from.Kind == yaml.ScalarNode {
		node.Plain = from.Style == 0
		if node.Kind = scalarKind(from.ShortTag()); node.Kind != Null {
			node.Value = from.Value
		}
		return node, nil
	}
	node.Kind, node.Children = List, make([]*Node, len(from.Content))
	for i, content := range from.Content {
		var err error
		if node.Children[i], err = x.convert(content, depth+1, aliasLine); err != nil {
			return nil, err
		}
	}
	if from.Kind == yaml.MappingNode {
		node.Kind, node.Children = Map, pairUp(node.Children)
	}
	return node, nil
}

// pairUp turns alternating keys and values into members. Merged members go last, unless already set.
func pairUp(flat []*Node) []*Node {
	var members, merged []*Node
	for i := 0; i+1 < len(flat); i += 2 {
		key, value := flat[i], flat[i+1]
		if key.Plain && key.Value == "<<" {
			for _, source := range value.Items() {
				merged = append(merged, source.Members()...)
			}
			continue
		}
		value.Key, value.KeyLine = key.Value, key.Line
		members = append(members, value)
	}
	if len(merged) == 0 {
		return members
	}
	set := map[string]bool{}
	for _, member := range members {
		set[member.Key] = true
	}
	for _, member := range merged {
		if !set[member.Key] {
			set[member.Key], members = true, append(members, member)
		}
	}
	return members
}

func scalarKind(tag string) Kind {
	switch tag {
	case "!!null":
		return Null
	case "!!bool":
		return Bool
	case "!!int", "!!float":
		return Number
	}
	return String
}
