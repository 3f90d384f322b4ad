package contract

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
)

// The names of a scope's file. The override stands in for its sibling.
const (
	FileName     = "AGENTS.md"
	OverrideName = "AGENTS.override.md"
)

// Locate returns the path of dir's own contract file, or the path that a new one would have.
// Only the root's may be in another letter case: below it, agents.md is usually a page about agents.
func Locate(r *repo.Repo, dir string) (name string, exists bool) {
	override := repo.Join(dir, OverrideName)
	if _, exists := r.Lookup(override); exists {
		// Codex passes over an empty one.
		if content, err := r.Read(override); err != nil || strings.TrimSpace(string(content)) != "" {
			return override, true
		}
	}
	name = repo.Join(dir, FileName)
	if _, exists := r.Lookup(name); exists || dir != "." {
		return name, exists
	}
	if spelt, ok := r.Spelling(name); ok {
		return spelt, true
	}
	return name, false
}

// Scopes are the contract files from a folder up to the root, nearest first.
type Scopes []*File

// Entry returns the nearest entry that binds slot or marks it n/a, else the nearest that names it.
// With none, the entry is Unbound and has no Place.
func (s Scopes) Entry(slot Slot) Entry {
	nearest := Entry{Slot: slot, Binding: Nothing()}
	for _, file := range s {
		if entry, named := file.Entry(slot); entry.State != Unbound {
			return entry
		} else if named && nearest.Place.File == "" {
			nearest = entry
		}
	}
	return nearest
}

// Slots returns the standard slots and any others that have an entry, in the table's order.
func (s Scopes) Slots() []Slot {
	slots := slices.Clone(StandardSlots)
	for _, file := range s {
		for _, entry := range file.Entries {
			slots = append(slots, entry.Slot)
		}
	}
	slices.SortFunc(slots, Slot.Compare)
	return slices.Compact(slots)
}

// ParseSlot is the package's ParseSlot, but takes a custom slot that has an entry however close its name is to another.
func (s Scopes) ParseSlot(typed string) (Slot, error) {
	slot, err := ParseSlot(typed)
	if own := Slot(strings.TrimPrefix(typed, "cmd")); err != nil && slices.Contains(s.Slots(), own) {
		return own, nil
	}
	return slot, err
}

// Missing returns the required slots that are unbound.
func (s Scopes) Missing() []Slot {
	return slices.DeleteFunc(slices.Clone(RequiredSlots), func(slot Slot) bool { return s.Entry(slot).State != Unbound })
}

// Dir is the folder in which the entry's command runs.
func (e Entry) Dir() string { return path.Dir(e.Place.File) }
