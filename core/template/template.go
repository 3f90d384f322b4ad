// Package template fills the {{placeholders}} of a task template. It is plain substitution, not Liquid.
package template

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

var placeholder = text.Pattern(`\{\{-?[ \t]*([A-Za-z_](?:[\w-]*\w)?)[ \t]*-?\}\}`)

// Placeholder is one {{name}}.
type Placeholder struct {
	Name string
	// Range includes the braces.
	text.Range
	NameRange text.Range
}

// Slot returns the slot that the placeholder stands for, if it is a command's.
func (p Placeholder) Slot() (contract.Slot, bool) { return contract.FromPlaceholder(p.Name) }

// Placeholders returns those of a template in order. Other forms, such as {{vendor:x}}, are someone else's.
func Placeholders(source []byte) []Placeholder {
	var found []Placeholder
	for _, at := range placeholder().FindAllSubmatchIndex(source, -1) {
		found = append(found, Placeholder{string(source[at[2]:at[3]]), text.Range{Start: at[0], End: at[1]}, text.Range{Start: at[2], End: at[3]}})
	}
	return found
}

// Filled is a rendered template.
type Filled struct {
	Text string
	// Names are the template's placeholders other than commands, and Unfilled those of them that had no value.
	Names, Unfilled []string
}

// UnboundError names the slots that a template needs and the contract lacks. Place is the first one's use.
type UnboundError struct {
	Place text.Place
	Slots []contract.Slot
}

func (e *UnboundError) Error() string {
	first := e.Slots[0]
	next := first.HowToBind() + " (or --na REASON)"
	if meant, misspelt := first.Misspelt(); misspelt {
		next = fmt.Sprintf("did you mean {{%s}}?", meant.Placeholder())
	}
	const listed = 10
	others := ""
	if len(e.Slots) > 1 {
		others = ", nor is " + contract.Names(e.Slots[1:min(len(e.Slots), listed)], "or")
	}
	return fmt.Sprintf("%s: {{%s}} needs %s, which is not bound%s; %s", e.Place, first.Placeholder(), first, others, next)
}

// MaxOutput bounds a rendered template, as a macro is bounded.
const MaxOutput = 2 * repo.MaxFileSize

// Fill renders the template that was read from name. Commands come from the working folder's contract,
// and the rest from args, or else from git and the clock. It makes one pass, so a value is never filled in turn.
func Fill(ctx context.Context, s *snapshot.Snapshot, name string, source []byte, args map[string]string) (Filled, error) {
	source = text.TrimBOM(source)
	found := Placeholders(source)
	filled := Filled{Names: plainNames(found)}
	wanted := slices.DeleteFunc(slices.Clone(filled.Names), func(name string) bool {
		_, given := args[name]
		return given
	})
	// Starting git takes about as long as reading the contract, so both happen at once.
	var derived map[string]string
	var deriveErr error
	var deriving sync.WaitGroup
	deriving.Go(func() { derived, deriveErr = derive(ctx, s.Repo, wanted) })
	values, err := commands(s, name, source, found)
	deriving.Wait()
	if err := cmp.Or(err, deriveErr); err != nil {
		return Filled{}, err
	}
	for _, name := range filled.Names {
		if value, given := args[name]; given {
			values[name] = value
		} else if derived[name] != "" {
			values[name] = derived[name]
		} else {
			filled.Unfilled = append(filled.Unfilled, name)
		}
	}
	filled.Text, err = substitute(name, source, found, values)
	return filled, err
}

func plainNames(found []Placeholder) (names []string) {
	seen := map[string]bool{}
	for _, p := range found {
		if _, isSlot := p.Slot(); !isSlot && !seen[p.Name] {
			names, seen[p.Name] = append(names, p.Name), true
		}
	}
	return names
}

// commands returns the value of each {{cmd...}}. The contract is not read for a template that has none.
func commands(s *snapshot.Snapshot, name string, source []byte, found []Placeholder) (map[string]string, error) {
	values := map[string]string{}
	var unbound UnboundError
	for _, p := range found {
		slot, isSlot := p.Slot()
		if _, seen := values[p.Name]; !isSlot || seen {
			continue
		}
		scopes, err := s.Contract(s.Dir)
		if err != nil {
			return nil, err
		}
		entry := scopes.Entry(slot)
		values[p.Name] = entry.String()
		if entry.State != contract.Unbound {
			continue
		}
		unbound.Slots = append(unbound.Slots, slot)
		if len(unbound.Slots) == 1 {
			unbound.Place = text.Place{File: name, Line: text.IndexLines(source).Line(p.Start)}
		}
	}
	if len(unbound.Slots) > 0 {
		return nil, &unbound
	}
	return values, nil
}

func substitute(name string, source []byte, found []Placeholder, values map[string]string) (string, error) {
	var edits []edit.Edit
	size, ending := len(source), text.LineEnding(source)
	for key, value := range values {
		values[key] = strings.ReplaceAll(text.LF(value), "\n", ending)
	}
	for _, p := range found {
		if value, known := values[p.Name]; known {
			edits, size = append(edits, edit.Replace(p.Range, value)), size+len(value)-(p.End-p.Start)
		}
	}
	if size > MaxOutput {
		return "", fmt.Errorf("%s would render to over %d MiB", name, MaxOutput>>20)
	}
	return string(edit.Splice(source, edits...)), nil
}
