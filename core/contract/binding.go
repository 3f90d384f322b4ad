package contract

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillbench/core/text"
)

// State says what a slot holds.
type State string

// The states. A file never says Stale: that is a Bound command which no longer resolves.
const (
	Unbound       State = "unbound"
	Bound         State = "bound"
	Stale         State = "stale"
	NotApplicable State = "na"
)

// Binding is a slot's value.
type Binding struct {
	State   State  `json:"state"`
	Command string `json:"command,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

var (
	prompt = text.Pattern(`^(\$ [\s\pZ]*)+`)
	spaces = text.Pattern(`[\t\pZ]+`)
)

// Runs binds a slot to a command. A shell's prompt is no part of it.
func Runs(command string) Binding {
	return Binding{State: Bound, Command: prompt().ReplaceAllString(strings.TrimSpace(command), "")}
}

// DoesNotApply marks a slot n/a. The reason is prose, so a run of spaces is one.
func DoesNotApply(reason string) Binding {
	return Binding{State: NotApplicable, Reason: spaces().ReplaceAllString(strings.TrimSpace(reason), " ")}
}

// Nothing leaves a slot unbound.
func Nothing() Binding { return Binding{State: Unbound} }

// String writes the binding as a person reads it.
func (b Binding) String() string {
	switch {
	case b.State == Unbound:
		return "not bound"
	case b.State != NotApplicable:
		return b.Command
	case b.Reason == "":
		return "n/a"
	}
	return "n/a: " + b.Reason
}

// Validate says why the binding cannot be written, if it cannot.
func (b Binding) Validate() error {
	what, content := "command", b.Command
	switch b.State {
	case Unbound:
		return nil
	case NotApplicable:
		what, content = "reason", b.Reason
	}
	switch {
	case content == "":
		return fmt.Errorf("the %s is empty", what)
	case strings.ContainsAny(b.Command, "\r\n"):
		return errors.New("the command is multi-line, and a binding is one line; join the lines with &&, or move them to a script and bind that")
	case strings.ContainsAny(b.Reason, "\r\n"):
		return errors.New("the reason is multi-line; keep it to one line")
	case !utf8.ValidString(content):
		return fmt.Errorf("the %s is not valid UTF-8", what)
	case strings.ContainsFunc(content, func(r rune) bool { return unicode.IsControl(r) && r != '\t' }):
		return fmt.Errorf("the %s holds a control character", what)
	case b.State == Bound && isStandIn(b.Command):
		return fmt.Errorf("%q is a stand-in, not a command; unset the slot to leave it open", b.Command)
	case b.State == Bound && notApplicableCode().MatchString(b.Command):
		return fmt.Errorf("%q is not a command; mark the slot n/a with a reason instead", b.Command)
	}
	return nil
}
