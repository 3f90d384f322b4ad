// Package core holds the use cases that the workbench and the subcommands share.
package core

import (
	"slices"

	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Table is the command contract as one scope sees it.
type Table struct {
	// Dir is the scope's folder and File its AGENTS.md, which may not exist yet.
	Dir, File string
	Exists    bool
	Rows      []Row
	// Problems are the scope's broken manifests. WithOffers fills them in.
	Problems []tasks.Problem
}

// Row is one slot of a Table.
type Row struct {
	Slot contract.Slot
	contract.Binding
	// Source is the entry that names the slot, if one does.
	Source text.Place
	// Inherited marks a binding from a folder above the scope.
	Inherited bool
	// Dead says why a stale command no longer resolves.
	Dead []tasks.Dead
	// Offer is empty until WithOffers.
	detect.Offer
}

// NearestScope returns the closest folder that has an AGENTS.md, from the working folder up, else the root.
func NearestScope(s *snapshot.Snapshot) string {
	for dir := range repo.Upward(s.Dir) {
		if _, exists := contract.Locate(s.Repo, dir); exists {
			return dir
		}
	}
	return "."
}

// Commands returns the table of the scope in dir: the standard slots, any others that have an
// entry, and the extra ones. It reads only the files above dir and the manifests of bound commands.
func Commands(s *snapshot.Snapshot, dir string, extra ...contract.Slot) (Table, error) {
	table := Table{Dir: dir}
	table.File, table.Exists = contract.Locate(s.Repo, dir)
	scopes, err := s.Contract(dir)
	if err != nil {
		return table, err
	}
	slots := slices.SortedFunc(slices.Values(append(scopes.Slots(), extra...)), contract.Slot.Compare)
	for _, slot := range slices.Compact(slots) {
		entry := scopes.Entry(slot)
		row := Row{Slot: slot, Binding: entry.Binding, Source: entry.Place}
		row.Inherited = entry.State != contract.Unbound && entry.Dir() != dir
		if row.Dead = WhyStale(s, entry.Dir(), entry.Binding); len(row.Dead) > 0 {
			row.State = contract.Stale
		}
		table.Rows = append(table.Rows, row)
	}
	return table, nil
}

// WhyStale returns the parts of a binding's command that name something missing in dir.
func WhyStale(s *snapshot.Snapshot, dir string, binding contract.Binding) []tasks.Dead {
	if binding.State != contract.Bound {
		return nil
	}
	return s.Tasks().Resolve(dir, binding.Command).Dead
}

// WithOffers returns the table with suggestions for every row, which takes longer than reading it.
func (t Table) WithOffers(s *snapshot.Snapshot) Table {
	offers := s.Offers(t.Dir)
	t.Rows = slices.Clone(t.Rows)
	for i := range t.Rows {
		t.Rows[i].Offer = offers[t.Rows[i].Slot]
	}
	t.Problems = s.Tasks().Problems(t.Dir)
	return t
}

// Row returns a slot's row. One that the table does not list is unbound.
func (t Table) Row(slot contract.Slot) Row {
	if i := slices.IndexFunc(t.Rows, func(r Row) bool { return r.Slot == slot }); i >= 0 {
		return t.Rows[i]
	}
	return Row{Slot: slot, Binding: contract.Nothing()}
}

// Missing returns the required slots that are unbound. Onboarding opens while there are any.
func (t Table) Missing() []contract.Slot {
	return slices.DeleteFunc(slices.Clone(contract.RequiredSlots), func(slot contract.Slot) bool {
		return t.Row(slot).State != contract.Unbound
	})
}
