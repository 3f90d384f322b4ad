// Package spec reads the VERIFY BY clauses of a spec, and proves them through the command contract.
package spec

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

// The proof types, and the scopes that test takes.
var (
	Types  = []string{"static", "test", "contract", "property", "model", "perf", "security", "manual", "monitor"}
	Scopes = []string{"unit", "integration", "e2e"}
)

// Clause is one VERIFY BY type[:scope]:adapter:artifact[#selector].
type Clause struct {
	Line      int    `json:"line"`
	Reference string `json:"reference"`
	// Type is empty for an untyped reference, which has no other part.
	Type     string `json:"type,omitempty"`
	Scope    string `json:"scope,omitempty"`
	Adapter  string `json:"adapter,omitempty"`
	Artifact string `json:"artifact,omitempty"`
	Selector string `json:"selector,omitempty"`

	start int
}

var (
	clauseLine = text.Pattern("(?m)^[ \t]*VERIFY BY[ \t]+(?:`([^`\r\n]+)`|([^\r\n]*\\S))")
	// typed finds a clause whose type may be unknown. It leaves out a path, a URL, a test's name with ::, and a sentence with a colon.
	typed = text.Pattern(`^[A-Za-z][\w-]*:[^\s:/]`)
)

// Clauses returns a spec's clauses in order. Those in code blocks and comments are examples.
func Clauses(doc *markdown.Doc) []Clause {
	if !doc.Has("VERIFY BY") {
		return nil
	}
	examples := exampleRanges(doc)
	var clauses []Clause
	for _, at := range clauseLine().FindAllSubmatchIndex(doc.Body(), -1) {
		reference := text.Range{Start: doc.BodyStart + max(at[2], at[4]), End: doc.BodyStart + max(at[3], at[5])}
		next := sort.Search(len(examples), func(i int) bool { return examples[i].End > reference.Start })
		if next == len(examples) || !examples[next].Holds(reference.Start) {
			clause := parse(reference.Of(doc.Source))
			clause.Line, clause.start = doc.Lines().Line(reference.Start), reference.Start
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

func exampleRanges(doc *markdown.Doc) (ranges []text.Range) {
	for _, fence := range doc.Fences() {
		ranges = append(ranges, fence.Lines...)
	}
	for _, comment := range doc.Comments() {
		ranges = append(ranges, comment.Range)
	}
	slices.SortFunc(ranges, func(a, b text.Range) int { return a.Start - b.Start })
	return ranges
}

func parse(reference string) Clause {
	c := Clause{Reference: reference}
	body, selector, _ := strings.Cut(reference, "#")
	kind, rest := cutPart(body)
	if !typed().MatchString(reference) && (!slices.Contains(Types, kind) || kind == body) {
		return c
	}
	c.Type, c.Selector = kind, selector
	c.Adapter, c.Artifact = cutPart(rest)
	// A word before an adapter is a scope, even where it is not a valid one.
	second, third := cutPart(c.Artifact)
	if c.Type == "test" && slices.Contains(Scopes, c.Adapter) || isPlaceholder(second) && !isPlaceholder(c.Adapter) {
		c.Scope, c.Adapter, c.Artifact = c.Adapter, second, third
	}
	return c
}

func cutPart(parts string) (first, rest string) {
	first, rest, _ = strings.Cut(parts, ":")
	return strings.TrimSpace(first), strings.TrimSpace(rest)
}

func isPlaceholder(word string) bool {
	_, is := contract.FromPlaceholder(word)
	return is
}

// Automated reports whether a command proves the clause, rather than a person or a monitor.
func (c Clause) Automated() bool { return c.Type != "" && c.Type != "manual" && c.Type != "monitor" }

// Fault is why a clause cannot run, by the part at fault.
type Fault struct {
	Code    Code
	At      text.Range
	Message string
	// Meant is the word that the part is probably a slip for.
	Meant string
	// Slot is set where binding it would mend the clause.
	Slot contract.Slot
}

// Code is the spec language's name for a kind of fault.
type Code string

// The kinds of fault.
const (
	UnresolvedAdapter Code = "SOL-V002"
	UnknownType       Code = "SOL-V009"
)

// Help is the next step.
func (f *Fault) Help() string {
	switch {
	case f.Meant != "":
		return fmt.Sprintf("did you mean %s?", f.Meant)
	case f.Slot != "":
		return f.Slot.HowToBind()
	case f.Code == UnknownType:
		return "write TYPE:ADAPTER:ARTIFACT, where TYPE is " + text.Series(Types, "or")
	}
	return "name a slot as the adapter, such as cmdTest"
}

// Resolve returns the entry that runs an automated clause, or else its fault.
func (c Clause) Resolve(scopes contract.Scopes) (contract.Entry, *Fault) {
	if fault := c.typeFault(); fault != nil {
		return contract.Entry{}, fault
	}
	fault := &Fault{Code: UnresolvedAdapter, At: c.span(len(c.Type)+len(c.Scope), c.Adapter)}
	slot, isSlot := contract.FromLabel(c.Adapter)
	entry := scopes.Entry(slot)
	switch {
	case !isSlot:
		fault.Message = fmt.Sprintf("the adapter %q is not a slot of the contract", c.Adapter)
	case entry.State == contract.Bound:
		return entry, nil
	case entry.State == contract.NotApplicable:
		fault.Message, fault.Slot = fmt.Sprintf("the adapter %s is %s", c.Adapter, entry.Binding), slot
	default:
		fault.Message, fault.Slot = fmt.Sprintf("the adapter %s is not bound", c.Adapter), slot
		if meant, misspelt := slot.Misspelt(); misspelt {
			fault.Meant, fault.Slot = meant.Placeholder(), ""
		}
	}
	return entry, fault
}

func (c Clause) typeFault() *Fault {
	word, known, offset := c.Type, Types, 0
	if slices.Contains(Types, c.Type) {
		word, known, offset = c.Scope, Scopes, len(c.Type)
	}
	fault := &Fault{Code: UnknownType, At: c.span(offset, word)}
	switch {
	case offset == 0:
		fault.Message = fmt.Sprintf("%q is not a proof type", word)
	case c.Scope != "" && c.Type != "test":
		fault.Message = fmt.Sprintf("only test takes a scope, and %s has %q", c.Type, word)
		return fault
	case !slices.Contains(Scopes, cmp.Or(c.Scope, Scopes[0])):
		fault.Message = fmt.Sprintf("%q is not a scope of test, which takes %s", word, text.Series(Scopes, "or"))
	default:
		return nil
	}
	fault.Meant, _ = text.Nearest(word, known)
	return fault
}

// span finds a part of the reference, from an offset on.
func (c Clause) span(offset int, word string) text.Range {
	offset += strings.Index(c.Reference[offset:], word)
	return text.Range{Start: c.start + offset, End: c.start + offset + len(word)}
}
