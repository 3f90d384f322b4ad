// Package tree reads JSON, YAML and TOML into one ordered tree that knows its lines.
// Every method works on a nil *Node, so lookups chain without checks.
package tree

import (
	"fmt"
	"path"
	"strings"

	"skillbench/core/repo"
)

// Bounds on a document, past which it is refused.
const (
	MaxDepth = 100
	// MaxAliasNodes is how many nodes YAML aliases may add when they are expanded.
	MaxAliasNodes = 100_000
)

// Kind is the type of a node.
type Kind uint8

// The kinds of node. Dates and times are strings.
const (
	Null Kind = iota
	String
	Number
	Bool
	List
	Map
)

func (k Kind) String() string {
	return [...]string{"nothing", "a string", "a number", "a boolean", "a list", "a mapping"}[k]
}

// Node is one value.
type Node struct {
	Kind Kind
	// Value is a scalar's text, with quotes and escapes resolved.
	Value string
	// Key and KeyLine are set on the members of a Map.
	Key     string
	KeyLine int
	// Line and Column, from 1, are where the value starts. Only YAML has columns.
	Line, Column int
	// Plain marks a YAML scalar without quotes or a block indicator, and Flow a [list] or {map}.
	Plain, Flow bool
	// Children are a List's items or a Map's members, in the order written.
	Children []*Node
}

// Get follows keys through maps, and returns nil if one is missing. Of two equal keys the last wins.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		var found *Node
		for _, member := range n.Members() {
			if member.Key == key {
				found = member
			}
		}
		n = found
	}
	return n
}

// Is reports whether the node exists and has the kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Text returns a scalar's value, or "".
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.Value
}

// True reports whether the node is the boolean true.
func (n *Node) True() bool { return n.Is(Bool) && strings.EqualFold(n.Value, "true") }

// Members returns a map's members, or nil.
func (n *Node) Members() []*Node {
	if !n.Is(Map) {
		return nil
	}
	return n.Children
}

// Items returns a list's items. Many formats let one value stand for a list of one, so it does here.
func (n *Node) Items() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Children
	}
	return []*Node{n}
}

// Strings returns the text of the scalars among Items.
func (n *Node) Strings() []string {
	var values []string
	for _, item := range n.Items() {
		if item.Kind != List && item.Kind != Map {
			values = append(values, item.Value)
		}
	}
	return values
}

// Keys returns a map's keys in the order written.
func (n *Node) Keys() []string {
	var keys []string
	for _, member := range n.Members() {
		keys = append(keys, member.Key)
	}
	return keys
}

// SyntaxError is a document that does not parse, or that is past a bound.
type SyntaxError struct {
	Line, Column int
	Message      string
	// OverLimit is set where the document may be valid but was refused.
	OverLimit bool
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func tooDeep(line int) error {
	return &SyntaxError{Line: line, Column: 1, Message: fmt.Sprintf("nested more than %d levels deep", MaxDepth), OverLimit: true}
}

// Read parses a file by its extension. A name with none of TOML's or YAML's is JSON.
// The error is one of repo.Read's, or a *SyntaxError.
func Read(r *repo.Repo, name string) (*Node, error) {
	source, err := r.Read(name)
	if err != nil {
		return nil, err
	}
	switch path.Ext(name) {
	case ".toml":
		return TOML(source)
	case ".yml", ".yaml":
		return YAML(source)
	}
	return JSON(source)
}
