package core

import (
	"context"
	"slices"

	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/macro"
	"skillbench/core/markdown"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
	"skillbench/core/spec"
	"skillbench/core/text"
)

// Referrer is a file that asks for a slot, at the first line where it does.
type Referrer struct {
	// Kind is one of Skill, Template, Spec and Macro.
	Kind  inventory.Kind
	Place text.Place

	slot contract.Slot
}

// Referrers returns who asks for each slot, in order of path. A misspelt slot is a finding, and is left out.
func Referrers(ctx context.Context, s *snapshot.Snapshot) map[contract.Slot][]Referrer {
	files := s.Inventory().Of(inventory.Skill | inventory.Template | inventory.Spec | inventory.Macro)
	// A cancelled caller wants no answer.
	found, _ := inventory.Map(ctx, files, func(file *inventory.File) []Referrer { return referrersIn(s, file) }, nil)
	bySlot := map[contract.Slot][]Referrer{}
	for _, referrer := range slices.Concat(found...) {
		others := bySlot[referrer.slot]
		if _, misspelt := referrer.slot.Misspelt(); !misspelt && (len(others) == 0 || others[len(others)-1].Place.File != referrer.Place.File) {
			bySlot[referrer.slot] = append(others, referrer)
		}
	}
	return bySlot
}

func referrersIn(s *snapshot.Snapshot, file *inventory.File) (found []Referrer) {
	doc, err := markdown.Read(s.Repo, file.Path)
	if err != nil {
		return nil
	}
	add := func(kind inventory.Kind, references []contract.Reference) {
		for _, ref := range references {
			if kind == inventory.Skill || ref.Form == contract.Braced {
				found = append(found, Referrer{kind, doc.Place(ref.Start), ref.Slot})
			}
		}
	}
	switch {
	case file.Is(inventory.Skill):
		add(inventory.Skill, skill.References(doc))
	case file.Is(inventory.Template):
		add(inventory.Template, contract.References(doc.Source, 0))
	case file.Is(inventory.Spec):
		for _, clause := range spec.Clauses(doc) {
			if slot, ok := contract.FromLabel(clause.Adapter); ok && clause.Automated() {
				found = append(found, Referrer{inventory.Spec, text.Place{File: file.Path, Line: clause.Line}, slot})
			}
		}
	case file.Dialect == inventory.Liquid:
		for _, variable := range macro.Parse(doc, macro.Liquid).Variables() {
			if slot, isSlot := contract.FromPlaceholder(variable.Name); isSlot {
				found = append(found, Referrer{inventory.Macro, text.Place{File: doc.Path, Line: variable.Line}, slot})
			}
		}
	}
	return found
}
