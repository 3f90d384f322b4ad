package core

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"skillbench/core/config"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/macro"
	"skillbench/core/repo"
	"skillbench/core/skill"
	"skillbench/core/snapshot"
)

// skillHomes are where a new skill goes: the first that exists, else the first, which most hosts search.
var skillHomes = []string{".agents/skills", ".claude/skills", "skills", ".github/skills", ".gemini/skills", ".cursor/skills", ".opencode/skills"}

// NewSkill asks for a skill that passes every rule.
type NewSkill struct {
	Name, Description string
	// Folder, from the root, will hold the skill's own. It is optional.
	Folder string
}

// Plan plans the new file.
func (n NewSkill) Plan(s *snapshot.Snapshot) (edit.Plan, error) {
	if err := n.validate(); err != nil {
		return edit.Plan{}, err
	}
	home := skillHomes[max(slices.IndexFunc(skillHomes, s.Repo.IsDir), 0)]
	folder := path.Join(cmp.Or(filepath.ToSlash(n.Folder), home), n.Name)
	for _, other := range append([]string{path.Dir(folder)}, skillHomes...) {
		if taken, found := s.Repo.Spelling(path.Join(other, n.Name, inventory.SkillFile)); found {
			return edit.Plan{}, fmt.Errorf("the skill %s exists already, at %s", n.Name, taken)
		}
	}
	plan := edit.Plan{Title: "add the skill " + n.Name}
	err := plan.Create(s.Repo, path.Join(folder, inventory.SkillFile), skill.Scaffold(n.Name, n.Description))
	return plan, err
}

func (n NewSkill) validate() error {
	switch fault, slug := skill.NameFault(n.Name), skill.Slug(n.Name); {
	case fault != "" && skill.NameFault(slug) == "":
		return fmt.Errorf("the name %q %s; try %s", n.Name, fault, slug)
	case fault != "":
		return fmt.Errorf("the name %q %s", n.Name, fault)
	case !skill.IsASCII(n.Name):
		return fmt.Errorf("%s refuses the name %q, which is not ASCII", hosts.SkipNonASCIIName, n.Name)
	case slices.Contains(hosts.ReservedNames, n.Name):
		return fmt.Errorf("%s reserves the name %q", hosts.SkipReservedName, n.Name)
	case utf8.RuneCountInString(n.Description) > skill.MaxDescription:
		return fmt.Errorf("the description is over the limit of %d characters", skill.MaxDescription)
	}
	return nil
}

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
