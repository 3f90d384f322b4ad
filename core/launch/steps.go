package launch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"skillbench/core/config"
	"skillbench/core/macro"
	"skillbench/core/markdown"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// StepError is a step that cannot be pushed into a turn.
type StepError struct {
	Line  int
	Cause error
}

func (e *StepError) Error() string {
	return fmt.Sprintf("%s: %v", text.Place{File: config.File, Line: e.Line}, e.Cause)
}

func (e *StepError) Unwrap() error { return e.Cause }

// resolver finds what an agent's steps name. Each list loads only if a step needs it.
type resolver struct {
	macro.Env
	macros func() (macro.Registry, error)
	skills func() []macro.Skill
	// given are the request's arguments, and unused the names, its own or a step's, that no macro has taken.
	given  macro.Args
	unused map[string]bool
}

func newResolver(env macro.Env, request Request) *resolver {
	unused := map[string]bool{}
	for name := range request.Args {
		unused[name] = true
	}
	return &resolver{
		Env: env, given: request.Args, unused: unused,
		macros: sync.OnceValues(func() (macro.Registry, error) { return macro.Load(env.Snapshot, request.Roots...) }),
		skills: sync.OnceValue(func() []macro.Skill { return macro.Skills(env.Snapshot) }),
	}
}

func (r *resolver) allowed(step config.Step, key string, allowlist []string) error {
	if slices.Contains(allowlist, step.Name) {
		return nil
	}
	return fmt.Errorf("%q is not on the agent's allowlist; add it to %s in [agents.%s]", step.Name, key, r.Agent.Name)
}

func (r *resolver) macro(step config.Step) (*macro.Macro, error) {
	registry, err := r.macros()
	if err != nil {
		return nil, err
	}
	found, err := registry.Find(step.Name)
	return found, cmp.Or(err, r.allowed(step, "commands", r.Agent.Commands))
}

func (r *resolver) skill(step config.Step) (macro.Skill, error) {
	var names []string
	for _, skill := range r.skills() {
		if skill.Name == step.Name {
			return skill, r.allowed(step, "skills", r.Agent.Skills)
		}
		names = append(names, skill.Name)
	}
	return macro.Skill{}, fmt.Errorf("there is no skill %q%s", step.Name, text.DidYouMean(step.Name, names, "; see skillbench list skills"))
}

// render returns a step's text.
func (r *resolver) render(step config.Step) (string, error) {
	switch step.Kind {
	case config.CommandStep:
		return r.renderMacro(step)
	case config.SkillStep:
		return r.renderSkill(step)
	}
	return step.Text, nil
}

// renderMacro lets a step's own arguments win, so that a caller cannot undo the configuration.
func (r *resolver) renderMacro(step config.Step) (string, error) {
	found, err := r.macro(step)
	if err != nil {
		return "", err
	}
	args := macro.ArgsOf(step.Args)
	for name := range args {
		if !found.Takes(name) {
			r.unused[name] = true
		}
	}
	for name, value := range r.given {
		if _, isFixed := args[name]; !isFixed && found.Takes(name) {
			args[name] = value
			delete(r.unused, name)
		}
	}
	return found.Render(r.Env, args)
}

func (r *resolver) renderSkill(step config.Step) (string, error) {
	skill, err := r.skill(step)
	if err != nil {
		return "", err
	}
	doc, err := markdown.Read(r.Snapshot.Repo, skill.Path)
	if err != nil {
		return "", err
	}
	// The host starts in the working folder, so the path counts from there.
	folder, err := filepath.Rel(r.Snapshot.Dir, filepath.Dir(skill.Path))
	return fmt.Sprintf("Follow the skill %q, whose files are in %s.\n\n%s", skill.Name, filepath.ToSlash(folder), macro.Prose(doc.Body())), err
}

// Faults returns each step of the agents that names something missing or off its allowlist. It renders nothing.
func Faults(s *snapshot.Snapshot, agents ...config.Agent) (faults []*StepError) {
	r := newResolver(macro.Env{Snapshot: s}, Request{})
	for _, r.Agent = range agents {
		for _, step := range slices.Concat(r.Agent.Init, r.Agent.PostSuccess) {
			var err error
			switch step.Kind {
			case config.CommandStep:
				_, err = r.macro(step)
			case config.SkillStep:
				_, err = r.skill(step)
			}
			if err != nil {
				faults = append(faults, &StepError{step.Line, err})
			}
		}
	}
	return faults
}
