package core

import (
	"cmp"
	"fmt"

	"skillbench/core/config"
	"skillbench/core/edit"
	"skillbench/core/launch"
	"skillbench/core/macro"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// NewMacro asks for a macro to be started in the first root.
type NewMacro struct{ Name, Description string }

// Plan refuses a name that is invalid, or that a macro has already.
func (n NewMacro) Plan(s *snapshot.Snapshot) (edit.Plan, error) {
	plan := edit.Plan{Title: "new macro " + n.Name}
	registry, err := macro.Load(s)
	if err := cmp.Or(err, macro.CheckName(n.Name)); err != nil {
		return plan, err
	}
	if taken, err := registry.Find(n.Name); err == nil {
		return plan, fmt.Errorf("the macro %s already exists, in %s", n.Name, taken.Path)
	}
	cfg, _ := s.Config()
	if len(cfg.MacroRoots) == 0 {
		return plan, fmt.Errorf("%s lists no macro root", config.File)
	}
	name, content := repo.Join(cfg.MacroRoots[0], n.Name+".md"), macro.Scaffold(n.Name, n.Description)
	if faults := macro.FromSource(name, macro.Liquid, content).Faults; len(faults) > 0 {
		return plan, fmt.Errorf("cannot start %s: %s", name, faults[0].Message)
	}
	err = plan.Create(s.Repo, name, content)
	return plan, err
}

// checkAgents looks for each launch agent's program, and for what its steps name.
func (d *Diagnosis) checkAgents(s *snapshot.Snapshot) {
	cfg, err := s.Config()
	if err != nil {
		return
	}
	for _, agent := range cfg.Agents {
		name := "agent/" + agent.Name
		if program, err := launch.Installed(s.Repo, agent); err != nil {
			d.add(name, Fail, err.Error())
		} else if faults := launch.Faults(s, agent); len(faults) > 0 {
			d.add(name, Fail, faults[0].Error())
		} else {
			d.add(name, Pass, "found "+program)
		}
	}
}
