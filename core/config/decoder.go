package config

import (
	"fmt"
	"slices"

	"skillbench/core/tree"
)

// decoder reads typed values from the tree and keeps the fault nearest the top of the file.
// Each method takes a missing node as an empty value.
type decoder struct{ first *Error }

func (d *decoder) report(err *Error) {
	if d.first == nil || err.Line < d.first.Line {
		d.first = err
	}
}

func (d *decoder) fail(line int, format string, args ...any) {
	d.report(&Error{line, fmt.Sprintf(format, args...)})
}

func (d *decoder) expect(node *tree.Node, kind tree.Kind, what string) bool {
	if node != nil && !node.Is(kind) {
		subject := "this item"
		if node.Key != "" {
			subject = fmt.Sprintf("%q", node.Key)
		}
		d.fail(node.Line, "%s must be %s", subject, what)
	}
	return node.Is(kind)
}

func (d *decoder) members(node *tree.Node) []*tree.Node {
	d.expect(node, tree.Map, "a table")
	return node.Members()
}

// table checks that node is a table with no key but the given ones.
func (d *decoder) table(node *tree.Node, keys ...string) {
	for _, member := range d.members(node) {
		if !slices.Contains(keys, member.Key) {
			d.report(Setting{member.Key, member.KeyLine}.Unknown("key", keys))
		}
	}
}

func (d *decoder) items(node *tree.Node) []*tree.Node {
	if !d.expect(node, tree.List, "a list") {
		return nil
	}
	return node.Children
}

func (d *decoder) text(node *tree.Node) string {
	d.expect(node, tree.String, "a string")
	return node.Text()
}

func (d *decoder) choice(node *tree.Node, choices ...string) string {
	if d.expect(node, tree.String, "a string") && !slices.Contains(choices, node.Value) {
		d.report(Setting{node.Value, node.Line}.Unknown("value", choices))
	}
	return node.Text()
}

func (d *decoder) settings(node *tree.Node) []Setting {
	var settings []Setting
	for _, item := range d.items(node) {
		settings = append(settings, Setting{d.text(item), item.Line})
	}
	return settings
}

func (d *decoder) texts(node *tree.Node) []string {
	var texts []string
	for _, item := range d.items(node) {
		texts = append(texts, d.text(item))
	}
	return texts
}
