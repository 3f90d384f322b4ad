package liquid

import (
	"slices"
	"strings"
)

func onList(apply func(list []any, args arguments) any) filter {
	return func(_ *run, input any, args arguments) any { return apply(toList(input), args) }
}

func listFilters() map[string]filter {
	return map[string]filter{
		"first": edge(0), "last": edge(-1), "join": join, "slice": slice,
		"array_to_sentence_string": onList(sentence),
		"uniq":                     onList(unique),
		"reverse":                  onList(func(list []any, _ arguments) any { return reversed(list) }),
		"concat":                   onList(func(list []any, args arguments) any { return slices.Concat(list, toList(args.at(0))) }),
		"push":                     onList(func(list []any, args arguments) any { return slices.Concat(list, []any{args.at(0)}) }),
		"unshift":                  onList(func(list []any, args arguments) any { return slices.Concat([]any{args.at(0)}, list) }),
		"pop":                      onList(func(list []any, _ arguments) any { return window(list, 0, len(list)-1) }),
		"shift":                    onList(func(list []any, _ arguments) any { return window(list, 1, len(list)) }),
		"compact": onList(func(list []any, _ arguments) any {
			return slices.DeleteFunc(slices.Clone(list), func(item any) bool { return item == nil })
		}),
		"map": onList(func(list []any, args arguments) any {
			return mapped(list, func(item any) any { return property(nil, item, args) })
		}),
		"sum": onList(func(list []any, _ arguments) any {
			total := 0.0
			for _, item := range list {
				if isNumeric(item) {
					total += toNumber(item)
				}
			}
			return total
		}),
		"sort":         sortBy(func(item any) any { return item }),
		"sort_natural": sortBy(func(item any) any { return strings.ToLower(toText(item)) }),
	}
}

func mapped(list []any, apply func(any) any) []any {
	result := make([]any, len(list))
	for i, item := range list {
		result[i] = apply(item)
	}
	return result
}

// window returns as much of the span as the list holds.
func window[T any](list []T, start, length int) []T {
	start = min(start, len(list))
	return list[start:min(start+max(0, length), len(list))]
}

func reversed(list []any) []any {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// edge makes the filter for one end of a list or a text.
func edge(index int) filter {
	return func(r *run, input any, _ arguments) any {
		if _, isText := input.(string); isText {
			return slice(r, input, arguments{index})
		}
		list, _ := input.([]any)
		return item(list, index)
	}
}

func slice(_ *run, input any, args arguments) any {
	if list, isList := input.([]any); isList {
		return part(list, args)
	}
	return string(part([]rune(toText(input)), args))
}

func part[T any](list []T, args arguments) []T {
	start := args.integer(0, 0)
	if start < 0 {
		start += len(list)
	}
	if start < 0 {
		return nil
	}
	return window(list, start, args.integer(1, 1))
}

func join(r *run, input any, args arguments) any {
	list, separator := toList(input), args.text(0, " ")
	if !r.fits((len(list) - 1) * len(separator)) {
		return nil
	}
	return strings.Join(texts(list), separator)
}

func sentence(list []any, args arguments) any {
	items, connector := texts(list), " "+args.text(0, "and")+" "
	if last := len(items) - 1; last > 1 {
		return strings.Join(items[:last], ", ") + "," + connector + items[last]
	}
	return strings.Join(items, connector)
}

func unique(list []any, _ arguments) any {
	seen := map[any]bool{}
	return slices.DeleteFunc(slices.Clone(list), func(item any) bool {
		switch item.(type) {
		case []any, map[string]any:
			return false
		case int:
			item = toNumber(item)
		}
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

func sortBy(key func(any) any) filter {
	return func(r *run, input any, _ arguments) any {
		return slices.SortedStableFunc(slices.Values(toList(input)), func(a, b any) int {
			if r.failure != nil || r.checked() != nil {
				return 0
			}
			sign, _ := order(key(a), key(b))
			return sign
		})
	}
}
