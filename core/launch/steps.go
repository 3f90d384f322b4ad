package launch

import (
	"cmp"
	"fmt"
	"maps"
	"path"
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
}

func newResolver(env macro.Env, roots []string) *resolver {
	return &resolver{
		Env:    env,
		macros: sync.OnceValues(func() (macro.Registry, error) { return macro.Load(env.Snapshot, roots...) }),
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
	if meant, ok := text.Nearest(step.Name, names); ok {
		return macro.Skill{}, fmt.Errorf("there is no skill %q; did you mean %q?", step.Name, meant)
	}
	return macro.Skill{}, fmt.Errorf("there is no skill %q; see skillbench list skills", step.Name)
}

// render returns a step's text. A step's own arguments win, so that a caller cannot undo the configuration.
func (r *resolver) render(step config.Step, given, unused macro.Args) (string, error) {
	switch step.Kind {
	case config.CommandStep:
		found, err := r.macro(step)
		if err != nil {
			return "", err
		}
		args, fixed := macro.Args{}, macro.ArgsOf(step.Args)
		maps.Copy(args, given)
		maps.Copy(args, fixed)
		maps.DeleteFunc(unused, func(name string, _ macro.Value) bool { _, isFixed := fixed[name]; return found.Takes(name) && !isFixed })
		return found.Render(r.Env, args)
	case config.SkillStep:
		skill, err := r.skill(step)
		if err != nil {
			return "", err
		}
		doc, err := markdown.Read(r.Snapshot.Repo, skill.Path)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Follow the skill %q, whose files are in %s.\n\n%s", skill.Name, path.Dir(skill.Path), macro.Prose(doc.Body())), nil
	}
	return step.Text, nil
}

// Faults returns each step of the agents that names something missing or off its allowlist. It renders nothing.
func Faults(s *snapshot.Snapshot, agents ...config.Agent) (faults []*StepError) {
	r := newResolver(macro.Env{Snapshot: s}, nil)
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
