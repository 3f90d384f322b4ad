package macro

import (
	"fmt"

	"skillbench/core/contract"
	"skillbench/core/text"
)

// MissingError names the arguments that a rendering lacks. Place is the first one's use.
type MissingError struct {
	Place text.Place
	Names []string
}

func (e *MissingError) Error() string {
	const longestList = 300
	noun := "argument"
	if len(e.Names) > 1 {
		noun += "s"
	}
	return fmt.Sprintf("%s: missing %s %s; pass --arg %s=VALUE", e.Place, noun, text.Shorten(text.Series(e.Names, "and"), longestList), e.Names[0])
}

// ArgumentError is an argument that the macro cannot take.
type ArgumentError struct {
	Place text.Place
	Name  string
	// Reason completes a sentence that starts with the name.
	Reason string
}

func (e *ArgumentError) Error() string {
	return fmt.Sprintf("%s: the argument %s %s", e.Place, e.Name, e.Reason)
}

// UnboundError is a slot that the macro prints and the contract does not bind.
type UnboundError struct {
	Place text.Place
	Slot  contract.Slot
}

func (e *UnboundError) Error() string {
	if meant, misspelt := e.Slot.Misspelt(); misspelt {
		return fmt.Sprintf("%s: %s is not bound; did you mean %s?", e.Place, e.Slot.Placeholder(), meant.Placeholder())
	}
	return fmt.Sprintf("%s: %s is not bound; %s", e.Place, e.Slot, e.Slot.HowToBind())
}

// LimitError is a rendering that was stopped.
type LimitError struct {
	Place   text.Place
	Message string
}

func (e *LimitError) Error() string { return fmt.Sprintf("%s: stopped: %s", e.Place, e.Message) }

// FaultError is a macro that cannot be rendered with any arguments, or a filter that failed.
type FaultError struct {
	Place   text.Place
	Message string
}

func (e *FaultError) Error() string { return fmt.Sprintf("%s: %s", e.Place, e.Message) }
