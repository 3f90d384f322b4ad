package liquid

import (
	"time"

	"github.com/osteele/liquid/values"
	"github.com/osteele/tuesday"

	"skillbench/core/text"
)

// wideField finds a width that would pad a date's field to a great length.
var wideField = text.Pattern(`%[-_^#:0]*[1-9]\d\d`)

func dateFilters() map[string]filter {
	fixed := func(format string) filter {
		return func(r *run, input any, _ arguments) any { return r.date(input, arguments{format}) }
	}
	return map[string]filter{
		"date":                (*run).date,
		"date_to_xmlschema":   fixed("%Y-%m-%dT%H:%M:%S%:z"),
		"date_to_rfc822":      fixed("%a, %d %b %Y %H:%M:%S %z"),
		"date_to_string":      fixed("%d %b %Y"),
		"date_to_long_string": fixed("%d %B %Y"),
	}
}

// date prints in UTC, and leaves alone what is not a date.
func (r *run) date(input any, args arguments) any {
	const longestFormat = 1 << 10
	format := args.text(0, "%A, %B %-e, %Y at %-l:%M %P %z")
	if len(format) > longestFormat || wideField().MatchString(format) {
		return r.fail(limitf("the date format is too long or too wide"))
	}
	if len(args) > 1 {
		return r.fail(faultf("date takes no time zone here: dates are in UTC"))
	}
	moment, isDate := r.moment(toText(input))
	if !isDate {
		return input
	}
	return r.outcome(tuesday.Strftime(format, moment.UTC()))
}

func (r *run) moment(written string) (time.Time, bool) {
	if written == "now" || written == "today" {
		return r.Now, true
	}
	if moment, err := time.Parse("2006-01-02T15:04:05", written); err == nil {
		return moment, true
	}
	moment, err := values.ParseDate(written)
	if _, offset := moment.Zone(); moment.Location() == time.Local && !statesInstant().MatchString(written) {
		// The engine reads a date without a zone as local, which would make the output depend on the machine.
		moment = moment.Add(time.Duration(offset) * time.Second)
	}
	return moment, err == nil
}

// statesInstant matches a Unix time, and a time that ends in its zone.
var statesInstant = text.Pattern(`^-?\d+$|:\d\d(?:\.\d+)? ?(?:[+-]\d\d:?\d\d|[A-Z]+)(?: \d{4})?$`)
