package macro

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"skillbench/core/clock"
	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/macro/liquid"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// Env is where a macro is rendered.
type Env struct {
	Snapshot *snapshot.Snapshot
	// Agent and RunID are set in a launch.
	Agent config.Agent
	RunID string
}

// Render fills the macro. An argument is only ever a value: nothing in it is evaluated.
func (m *Macro) Render(env Env, args Args) (string, error) {
	return m.render(env, args, func(gap error) (string, error) { return "", gap })
}

// render asks fill what to print for a missing argument or an unbound slot.
func (m *Macro) render(env Env, args Args, fill func(gap error) (string, error)) (string, error) {
	if m.Dialect != Liquid {
		return "", &FaultError{m.place(1), fmt.Sprintf("this is a command for %s, which fills it itself", m.Host())}
	}
	if len(m.Faults) > 0 {
		return "", &FaultError{m.place(m.Faults[0].Line), m.Faults[0].Message}
	}
	values, err := m.values(args)
	if _, isGap := errors.AsType[*MissingError](err); isGap {
		_, err = fill(err)
	}
	if err != nil {
		return "", err
	}
	scopes, err := m.bindSlots(env.Snapshot, values)
	if err != nil {
		return "", err
	}
	now, err := clock.Now()
	if err != nil {
		return "", err
	}
	rendered, err := m.template.Render(liquid.Context{
		Values: values, Now: now, Tag: (&builtins{Env: env, now: now}).print,
		Absent: func(name string, line int) (string, error) {
			standIn, gap := absent(scopes, name, m.place(line))
			if gap != nil {
				return fill(gap)
			}
			return standIn, nil
		},
	})
	return rendered, m.placed(err)
}

func (m *Macro) place(line int) text.Place { return text.Place{File: m.Path, Line: line} }

func (m *Macro) placed(err error) error {
	fault, isLiquid := errors.AsType[*liquid.Error](err)
	switch {
	case !isLiquid:
		return err
	case fault.OverLimit:
		return &LimitError{m.place(fault.Line), fault.Message}
	}
	return &FaultError{m.place(fault.Line), fault.Message}
}

func (m *Macro) values(args Args) (map[string]any, error) {
	values := map[string]any{}
	var missing MissingError
	for _, param := range m.Params {
		given, isGiven := args[param.Name]
		if !isGiven {
			if param.Required {
				missing = MissingError{cmp.Or(missing.Place, m.place(param.Line)), append(missing.Names, param.Name)}
			}
			continue
		}
		var fits bool
		if values[param.Name], fits = given.as(param.Type); !fits {
			const shown = 40
			reason := fmt.Sprintf("must be %s, not %q", param.Type.wanted(), text.Shorten(given.text, shown))
			return nil, &ArgumentError{m.place(param.Line), param.Name, reason}
		}
	}
	if len(missing.Names) > 0 {
		return values, &missing
	}
	return values, nil
}

// bindSlots adds the bound slots to values. An n/a one stays absent, so that a condition takes it as false.
func (m *Macro) bindSlots(s *snapshot.Snapshot, values map[string]any) (contract.Scopes, error) {
	if len(m.Slots) == 0 {
		return nil, nil
	}
	scopes, err := s.Contract(s.Dir)
	for _, slot := range m.Slots {
		if entry := scopes.Entry(slot); entry.State == contract.Bound {
			values[slot.Placeholder()] = entry.Command
		}
	}
	return scopes, err
}

func absent(scopes contract.Scopes, name string, place text.Place) (string, error) {
	slot, isSlot := contract.FromPlaceholder(name)
	if !isSlot {
		return "", &MissingError{place, []string{name}}
	}
	if entry := scopes.Entry(slot); entry.State == contract.NotApplicable {
		return entry.String(), nil
	}
	return "", &UnboundError{place, slot}
}

// Takes reports whether the macro has a parameter of the name.
func (m *Macro) Takes(name string) bool {
	return slices.ContainsFunc(m.Params, func(p Param) bool { return p.Name == name })
}
