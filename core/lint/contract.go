package lint

import (
	"bytes"
	"path"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/skill"
)

func contractRules() []Rule {
	return []Rule{{
		ID: "contract/unbound", Severity: Warning, Check: checkUnbound,
		Summary: "A required slot has no command",
		Why: "Agents run the commands that AGENTS.md names, and guess where it names none. Validation, Test and Format are the three that every change needs. " +
			"`skillbench init` binds those that it is sure of, and `skillbench bind` any other.",
	}, {
		ID: "contract/bare-placeholder", Severity: Error, On: inventory.Skill, Check: checkBarePlaceholders,
		Summary: "A skill's body has a placeholder that nothing fills",
		Why:     "A launcher fills `{{cmdTest}}` in a template, but a host hands a skill to the model as it is. A skill names the slot instead: `AGENTS.md > Commands > Test`.",
	}, {
		ID: "contract/unknown-slot", Severity: Warning, On: inventory.Skill | inventory.Scope, Check: checkUnknownSlots,
		Summary: "A slot's name is misspelt",
		Why:     "The name is one slip away from a standard slot's, so the entry and the skills that want it never meet.",
	}, {
		ID: "contract/unbound-reference", Severity: Warning, On: inventory.Skill, Check: checkUnboundReferences,
		Summary: "A skill asks for a slot that has no command",
		Why:     "The agent must stop and ask. Bind the slot, or mark it n/a with a reason. A slot is reported once, however many skills ask for it.",
	}}
}

var skillReferences = perFile(func(p *Pass) []contract.Reference { return skill.References(p.Doc) })

// contractOf reads the file as a contract. The snapshot has the root's already, unless this is a draft of it.
var contractOf = perFile(func(p *Pass) *contract.File {
	if p.File.Path == contract.FileName {
		if kept, err := p.ContractFile(p.File.Path); err == nil && bytes.Equal(kept.Doc.Source, p.Source) {
			return kept
		}
	}
	return contract.Parse(p.Doc)
})

func checkUnbound(p *Pass) {
	// A contract that cannot be read is a finding already.
	scopes, err := p.Contract(".")
	missing := scopes.Missing()
	if err != nil || len(missing) == 0 {
		return
	}
	name, _ := contract.Locate(p.Repo, ".")
	root := p.At(name)
	finding := root.ReportFile("no command is bound for %s", contract.Names(missing, "or")).WithHelp("run skillbench, or skillbench init")
	if len(scopes) > 0 && scopes[0].Section != nil {
		finding.Line = max(scopes.Entry(missing[0]).Place.Line, root.Lines().Line(scopes[0].Section.Start))
	}
	for _, slot := range missing {
		finding.WithFix(root.Bind(slot))
	}
}

func checkBarePlaceholders(p *Pass) {
	for _, ref := range skillReferences(p) {
		if ref.Form != contract.Braced {
			continue
		}
		slot, fix := ref.Slot, p.Safe
		if meant, misspelt := slot.Misspelt(); misspelt {
			slot, fix = meant, p.Choice
		}
		named := slot.Reference()
		if _, inCode := codeAt(p, ref.Start); !inCode {
			named = markdown.CodeSpan(named)
		}
		p.Report(ref.Range, "nothing fills %s in a skill", ref.Of(p.Source)).WithHelp("write " + slot.Reference()).
			WithFix(fix("name the slot", edit.Replace(ref.Range, named)))
	}
}

func checkUnknownSlots(p *Pass) {
	if p.File.Is(inventory.Scope) && p.Doc.Has("cmd") {
		for _, entry := range contractOf(p).Entries {
			if meant, misspelt := entry.Slot.Misspelt(); misspelt {
				p.Report(entry.Label, "there is no slot %s", entry.Slot.Placeholder()).WithHelp("did you mean " + meant.Placeholder() + "?")
			}
		}
	}
	if !p.File.Is(inventory.Skill) {
		return
	}
	for _, ref := range skillReferences(p) {
		if meant, misspelt := ref.Slot.Misspelt(); misspelt && ref.Form != contract.Braced && isUnbound(p, ref.Slot) {
			p.Report(ref.Name, "there is no slot %s", ref.Slot).WithHelp("did you mean " + string(meant) + "?").
				WithFix(p.Choice("name "+string(meant), edit.Replace(ref.Name, string(meant))))
		}
	}
}

func isUnbound(p *Pass, slot contract.Slot) bool {
	scopes, err := p.Contract(path.Dir(p.File.Path))
	return err == nil && scopes.Entry(slot).State == contract.Unbound
}

func checkUnboundReferences(p *Pass) {
	seen := map[contract.Slot]bool{}
	for _, ref := range skillReferences(p) {
		if p.full() {
			return
		}
		if _, misspelt := ref.Slot.Misspelt(); misspelt || ref.Form == contract.Braced || seen[ref.Slot] || !isUnbound(p, ref.Slot) {
			continue
		}
		seen[ref.Slot] = true
		scopes, _ := p.Contract(path.Dir(p.File.Path))
		// A published skill speaks of the contract of whoever installs it, unless this repository keeps one.
		if skillOf(p).Published() && (len(scopes) == 0 || len(scopes[0].Entries) == 0) {
			return
		}
		scope := contract.FileName
		if len(scopes) > 0 {
			scope = scopes[0].Doc.Path
		}
		p.Report(ref.Range, "the skill asks for %s, which %s does not bind", ref.Slot, scope).
			WithHelp("run skillbench bind " + string(ref.Slot) + " COMMAND, or mark it n/a with --na REASON").
			WithFix(p.Bind(ref.Slot)).causedBy(scope + " " + string(ref.Slot))
	}
}
