// Package lint holds the rules, one file a family, and the driver that runs them.
package lint

import (
	"slices"
	"strings"
	"sync"

	"skillbench/core/inventory"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	// Error is a file that will not load, or a command that will not run.
	Error Severity = "error"
	// Warning is a well-formed file that a host misreads or skips, or a gap in the contract.
	Warning Severity = "warning"
	// Note is advice, shown only on request.
	Note Severity = "note"
)

// Rule is one kind of finding.
type Rule struct {
	// ID is "family/name".
	ID       string   `json:"id"`
	Severity Severity `json:"severity"`
	// Summary is one line that says what is wrong, without a full stop.
	Summary string `json:"summary"`
	// Why is a short paragraph: what goes wrong for the user, and what to do about it.
	Why string `json:"why"`

	// On says which files Check is called for, concurrently. With none, Check is called once, after them all.
	On    inventory.Kind `json:"-"`
	Check func(*Pass)    `json:"-"`
}

// Family is the part of the id before the slash.
func (r *Rule) Family() string {
	family, _, _ := strings.Cut(r.ID, "/")
	return family
}

// families lists each file's rules, in the order of the rules page.
func families() [][]Rule {
	return [][]Rule{
		contractRules(),
		skillRules(), skillFieldRules(), skillPlaceRules(), expansionRules(),
		macroRules(), macroRootRules(), specRules(),
		linkRules(),
		fileRules(),
		driftRules(),
		instructionRules(),
		anccRules(),
	}
}

// Rules returns every rule. Do not change the result.
func Rules() []Rule { return allRules() }

var allRules func() []Rule

// Rules refer back to the list, so it cannot be a plain initialiser.
func init() { allRules = sync.OnceValue(func() []Rule { return slices.Concat(families()...) }) }

// Lookup returns the rule with an id, or nil.
func Lookup(id string) *Rule {
	rules := Rules()
	if index := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id }); index >= 0 {
		return &rules[index]
	}
	return nil
}
