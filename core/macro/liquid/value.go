package liquid

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"skillbench/core/text"
)

// A value is nil, a bool, a string, a number (int or float64), a list ([]any), a keyword, or a loop's map.

// keyword is a literal that equals a whole class of values.
type keyword uint8

const (
	empty keyword = iota
	blank
)

var (
	decimal       = text.Pattern(`^[+-]?\d+(?:\.\d+)?$`)
	integerPrefix = text.Pattern(`^[+-]?\d+`)
)

func truthy(value any) bool { return value != nil && value != false }

func toText(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case bool:
		return strconv.FormatBool(value)
	case int:
		return strconv.Itoa(value)
	case float64:
		return formatNumber(value)
	case []any:
		return strings.Join(texts(value), "")
	}
	return ""
}

func texts(list []any) []string {
	result := make([]string, len(list))
	for i, item := range list {
		result[i] = toText(item)
	}
	return result
}

// formatNumber writes a number as JavaScript does.
func formatNumber(number float64) string {
	switch size := math.Abs(number); {
	case size == 0:
		return "0"
	case math.IsInf(number, 0):
		return strings.NewReplacer("+", "", "Inf", "Infinity").Replace(strconv.FormatFloat(number, 'f', -1, 64))
	case size >= 1e21 || size < 1e-6:
		return strings.Replace(strconv.FormatFloat(number, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func asNumber(value any) (float64, bool) {
	switch value := value.(type) {
	case int:
		return float64(value), true
	case float64:
		return value, true
	}
	return 0, false
}

// toNumber reads text as far as it is a number, so "3px" is 3 and "px" is 0.
func toNumber(value any) float64 {
	number, _ := asNumber(value)
	if digits, isText := value.(string); isText {
		if digits = strings.TrimSpace(digits); !decimal().MatchString(digits) {
			digits = integerPrefix().FindString(digits)
		}
		number, _ = strconv.ParseFloat(digits, 64)
	}
	if value == true {
		return 1
	}
	return number
}

// toInteger stays far enough inside an int for two results to be added.
func toInteger(value any) int {
	const bound = math.MaxInt >> 2
	if number := toNumber(value); !math.IsNaN(number) {
		return int(max(-bound, min(bound, number)))
	}
	return 0
}

func toList(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func size(value any) int {
	if content, isText := value.(string); isText {
		return utf8.RuneCountInString(content)
	}
	list, _ := value.([]any)
	return len(list)
}

// itemWeight is what an item adds to the weight of its list.
const itemWeight = 8

// weigh estimates a value's bytes, and stops counting once past the limit.
func weigh(value any, limit int) int {
	content, _ := value.(string)
	list, _ := value.([]any)
	weight := len(content) + itemWeight*len(list)
	for i := 0; i < len(list) && weight <= limit; i++ {
		weight += weigh(list[i], limit-weight)
	}
	return weight
}

func equal(a, b any) bool {
	if class, ok := a.(keyword); ok {
		return class.holds(b)
	}
	if class, ok := b.(keyword); ok {
		return class.holds(a)
	}
	switch a := a.(type) {
	case []any:
		other, isList := b.([]any)
		return isList && slices.EqualFunc(a, other, equal)
	case int, float64:
		other, isNumber := asNumber(b)
		return isNumber && toNumber(a) == other
	case map[string]any:
		return false
	}
	return a == b
}

func (k keyword) holds(value any) bool {
	switch value := value.(type) {
	case string:
		return value == "" || k == blank && strings.TrimSpace(value) == ""
	case []any:
		return len(value) == 0
	}
	return k == blank && !truthy(value)
}

// order compares two texts as text and anything else as numbers, if both read as numbers.
func order(a, b any) (sign int, ordered bool) {
	first, firstIsText := a.(string)
	second, secondIsText := b.(string)
	if firstIsText && secondIsText {
		return strings.Compare(first, second), true
	}
	return cmp.Compare(toNumber(a), toNumber(b)), isNumeric(a) && isNumeric(b)
}

func isNumeric(value any) bool {
	if content, isText := value.(string); isText {
		return decimal().MatchString(strings.TrimSpace(content))
	}
	number, isNumber := asNumber(value)
	return isNumber && !math.IsNaN(number)
}
