package core

import (
	"fmt"
	"path"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/instruction"
	"skillbench/core/markdown"
	"skillbench/core/snapshot"
)

// Bind is a request to change the bindings of one scope.
type Bind struct {
	// Dir is the scope's folder. Its AGENTS.md is created if there is none.
	Dir         string
	Assignments []contract.Assignment
	// Onboard also starts the table where nothing is assigned, and has an existing CLAUDE.md import it.
	Onboard bool
	// Force allows edits inside generated blocks.
	Force bool
}

// Plan returns the changes that the request makes. It is a Planner.
func (b Bind) Plan(s *snapshot.Snapshot) (edit.Plan, error) {
	name, exists := contract.Locate(s.Repo, b.Dir)
	file, err := fileToEdit(s, name, exists)
	if err != nil {
		return edit.Plan{}, err
	}
	if err := b.refuseInherited(s, file); err != nil {
		return edit.Plan{}, err
	}
	content, err := b.edited(file)
	if err != nil {
		return edit.Plan{}, err
	}

	var bridges []edit.Patch
	if b.Onboard && (exists || len(content) > 0) {
		if bridge, needed := instruction.Bridge(s.Repo, b.Dir); needed {
			bridges = append(bridges, bridge)
		}
	}
	bridged, err := edit.Build(s.Repo, "", bridges...)
	if err != nil {
		return edit.Plan{}, err
	}

	plan := edit.Plan{Title: b.title()}
	if exists {
		err = plan.Rewrite(s.Repo, name, file.Doc.Source, content)
	} else if len(content) > 0 {
		err = plan.Create(s.Repo, name, content)
	}
	plan.Changes = append(plan.Changes, bridged.Changes...)
	return plan, err
}

func fileToEdit(s *snapshot.Snapshot, name string, exists bool) (*contract.File, error) {
	if exists {
		return s.ContractFile(name)
	}
	doc, err := markdown.Open(name, nil)
	if err != nil {
		return nil, err
	}
	return contract.Parse(doc), nil
}

func (b Bind) edited(file *contract.File) ([]byte, error) {
	editor := contract.Editor{Nested: b.Dir != ".", Force: b.Force}
	if b.Onboard && len(b.Assignments) == 0 {
		return editor.Start(file)
	}
	return editor.Assign(file, b.Assignments...)
}

// refuseInherited stops an unset that would report success and leave the slot bound from above.
func (b Bind) refuseInherited(s *snapshot.Snapshot, file *contract.File) error {
	for _, a := range b.Assignments {
		if own, _ := file.Entry(a.Slot); a.State != contract.Unbound || own.State != contract.Unbound || b.Dir == "." {
			continue
		}
		above, err := s.Contract(path.Dir(b.Dir))
		if err != nil {
			return err
		}
		if entry := above.Entry(a.Slot); entry.State != contract.Unbound {
			return fmt.Errorf("%s is bound in %s, not in %s; unset it there, or mark it n/a here", a.Slot, entry.Place, file.Doc.Path)
		}
	}
	return nil
}

func (b Bind) title() string {
	if len(b.Assignments) == 0 {
		return "start the Commands table"
	}
	verb := "unset "
	var slots []contract.Slot
	for _, a := range b.Assignments {
		slots = append(slots, a.Slot)
		if a.State != contract.Unbound {
			verb = "bind "
		}
	}
	return verb + contract.Names(slots, "and")
}
