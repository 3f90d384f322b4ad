// Package liquid renders Liquid as liquidjs reads it, within fixed limits and with no access to files.
//
// The engine is github.com/osteele/liquid, which follows another dialect and bounds nothing. So Parse
// translates a template into the small part of that dialect on which the two agree: each text and string
// becomes a constant, and each comparison, range and output goes through a filter or tag of ours.
package liquid

import (
	"fmt"
	"time"
)

// The limits of one template and one rendering.
const (
	MaxTags       = 20_000
	MaxWords      = 100_000
	MaxTagWords   = 1_000
	MaxOutput     = 8 << 20
	MaxIterations = 1_000_000
	MaxTime       = 2 * time.Second
	// maxWork bounds the sizes of all the values that filters return, added up.
	maxWork = 64 * MaxOutput
)

// Template is a template that parses. It is safe for concurrent use.
type Template struct {
	// Variables are those that the template reads before it sets them, in order of first use.
	Variables []Variable

	// program has one tag a line, and lines gives the source line of each.
	program   string
	lines     []int
	constants []string
	tags      []Tag
}

// Variable is a value that a template takes from outside.
type Variable struct {
	Name string
	// Line is the first use, and NeededAt the first that no default or condition around it guards, or 0.
	Line, NeededAt int
	// Tested is set where a condition or a default allows for the variable's absence.
	Tested bool
}

// Tag is a tag of the caller's, which prints text. It takes at most one option.
type Tag struct {
	Name, Option string
	// Choices are the option's values. None means any.
	Choices []string
}

// Context is what one rendering takes from outside.
type Context struct {
	// Values hold strings, float64s and booleans.
	Values map[string]any
	Now    time.Time
	// Absent is asked for a variable that is used unguarded and has no value.
	Absent func(name string, line int) (string, error)
	// Tag returns what one of the caller's tags prints. The option is nil where none was given.
	Tag func(name string, option *string) (string, error)
}

// Error is a fault in a template, or a limit that it passed.
type Error struct {
	Line      int
	Message   string
	OverLimit bool
}

func (e *Error) Error() string { return e.Message }

func faultf(format string, args ...any) *Error { return &Error{Message: fmt.Sprintf(format, args...)} }

func limitf(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...), OverLimit: true}
}

func (e *Error) at(line int) *Error {
	e.Line = line
	return e
}
