package lint

import (
	"path"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/spec"
	"skillbench/core/template"
	"skillbench/core/text"
)

// specRules are about what resolves through the contract: proofs, templates and macros.
func specRules() []Rule {
	return []Rule{{
		ID: "contract/unresolved-adapter", Severity: Error, On: inventory.Spec, Check: proofFaults(spec.UnresolvedAdapter),
		Summary: "A proof's adapter has no command",
		Why:     "`run --spec` reports the clause as BLOCKED, so the spec can never pass (SOL-V002). Bind the slot, or make it a `manual` proof.",
	}, {
		ID: "contract/unknown-proof-type", Severity: Error, On: inventory.Spec, Check: proofFaults(spec.UnknownType),
		Summary: "A proof has an unknown type or scope",
		Why: "The types are " + text.Series(spec.Types, "and") + " (SOL-V009). Only test takes a scope: " + text.Series(spec.Scopes, "or") +
			". `run --spec` reports any other clause as BLOCKED.",
	}, {
		ID: "contract/unresolved-placeholder", Severity: Warning, On: inventory.Template | inventory.Macro, Check: checkPlaceholders,
		Summary: "A template or macro needs a slot that is misspelt or has no command",
		Why: "`render` and `launch` refuse it. Bind the slot, or mark it n/a with a reason. " +
			"A slot is reported once however many files need it, and a required one only as `contract/unbound`.",
	}}
}

var clausesOf = perFile(func(p *Pass) []spec.Clause { return spec.Clauses(p.Doc) })

// blankToFill is a part of a clause that is still to be written, as in a spec's outline.
var blankToFill = text.Pattern(`^(?:<|\{\{|\.\.\.|…)`)

func proofFaults(code spec.Code) func(*Pass) {
	return func(p *Pass) {
		for _, clause := range clausesOf(p) {
			scopes, err := p.Contract(path.Dir(p.File.Path))
			if err != nil || !clause.Automated() || blankToFill().MatchString(clause.Adapter) {
				continue
			}
			if _, fault := clause.Resolve(scopes); fault != nil && fault.Code == code {
				reportProof(p, fault)
			}
		}
	}
}

func reportProof(p *Pass, fault *spec.Fault) {
	finding := p.Report(fault.At, "%s (%s)", fault.Message, fault.Code).WithHelp(fault.Help())
	if fault.Meant != "" {
		finding.WithFix(p.Choice("write "+fault.Meant, edit.Replace(fault.At, fault.Meant)))
	} else if fault.Slot != "" {
		finding.WithFix(p.Bind(fault.Slot))
	}
}

// slotUse is the name of a placeholder that stands for a command.
type slotUse struct {
	slot contract.Slot
	at   text.Range
	// optional is set where a macro allows for the slot's absence.
	optional bool
}

func slotUses(p *Pass) (uses []slotUse) {
	if p.Doc == nil || !p.Doc.Has("cmd") {
		return nil
	}
	if p.File.Is(inventory.Macro) {
		for _, variable := range macroOf(p).Variables() {
			if slot, isSlot := contract.FromPlaceholder(variable.Name); isSlot {
				uses = append(uses, slotUse{slot, wordOnLine(p, variable.Line, variable.Name), variable.Tested && variable.NeededAt == 0})
			}
		}
		return uses
	}
	for _, placeholder := range template.Placeholders(p.Source) {
		if slot, isSlot := placeholder.Slot(); isSlot {
			uses = append(uses, slotUse{slot: slot, at: placeholder.NameRange})
		}
	}
	return uses
}

func checkPlaceholders(p *Pass) {
	seen := map[contract.Slot]bool{}
	for _, use := range slotUses(p) {
		if seen[use.slot] || !isUnbound(p, use.slot) {
			continue
		}
		if meant, misspelt := use.slot.Misspelt(); misspelt {
			finding := p.Report(use.at, "there is no slot %s", use.slot.Placeholder()).WithHelp("did you mean " + meant.Placeholder() + "?")
			if use.at.Of(p.Source) == use.slot.Placeholder() {
				finding.WithFix(p.Choice("write "+meant.Placeholder(), edit.Replace(use.at, meant.Placeholder())))
			}
			continue
		}
		seen[use.slot] = true
		// With no contract at all, the file is kept for other repositories, or contract/unbound has said it.
		scopes, _ := p.Contract(path.Dir(p.File.Path))
		if use.optional || use.slot.Tier() == contract.Required || len(scopes) == 0 || len(scopes[0].Entries) == 0 {
			continue
		}
		scope := scopes[0].Doc.Path
		p.Report(use.at, "rendering needs %s, which %s does not bind", use.slot, scope).
			WithHelp("run skillbench bind " + string(use.slot) + " COMMAND, or mark it n/a with --na REASON").
			WithFix(p.Bind(use.slot)).causedBy(scope + " " + string(use.slot))
	}
}
