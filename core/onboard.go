package core

import (
	"slices"

	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/tasks"
)

// Proposal is what onboarding would do with one slot.
type Proposal struct {
	Row
	// Choice is what would be written. Unbound skips the slot, and leaves any binding that it has.
	Choice contract.Binding
}

// Propose returns a proposal for each row of a table that has its offers.
// Only an unbound slot with a high-confidence suggestion has a choice made for it, and never on a broken manifest's word.
func Propose(table Table) []Proposal {
	var proposals []Proposal
	for _, row := range table.Rows {
		proposal := Proposal{Row: row, Choice: contract.Nothing()}
		if row.State == contract.Unbound && len(row.Suggestions) > 0 && table.trusts(row.Suggestions[0]) {
			proposal.Choice = contract.Runs(row.Suggestions[0].Command)
		}
		proposals = append(proposals, proposal)
	}
	return proposals
}

func (t Table) trusts(suggestion detect.Suggestion) bool {
	return suggestion.Confidence == detect.High && !slices.ContainsFunc(suggestion.Evidence, func(e detect.Evidence) bool {
		return slices.ContainsFunc(t.Problems, func(p tasks.Problem) bool { return p.Source.File == e.File })
	})
}

// Open reports whether the slot would still be unbound.
func (p Proposal) Open() bool {
	return p.State == contract.Unbound && p.Choice.State == contract.Unbound
}

// NeedsAnswer reports whether a person must be asked: the slot is required and would still be unbound.
func (p Proposal) NeedsAnswer() bool { return p.Open() && p.Slot.Tier() == contract.Required }

// Onboard returns the request that writes the proposals' choices into the scope in dir.
func Onboard(dir string, proposals []Proposal) Bind {
	bind := Bind{Dir: dir, Onboard: true}
	for _, p := range proposals {
		if p.Choice.State != contract.Unbound {
			bind.Assignments = append(bind.Assignments, contract.Assignment{Slot: p.Slot, Binding: p.Choice})
		}
	}
	return bind
}
