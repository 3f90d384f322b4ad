package macro

import (
	"errors"
	"slices"

	"skillbench/core/contract"
)

// Draft is a turn that may still have gaps. With none, Text is what Render returns.
type Draft struct {
	// Text has <name> for each gap.
	Text    string
	Missing []string
	Unbound []contract.Slot
}

// Draft renders as far as the arguments and the contract allow, for a person who is still typing.
func (m *Macro) Draft(env Env, args Args) (Draft, error) {
	var d Draft
	var err error
	d.Text, err = m.render(env, args, func(gap error) (string, error) {
		if unbound, ok := errors.AsType[*UnboundError](gap); ok {
			d.Unbound = appendNew(d.Unbound, unbound.Slot)
			return "<" + unbound.Slot.Placeholder() + ">", nil
		}
		if missing, ok := errors.AsType[*MissingError](gap); ok {
			d.Missing = appendNew(d.Missing, missing.Names...)
			return "<" + missing.Names[0] + ">", nil
		}
		return "", gap
	})
	return d, err
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
