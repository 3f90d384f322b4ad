// Package detect ranks the commands that could fill each slot.
//
// A scope (scope.go) gathers a folder's tasks, the commands that its docs and CI state, and its
// ecosystems (eco_*.go). Each command is followed down to the programs that it runs, which package
// tool judges; that is its profile. Candidates for a job then come from three places:
//
//   - fromtasks.go holds a task's name (names.go) against its profile
//   - fromstated.go takes what the docs and CI run without a task
//   - project.go takes the ecosystem's defaults and the tools that the project chose (option.go)
//
// weights.go lists all that adds to a candidate's score or takes from it, and rank.go turns scores
// into an order and a confidence. gate.go does the same for Validation, polyglot.go for a folder
// of several projects, and absent.go says why n/a fits where nothing was found.
package detect

import (
	"skillbench/core/contract"
	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Confidence says how far a suggestion can be trusted.
type Confidence string

// High is safe to write with nobody watching.
const (
	High   Confidence = "high"
	Medium Confidence = "medium"
	Low    Confidence = "low"
)

// Evidence is one line of the repository that speaks for a suggestion.
type Evidence struct {
	text.Place
	Note string `json:"note"`
}

// Suggestion is a command that could fill a slot, run from the scope's folder.
type Suggestion struct {
	Command    string     `json:"command"`
	Confidence Confidence `json:"confidence"`
	Evidence   []Evidence `json:"evidence"`
	// Caveat says what the command leaves out, if it covers only part of the scope.
	Caveat string `json:"caveat,omitempty"`
}

// Offer is what was found for one slot.
type Offer struct {
	// Suggestions is best first.
	Suggestions []Suggestion
	// NotApplicable says why n/a fits, where nothing was found: "no benchmarks".
	NotApplicable string
}

// Offers holds an offer for each slot that the repository says something about.
type Offers map[contract.Slot]Offer

var jobOf = map[contract.Slot]tool.Jobs{
	contract.Validation: tool.Gate, contract.Test: tool.Test, contract.Format: tool.Format, contract.Install: tool.Install,
	contract.Typecheck: tool.Typecheck, contract.Lint: tool.Lint, contract.Build: tool.Build, contract.ValidateDeps: tool.ValidateDeps,
	contract.Benchmark: tool.Benchmark, contract.MarkdownLint: tool.MarkdownLint, contract.LinkCheck: tool.LinkCheck,
	contract.CitationCheck: tool.CitationCheck,
}

// Suggest ranks commands for the scope whose folder is dir. It reads files and runs nothing.
func Suggest(r *repo.Repo, index *tasks.Index, dir string) Offers {
	s := newRepository(r, index).scope(dir)
	s.findHalves()
	ranked := map[contract.Slot][]*candidate{}
	for _, slot := range contract.KnownSlots {
		if slot != contract.Validation {
			ranked[slot] = s.ranked(jobOf[slot])
		}
	}
	ranked[contract.Validation] = s.heed(s.gates(ranked[contract.Typecheck], ranked[contract.Lint]))

	offers := Offers{}
	for _, slot := range contract.KnownSlots {
		offer := Offer{Suggestions: suggestions(ranked[slot])}
		if len(offer.Suggestions) == 0 && slot.Tier() == contract.Extended {
			offer.NotApplicable = s.notApplicable(jobOf[slot])
		}
		if len(offer.Suggestions) > 0 || offer.NotApplicable != "" {
			offers[slot] = offer
		}
	}
	return offers
}
