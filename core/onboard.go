package core

import (
	"slices"

	"skillbench/core/contract"
	"skillbench/core/detect"
	"skillbench/core/edit"
	"skillbench/core/snapshot"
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

// Init is onboarding with no person to ask: it takes every proposal as it stands.
type Init struct {
	// Table has its offers.
	Table Table
	Force bool
}

// Plan returns the changes. A table of TODOs is no answer while a broken manifest hides the commands, so that gives none.
func (i Init) Plan(s *snapshot.Snapshot) (edit.Plan, error) {
	request := Onboard(i.Table.Dir, Propose(i.Table))
	if len(request.Assignments) == 0 && len(i.Table.Problems) > 0 {
		return edit.Plan{}, nil
	}
	request.Force = i.Force
	return request.Plan(s)
}

// Rows returns the rows that the plan fills, with their new bindings, and those that it leaves stale or unbound.
func (i Init) Rows() (bound, stale, unbound []Row) {
	for _, proposal := range Propose(i.Table) {
		switch {
		case proposal.Open():
			unbound = append(unbound, proposal.Row)
		case proposal.State == contract.Stale:
			stale = append(stale, proposal.Row)
		case proposal.Choice.State != contract.Unbound:
			proposal.Binding = proposal.Choice
			bound = append(bound, proposal.Row)
		}
	}
	return bound, stale, unbound
}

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
