package liquid

import (
	"bytes"
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/osteele/liquid/filters"
	"github.com/osteele/liquid/values"
)

// filter computes a value. One that cannot calls fail on the run, and its result is then dropped.
type filter func(r *run, input any, args arguments) any

type arguments []any

func (a arguments) at(index int) any { return item(a, index) }

func (a arguments) text(index int, otherwise string) string {
	if a.at(index) == nil {
		return otherwise
	}
	return toText(a[index])
}

func (a arguments) integer(index, otherwise int) int {
	if a.at(index) == nil {
		return otherwise
	}
	return toInteger(a[index])
}

// filterTable holds the filters that a template may name.
var filterTable = sync.OnceValue(func() map[string]filter {
	table := map[string]filter{
		"default": defaultValue,
		"raw":     func(_ *run, input any, _ arguments) any { return input },
		"size":    func(_ *run, input any, _ arguments) any { return size(input) },
		"json":    toJSON, "jsonify": toJSON, "inspect": toJSON,
	}
	for _, family := range []map[string]filter{engineFilters(), numberFilters(), textFilters(), encodingFilters(), listFilters(), dateFilters()} {
		maps.Copy(table, family)
	}
	return table
})

// standard collects the engine's own filters.
type standard map[string]any

func (s standard) AddFilter(name string, function any) { s[name] = function }

// engineFilters are those on which the engine agrees with liquidjs, once every argument is text.
func engineFilters() map[string]filter {
	own, table := standard{}, map[string]filter{}
	filters.AddStandardFilters(own)
	for name := range strings.FieldsSeq(`append prepend capitalize upcase downcase escape url_decode
		remove remove_first remove_last replace_first replace_last`) {
		function := reflect.ValueOf(own[name])
		table[name] = func(r *run, input any, args arguments) any {
			given := []any{toText(input)}
			for _, arg := range args {
				given = append(given, toText(arg))
			}
			result, err := values.Call(function, given)
			if err != nil {
				return r.fail(faultf("%s: %v", name, err))
			}
			return result
		}
	}
	table["xml_escape"] = table["escape"]
	return table
}

func defaultValue(_ *run, input any, args arguments) any {
	allowFalse := truthy(args.at(1))
	if input == nil || input == false && !allowFalse || empty.holds(input) {
		return args.at(0)
	}
	return input
}

func toJSON(r *run, input any, args arguments) any {
	const widestIndent = 10
	var output bytes.Buffer
	encoder := json.NewEncoder(&output)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", strings.Repeat(" ", max(0, min(widestIndent, args.integer(0, 0)))))
	if err := encoder.Encode(input); err != nil {
		return r.fail(faultf("%v", err))
	}
	return strings.TrimSuffix(output.String(), "\n")
}

func numberFilters() map[string]filter {
	binary := func(apply func(a, b float64) float64) filter {
		return func(_ *run, input any, args arguments) any { return apply(toNumber(input), toNumber(args.at(0))) }
	}
	unary := func(apply func(float64) float64) filter {
		return binary(func(a, _ float64) float64 { return apply(a) })
	}
	return map[string]filter{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor),
		"at_least": binary(math.Max), "at_most": binary(math.Min), "round": binary(round),
		"plus":       binary(func(a, b float64) float64 { return a + b }),
		"minus":      binary(func(a, b float64) float64 { return a - b }),
		"times":      binary(func(a, b float64) float64 { return a * b }),
		"modulo":     binary(func(a, b float64) float64 { return math.Mod(math.Mod(a, b)+b, b) }),
		"to_integer": func(_ *run, input any, _ arguments) any { return toInteger(input) },
		"divided_by": func(_ *run, input any, args arguments) any {
			quotient := toNumber(input) / toNumber(args.at(0))
			if truthy(args.at(1)) {
				return math.Floor(quotient)
			}
			return quotient
		},
	}
}

// round moves the decimal point in text, so that 1.005 rounds up as it is written.
func round(number, places float64) float64 {
	shift := func(number float64, by int) float64 {
		shifted, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'f', -1, 64)+"e"+strconv.Itoa(by), 64)
		return shifted
	}
	scaled := shift(number, toInteger(places))
	if math.IsInf(scaled+number, 0) || math.IsNaN(number) {
		return number
	}
	return shift(math.Round(scaled), -toInteger(places))
}
