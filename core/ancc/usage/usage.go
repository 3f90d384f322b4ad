// Package usage reads what a program prints for --help, in the styles of cobra, clap,
// argparse, click, commander and Go's flag package.
package usage

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
)

// Page is the help of a program, or of one of its commands.
type Page struct {
	// Text is the whole page, without colours or boxes.
	Text    string
	Summary string
	// Commands are those that the page lists.
	Commands []Command
	Flags    []Flag
}

// Command is an entry in a list of commands.
type Command struct {
	Name    string
	Aliases []string
	Summary string
	// Page is the command's own help, once it has been asked for.
	Page *Page
}

// Flag is an entry in a list of options.
type Flag struct {
	// Names are its spellings, with their hyphens, in the order printed.
	Names []string
	// Value names what follows the flag, if anything does.
	Value   string
	Summary string
}

// Builtin reports whether the command is one that frameworks add by themselves.
func (c Command) Builtin() bool { return c.Name == "help" || c.Name == "completion" }

// Is reports whether word calls the command.
func (c Command) Is(word string) bool { return c.Name == word || slices.Contains(c.Aliases, word) }

// Builtin reports whether the flag is the one that asks for help.
func (f Flag) Builtin() bool {
	return slices.Contains(f.Names, "--help") || slices.Contains(f.Names, "-help")
}

// Longest returns the first of the flag's long names, or else its first.
func (f Flag) Longest() string {
	return f.Names[max(slices.IndexFunc(f.Names, func(name string) bool { return len(name) > 2 }), 0)]
}

// Command returns the listed command that word calls, or nil.
func (p *Page) Command(word string) *Command {
	if index := slices.IndexFunc(p.Commands, func(c Command) bool { return c.Is(word) }); index >= 0 {
		return &p.Commands[index]
	}
	return nil
}

// Offers reports whether the page names a flag. Go's flag package prints one hyphen and takes two.
func (p *Page) Offers(flag string) bool {
	name := strings.TrimLeft(flag, "-")
	spellings := []string{flag, "--[no-]" + strings.TrimPrefix(name, "no-")}
	if !slices.ContainsFunc(p.Flags, func(f Flag) bool { return strings.HasPrefix(f.Names[len(f.Names)-1], "--") }) {
		spellings = append(spellings, "-"+name)
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool { return Mentions(p.Text, spelling) })
}

// Mentions reports whether word stands in s as a word of its own, hyphens included.
func Mentions(s, word string) bool {
	inWord := func(at int) bool {
		return at >= 0 && at < len(s) && (s[at] == '-' || s[at] == '_' || util.IsAlphaNumeric(s[at]))
	}
	for from := 0; from < len(s); from++ {
		found := strings.Index(s[from:], word)
		if found < 0 {
			break
		}
		from += found
		if !inWord(from-1) && !inWord(from+len(word)) {
			return true
		}
	}
	return false
}
