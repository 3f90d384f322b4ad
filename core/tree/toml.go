package tree

import (
	"errors"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"skillbench/core/text"
)

// TOML parses a TOML document.
func TOML(source []byte) (*Node, error) {
	source = text.TrimBOM(source)
	// Only the decoder checks that no key is defined twice; only the parser gives positions.
	if err := toml.Unmarshal(source, &struct{}{}); err != nil {
		return nil, tomlError(err)
	}
	b := tomlBuilder{lines: text.IndexLines(source), members: map[memberOf]*Node{}}
	root := &Node{Kind: Map, Line: 1}
	var parser unstable.Parser
	parser.Reset(source)
	for table := root; parser.NextExpression(); {
		switch expression := parser.Expression(); expression.Kind {
		case unstable.KeyValue:
			b.set(table, expression)
		case unstable.Table:
			table = b.reach(root, expression)
		case unstable.ArrayTable:
			list := b.reach(root, expression)
			table = &Node{Kind: Map, Line: b.line}
			list.Kind, list.Children = List, append(list.Children, table)
		}
	}
	return root, nil
}

func tomlError(err error) error {
	syntax := &SyntaxError{Line: 1, Column: 1, Message: err.Error()}
	if decode, ok := errors.AsType[*toml.DecodeError](err); ok {
		syntax.Line, syntax.Column = decode.Position()
	}
	return syntax
}

type memberOf struct {
	table *Node
	key   string
}

type tomlBuilder struct {
	lines   *text.Lines
	members map[memberOf]*Node
	// line is that of the latest key.
	line int
}

// reach returns the node that an expression's dotted key names, making tables on the way.
func (b *tomlBuilder) reach(node *Node, expression *unstable.Node) *Node {
	for keys := expression.Key(); keys.Next(); {
		if node.Kind == List && len(node.Children) > 0 {
			node = node.Children[len(node.Children)-1]
		}
		b.line = b.lines.Line(int(keys.Node().Raw.Offset))
		member := memberOf{node, string(keys.Node().Data)}
		if b.members[member] == nil {
			b.members[member] = &Node{Kind: Map, Key: member.key, KeyLine: b.line, Line: b.line}
			node.Children = append(node.Children, b.members[member])
		}
		node = b.members[member]
	}
	return node
}

func (b *tomlBuilder) set(table *Node, keyValue *unstable.Node) {
	b.fill(b.reach(table, keyValue), keyValue.Value())
}

func (b *tomlBuilder) fill(node *Node, value *unstable.Node) {
	if node.Line = b.line; value.Raw.Length > 0 {
		node.Line = b.lines.Line(int(value.Raw.Offset))
	}
	switch value.Kind {
	case unstable.InlineTable:
		node.Kind = Map
		for members := value.Children(); members.Next(); {
			b.set(node, members.Node())
		}
	case unstable.Array:
		node.Kind = List
		for items := value.Children(); items.Next(); {
			item := &Node{}
			b.fill(item, items.Node())
			node.Children = append(node.Children, item)
		}
	case unstable.Bool:
		node.Kind, node.Value = Bool, string(value.Data)
	case unstable.Integer, unstable.Float:
		node.Kind, node.Value = Number, string(value.Data)
	default:
		node.Kind, node.Value = String, string(value.Data)
	}
}
