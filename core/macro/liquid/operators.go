package liquid

import (
	"slices"
	"strings"
)

// operators are the filters that the translation writes. A template cannot name them.
func operators() map[string]filter {
	return map[string]filter{
		"_not":      func(_ *run, input any, _ arguments) any { return !truthy(input) },
		"_number":   func(_ *run, input any, _ arguments) any { return toNumber(input) },
		"_compare":  compare,
		"_property": property,
		"_range":    (*run).numbers,
		"_items":    loopItems,
		"_need":     (*run).need,
		"_cycle":    (*run).cycle,
		"_tag":      (*run).customTag,
	}
}

func compare(_ *run, left any, args arguments) any {
	operator, right := args.text(0, ""), args.at(1)
	switch operator {
	case "==":
		return equal(left, right)
	case "!=":
		return !equal(left, right)
	case "contains":
		if content, isText := left.(string); isText {
			return right != nil && strings.Contains(content, toText(right))
		}
		list, _ := left.([]any)
		return slices.ContainsFunc(list, func(item any) bool { return equal(item, right) })
	}
	sign, ordered := order(left, right)
	switch {
	case !ordered:
		return false
	case sign < 0:
		return operator == "<" || operator == "<="
	case sign > 0:
		return operator == ">" || operator == ">="
	}
	return operator == "<=" || operator == ">="
}

func property(_ *run, input any, args arguments) any {
	key := args.at(0)
	switch input := input.(type) {
	case map[string]any:
		return input[toText(key)]
	case string:
		if key == "size" {
			return size(input)
		}
	case []any:
		switch {
		case key == "size":
			return len(input)
		case key == "first":
			return item(input, 0)
		case key == "last":
			return item(input, -1)
		case isNumeric(key):
			return item(input, toInteger(key))
		}
	}
	return nil
}

// item counts a negative index from the end.
func item(list []any, index int) any {
	if index < 0 {
		index += len(list)
	}
	if index < 0 || index >= len(list) {
		return nil
	}
	return list[index]
}

func (r *run) numbers(from any, args arguments) any {
	first, last := toInteger(from), args.integer(0, 0)
	if last-first >= MaxIterations {
		return r.fail(tooManyIterations())
	}
	list := make([]any, max(0, last-first+1))
	for i := range list {
		list[i] = first + i
	}
	return list
}

// loopItems takes the offset, the limit and whether to reverse, and applies them in that order.
func loopItems(_ *run, input any, args arguments) any {
	list, _ := input.([]any)
	if content, isText := input.(string); isText && content != "" {
		list = []any{content}
	}
	list = window(list, max(0, args.integer(0, 0)), args.integer(1, len(list)))
	if truthy(args.at(2)) {
		return reversed(list)
	}
	return list
}

func (r *run) need(input any, args arguments) any {
	if input != nil {
		return input
	}
	return r.outcome(r.Absent(args.text(0, ""), args.integer(1, 0)))
}

func (r *run) outcome(content string, err error) any {
	if err != nil {
		return r.fail(err)
	}
	return content
}

func (r *run) cycle(group any, args arguments) any {
	turn := r.cycles[toText(group)]
	r.cycles[toText(group)]++
	return args[turn%len(args)]
}

func (r *run) customTag(index any, args arguments) any {
	tag := r.tags[toInteger(index)]
	if args.at(0) == nil {
		return r.outcome(r.Tag(tag.Name, nil))
	}
	option := args.text(0, "")
	if err := tag.check(option); err != nil {
		return r.fail(err)
	}
	return r.outcome(r.Tag(tag.Name, &option))
}
