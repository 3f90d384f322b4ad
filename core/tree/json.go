package tree

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"skillbench/core/text"
)

// JSON parses JSON, with comments and trailing commas allowed.
func JSON(source []byte) (*Node, error) {
	source = text.TrimBOM(source)
	lines := text.IndexLines(source)
	if offset, found := excessNesting(source); found {
		return nil, tooDeep(lines.Line(offset))
	}
	// To hujson, a comment on the last line is unfinished without a newline.
	value, err := hujson.Parse(append(slices.Clip(source), '\n'))
	if err != nil {
		// hujson gives the position only inside its message.
		syntax := &SyntaxError{Line: 1, Column: 1, Message: errors.Unwrap(err).Error()}
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &syntax.Line, &syntax.Column)
		syntax.Line = min(syntax.Line, max(lines.Count(), 1))
		return nil, syntax
	}
	return fromJSON(value, lines), nil
}

// excessNesting runs before the parser, which recurses without a bound.
func excessNesting(source []byte) (offset int, found bool) {
	depth, quoted := 0, false
	for at := 0; at < len(source); at++ {
		switch c := source[at]; {
		case c == '"':
			quoted = !quoted
		case c == '\n':
			quoted = false
		case quoted && c == '\\':
			at++
		case !quoted && (c == '[' || c == '{'):
			if depth++; depth > MaxDepth {
				return at, true
			}
		case !quoted && (c == ']' || c == '}'):
			depth = max(depth-1, 0)
		}
	}
	return 0, false
}

func fromJSON(value hujson.Value, lines *text.Lines) *Node {
	node := &Node{Line: lines.Line(value.StartOffset)}
	switch value := value.Value.(type) {
	case *hujson.Object:
		node.Kind = Map
		for _, member := range value.Members {
			key, child := fromJSON(member.Name, lines), fromJSON(member.Value, lines)
			child.Key, child.KeyLine = key.Value, key.Line
			node.Children = append(node.Children, child)
		}
	case *hujson.Array:
		node.Kind = List
		for _, element := range value.Elements {
			node.Children = append(node.Children, fromJSON(element, lines))
		}
	case hujson.Literal:
		switch value.Kind() {
		case '"':
			node.Kind, node.Value = String, value.String()
		case '0':
			node.Kind, node.Value = Number, string(value)
		case 't', 'f':
			node.Kind, node.Value = Bool, string(value)
		}
	}
	return node
}
