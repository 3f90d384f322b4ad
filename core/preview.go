package core

import (
	"path"

	"skillbench/core/contract"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
)

// Preview is a skill or an instruction file, with what an agent needs in order to use it.
type Preview struct {
	Doc *markdown.Doc
	// Summary has only Path and Tokens for a file that is not a skill.
	skill.Summary
	// Needs are the rows of the slots that a skill names, in the scope around it.
	Needs []Row
}

// OpenPreview reads a file. The error is one of markdown.Read's.
func OpenPreview(s *snapshot.Snapshot, file *inventory.File) (Preview, error) {
	doc, err := markdown.Read(s.Repo, file.Path)
	if err != nil {
		return Preview{}, err
	}
	if !file.Is(inventory.Skill) {
		return Preview{Doc: doc, Summary: skill.Summary{Path: file.Path, Tokens: skill.Tokens(doc.Source)}}, nil
	}
	summary := skill.SummarizeDoc(s.Repo, file, doc)
	return Preview{doc, summary, Needs(s, path.Dir(file.Path), summary.Slots)}, nil
}

// Needs returns the rows of some slots as the folder dir sees them. Where the contract cannot be
// read, which check reports, they are unbound.
func Needs(s *snapshot.Snapshot, dir string, slots []contract.Slot) []Row {
	if len(slots) == 0 {
		return nil
	}
	table, _ := Commands(s, NearestScope(s.In(dir)))
	rows := make([]Row, len(slots))
	for i, slot := range slots {
		rows[i] = table.Row(slot)
	}
	return rows
}

// SlotAt returns the first slot that a skill names on a line.
func (p Preview) SlotAt(line int) (contract.Slot, bool) {
	for _, ref := range skill.References(p.Doc) {
		if p.Doc.Lines().Line(ref.Start) == line {
			return ref.Slot, true
		}
	}
	return "", false
}
