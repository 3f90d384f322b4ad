// Package contract reads and edits the command contract: the Commands section
// of AGENTS.md, which says what each named slot runs.
package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/text"
)

// Slot is a command's name in the contract, such as Test or TestIos.
type Slot string

// The slots that the contract names. Any other is custom.
const (
	Validation    Slot = "Validation"
	Test          Slot = "Test"
	Format        Slot = "Format"
	Install       Slot = "Install"
	Typecheck     Slot = "Typecheck"
	Lint          Slot = "Lint"
	Build         Slot = "Build"
	ValidateDeps  Slot = "ValidateDeps"
	Benchmark     Slot = "Benchmark"
	MarkdownLint  Slot = "MarkdownLint"
	LinkCheck     Slot = "LinkCheck"
	CitationCheck Slot = "CitationCheck"
)

// Tier says when a slot needs a binding.
type Tier string

// The tiers, from most to least needed.
const (
	Required      Tier = "required"
	Extended      Tier = "extended"
	OutOfContract Tier = "out-of-contract"
	Custom        Tier = "custom"
)

// The slots by tier, in the order of the table.
var (
	RequiredSlots = []Slot{Validation, Test, Format}
	StandardSlots = []Slot{Validation, Test, Format, Install, Typecheck, Lint, Build, ValidateDeps, Benchmark}
	KnownSlots    = append(slices.Clip(StandardSlots), MarkdownLint, LinkCheck, CitationCheck)
)

// aliases are the plain labels of known slots, as fold leaves them. A slot's own name needs no entry.
var aliases = map[string]Slot{
	"validate": Validation, "runvalidation": Validation,
	"tests": Test, "testing": Test, "runtest": Test, "runtests": Test, "runthetests": Test,
	"alltests": Test, "runalltests": Test, "testall": Test,
	"fmt": Format, "formatting": Format, "formatter": Format, "formatcode": Format, "runformatter": Format,
	"installdeps": Install, "installdependencies": Install,
	"buildproject": Build, "buildtheproject": Build,
	"typechecking": Typecheck, "typechecks": Typecheck, "checktypes": Typecheck, "runtypecheck": Typecheck,
	"linting": Lint, "linter": Lint, "lintcode": Lint, "runlint": Lint, "runlinter": Lint, "runlinters": Lint,
	"validatedependencies": ValidateDeps,
	"bench":                Benchmark, "benchmarks": Benchmark, "runbenchmarks": Benchmark,
}

// Tier returns the slot's tier.
func (s Slot) Tier() Tier {
	switch {
	case slices.Contains(RequiredSlots, s):
		return Required
	case slices.Contains(StandardSlots, s):
		return Extended
	case slices.Contains(KnownSlots, s):
		return OutOfContract
	}
	return Custom
}

// Placeholder returns the slot's name in templates, without braces: cmdTest.
func (s Slot) Placeholder() string {
	if s == Validation {
		return "cmdValidate"
	}
	return "cmd" + string(s)
}

// Reference returns the form in which a skill names the slot.
func (s Slot) Reference() string { return "AGENTS.md > Commands > " + string(s) }

// HowToBind is the next step for a slot that has no command.
func (s Slot) HowToBind() string { return "bind it with: skillbench bind " + string(s) + " 'COMMAND'" }

// Compare orders known slots as the table does, then custom ones by name.
func (s Slot) Compare(other Slot) int {
	rank := func(slot Slot) int {
		if index := slices.Index(KnownSlots, slot); index >= 0 {
			return index
		}
		return len(KnownSlots)
	}
	return cmp.Or(cmp.Compare(rank(s), rank(other)), cmp.Compare(s, other))
}

// FromPlaceholder returns the slot of a name such as cmdTest: "cmd", a capital, then letters and digits.
func FromPlaceholder(name string) (Slot, bool) {
	rest, ok := strings.CutPrefix(name, "cmd")
	if !ok || !isSlotName(rest) {
		return "", false
	}
	for _, slot := range KnownSlots {
		if strings.EqualFold(name, slot.Placeholder()) || strings.EqualFold(rest, string(slot)) {
			return slot, true
		}
	}
	return Slot(rest), true
}

func isSlotName(name string) bool {
	return name != "" && 'A' <= name[0] && name[0] <= 'Z' &&
		!strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII || !isWordCharacter(r) })
}

// FromLabel returns the slot that a whole label names: a known slot's name or alias, or any placeholder.
// A label that is struck out names none.
func FromLabel(label string) (Slot, bool) {
	label = strings.TrimFunc(undecorated(label), func(r rune) bool {
		return !isWordCharacter(r) && !strings.ContainsRune("/.-()<>$@~", r)
	})
	if slot, ok := FromPlaceholder(label); ok {
		return slot, true
	}
	if strings.HasPrefix(label, "-") {
		return "", false
	}
	folded := strings.TrimSuffix(fold(label), "command")
	for _, slot := range KnownSlots {
		if strings.EqualFold(folded, string(slot)) {
			return slot, true
		}
	}
	slot, ok := aliases[folded]
	return slot, ok
}

func fold(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Hyphen, r) || r == '_' {
			return -1
		}
		return unicode.ToLower(r)
	}, label)
}

// Misspelt returns the known slot that a custom slot's name is probably a slip for.
func (s Slot) Misspelt() (Slot, bool) {
	if s.Tier() != Custom {
		return "", false
	}
	if slot, ok := FromLabel(string(s)); ok {
		return slot, true
	}
	names := []string{"Validate"}
	for _, slot := range KnownSlots {
		names = append(names, string(slot))
	}
	nearest, found := text.Nearest(string(s), names)
	// TestUI adds to a known name on purpose, and Rest or Guild are words of their own.
	suffix, extends := strings.CutPrefix(string(s), nearest)
	onPurpose := extends && suffix != strings.ToLower(suffix)
	const shortWord = 5
	otherWord := found && len(s) <= shortWord && string(s[1:]) == nearest[1:]
	if !found || onPurpose || otherWord {
		return "", false
	}
	return FromLabel(nearest)
}

// ParseSlot reads a slot as a person types it: a name, an alias, a placeholder, or a
// capitalised custom name. It refuses one that is close to a known slot's.
func ParseSlot(typed string) (Slot, error) {
	slot, ok := FromLabel(typed)
	if !ok {
		slot = Slot(typed)
	}
	if meant, misspelt := slot.Misspelt(); misspelt {
		return "", fmt.Errorf("unknown slot %q; did you mean %s?", typed, meant)
	}
	if !isSlotName(string(slot)) {
		return "", fmt.Errorf("unknown slot %q; use one of %s, or a custom name such as TestIos", typed, Names(StandardSlots, "or"))
	}
	return slot, nil
}

// Names lists slots as prose.
func Names(slots []Slot, conjunction string) string {
	names := make([]string, len(slots))
	for i, slot := range slots {
		names[i] = string(slot)
	}
	return text.Series(names, conjunction)
}
