package contract

import (
	"fmt"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/markdown"
)

const (
	pipePhrase = "stands for a pipe"
	pipeNote   = "In a table, `\\|` " + pipePhrase + "."
)

// Assignment gives a slot a value.
type Assignment struct {
	Slot Slot
	Binding
}

// Editor changes the bindings of one file.
type Editor struct {
	// Nested marks a file below the root, whose new table need not list the required slots.
	Nested bool
	// Force allows edits inside generated blocks.
	Force bool
}

// Assign returns the file's content with the assignments made. It reads each result back, and
// refuses unless the slot then has exactly the given value and every other slot has kept its own.
func (e Editor) Assign(f *File, assignments ...Assignment) ([]byte, error) {
	for _, a := range assignments {
		if err := a.Validate(); err != nil {
			return nil, fmt.Errorf("cannot bind %s: %w", a.Slot, err)
		}
		if current, _ := f.Entry(a.Slot); current.Binding == a.Binding {
			continue
		}
		edited, err := e.assign(f, a)
		if err != nil {
			return nil, err
		}
		if !readsBack(f, edited, a) {
			return nil, fmt.Errorf("%s: the entry for %s would not read back as written, so nothing was changed; "+
				"look for an unclosed fence, comment or backtick", f.Doc.Path, a.Slot)
		}
		f = edited
	}
	return f.Doc.Source, nil
}

// Start returns the file's content with a table of the required slots, unless it has entries already.
func (e Editor) Start(f *File) ([]byte, error) {
	if len(f.groups) > 0 || e.Nested {
		return f.Doc.Source, nil
	}
	started, err := e.addTable(f, generatedBlocks(f.Doc))
	if err != nil {
		return nil, err
	}
	return started.Doc.Source, nil
}

func (e Editor) assign(f *File, a Assignment) (*File, error) {
	generated := generatedBlocks(f.Doc)
	entry, exists := f.Entry(a.Slot)
	if !exists {
		return e.add(f, a, generated)
	}
	var edits []edit.Edit
	for _, other := range f.Entries {
		// Unsetting only the first of two entries would let the second bind.
		if other == entry || a.State == Unbound && other.Slot == a.Slot && other.State != Unbound {
			if err := e.allow(f, generated, other.Label.Start); err != nil {
				return nil, err
			}
			edits = append(edits, other.change(a.Binding))
		}
	}
	return f.edited(append(edits, f.explainPipes(entry.group, a.Binding)...)...)
}

func (e Entry) change(b Binding) edit.Edit {
	span := e.value.core
	// Words such as "Use" lead up to a command, and would hide a TODO or an n/a.
	if b.State != Bound {
		span.Start = e.value.whole.Start
	}
	binding := written(b, e.value.inTable, span.End < e.value.whole.End)
	if e.value.prose {
		binding += " — "
	}
	return e.group.replace(e.value, span, binding)
}

func (e Editor) add(f *File, a Assignment, generated []generatedBlock) (*File, error) {
	open := slices.DeleteFunc(slices.Clone(f.groups), func(g group) bool { return e.allow(f, generated, f.Doc.BlockStart(g.block())) != nil })
	if len(open) > 0 {
		g := f.fittest(open, a.Slot)
		return f.edited(append([]edit.Edit{g.add(a.Slot, a.Binding)}, f.explainPipes(g, a.Binding)...)...)
	}
	started, err := e.addTable(f, generated)
	if err != nil || len(started.groups) == len(f.groups) {
		return started, err
	}
	return e.assign(started, a)
}

// fittest returns the first group that has a slot of the same need, else the first.
// A later one is more often about one part of the repository, where a command for the whole would mislead.
func (f *File) fittest(groups []group, slot Slot) group {
	alike := map[group]bool{}
	for _, entry := range f.Entries {
		if (entry.Slot.Tier() == Required) == (slot.Tier() == Required) {
			alike[entry.group] = true
		}
	}
	return groups[max(slices.IndexFunc(groups, func(g group) bool { return alike[g] }), 0)]
}

func (e Editor) allow(f *File, generated []generatedBlock, offset int) error {
	if block, inside := blockAt(generated, offset); inside && !e.Force {
		return &GeneratedError{block.marker, f.Doc.Place(block.Start)}
	}
	return nil
}

// explainPipes adds the line that tells an agent, which reads the raw text, what \| means.
func (f *File) explainPipes(g group, b Binding) []edit.Edit {
	t, isTable := g.(*table)
	if !isTable || !strings.Contains(b.Command, "|") || strings.Contains(f.Section.Of(f.Doc.Source), pipePhrase) {
		return nil
	}
	return []edit.Edit{edit.InsertBlock(f.Doc.Source, t.end(), pipeNote)}
}

func (f *File) edited(edits ...edit.Edit) (*File, error) {
	doc, err := markdown.Open(f.Doc.Path, edit.Splice(f.Doc.Source, edits...))
	if err != nil {
		return nil, err
	}
	return Parse(doc), nil
}

func readsBack(before, after *File, a Assignment) bool {
	for _, entry := range slices.Concat(before.Entries, after.Entries, []Entry{{Slot: a.Slot}}) {
		want, _ := before.Entry(entry.Slot)
		if entry.Slot == a.Slot {
			want.Binding = a.Binding
		}
		if got, _ := after.Entry(entry.Slot); got.Binding != want.Binding {
			return false
		}
	}
	return true
}
