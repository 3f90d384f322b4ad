package contract

import (
	"bytes"
	"slices"

	"skillbench/core/text"
)

// Form is a way to refer to a slot.
type Form uint8

// The forms.
const (
	// Qualified is "AGENTS.md > Commands > Test".
	Qualified Form = iota
	// Short is "Commands > Test", which a menu path can look like too.
	Short
	// Braced is "{{cmdTest}}".
	Braced
)

// Reference is one mention of a slot. Its range covers the whole mention, and Name the slot's word.
type Reference struct {
	Slot Slot
	Form Form
	text.Range
	Name text.Range
}

// step parts the levels of a named reference, any of which may be in code or emphasis.
const step = "[`*]* *(?:>|›|→|&gt;) *[`*]*"

var (
	namedReference  = text.Pattern(`(AGENTS\.md` + step + `)?\bCommands` + step + `([A-Za-z][A-Za-z0-9]*)`)
	bracedReference = text.Pattern(`\{\{-? *(cmd[A-Z][A-Za-z0-9]*) *-?\}\}`)
)

// References returns the mentions of slots in source from an offset on, in order, in code and prose alike.
// A Slot may be custom or misspelt. Only lines with a sign of one are searched, so it is cheap on any file.
func References(source []byte, from int) []Reference {
	var found []Reference
	eachLineWith(source, from, "Commands", func(line text.Range) {
		for _, at := range namedReference().FindAllSubmatchIndex(source[line.Start:line.End], -1) {
			ref := Reference{Form: Short, Range: within(line, at[0:]), Name: within(line, at[4:])}
			if at[2] >= 0 {
				ref.Form = Qualified
			}
			var known bool
			if ref.Slot, known = FromLabel(ref.Name.Of(source)); !known {
				ref.Slot = Slot(ref.Name.Of(source))
			}
			if isSlotName(string(ref.Slot)) {
				found = append(found, ref)
			}
		}
	})
	eachLineWith(source, from, "{{", func(line text.Range) {
		for _, at := range bracedReference().FindAllSubmatchIndex(source[line.Start:line.End], -1) {
			slot, _ := FromPlaceholder(within(line, at[2:]).Of(source))
			found = append(found, Reference{slot, Braced, within(line, at[0:]), within(line, at[2:])})
		}
	})
	slices.SortFunc(found, func(a, b Reference) int { return a.Start - b.Start })
	return found
}

func within(line text.Range, pair []int) text.Range {
	return text.Range{Start: line.Start + pair[0], End: line.Start + pair[1]}
}

func eachLineWith(source []byte, from int, sign string, visit func(line text.Range)) {
	for {
		next := bytes.Index(source[from:], []byte(sign))
		if next < 0 {
			return
		}
		line := text.LineAt(source, from+next)
		visit(line)
		from = line.End
	}
}
