// Package stated collects the commands that a repository says it runs: in its
// agent files, its contributor guides and its pull-request CI.
package stated

import (
	"strings"
	"unicode"

	"skillbench/core/contract"
	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// Source is a set of the kinds of file that state a command.
type Source uint8

// The sources.
const (
	AgentFile Source = 1 << iota
	Guide
	CI
)

// Agree reports whether the set holds both CI and a document, the best sign that a command is the usual one.
func (s Source) Agree() bool { return s&CI != 0 && s != CI }

// Command is one simple command, or a whole line that has a Label.
type Command struct {
	Text string
	// Dir is the folder that it runs in.
	Dir    string
	Place  text.Place
	Source Source
	// Label is the slot that the words around it name, if any.
	Label contract.Slot
	// Literal marks one that could be bound as it stands: it leans on no variable, pipe or condition.
	Literal bool
	// Forbidden marks one that the words around it say not to run.
	Forbidden bool
}

// standIn matches a variable, or a word that the reader is to replace: <file>, ..., MODULE, path/to/test.
var standIn = text.Pattern(`[$<>…\x60]|\s\.\.\.(\s|$)|\s([A-Z][A-Z_]{2,}|"")$|path[/_-]to[/_-]`)

// maxCommands bounds what one kind of file gives.
const maxCommands = 1000

// Read returns what the files of dir state. Those of CI belong to the root.
func Read(r *repo.Repo, dir string) []Command {
	c := collector{repo: r, seen: map[Command]bool{}, counts: map[Source]int{}}
	c.agentFiles(dir)
	c.guides(dir)
	if dir == "." {
		c.gitHub()
		c.gitLab()
	}
	return c.commands
}

type collector struct {
	repo     *repo.Repo
	commands []Command
	seen     map[Command]bool
	counts   map[Source]int
}

// add keeps the first place at which a kind of file states a command.
func (c *collector) add(command Command) {
	key := command
	key.Place = text.Place{}
	if !c.seen[key] && c.counts[command.Source] < maxCommands {
		c.seen[key] = true
		c.counts[command.Source]++
		c.commands = append(c.commands, command)
	}
}

// script adds each simple command of a script, which starts at base's place and folder.
// It returns the folder that the script ends in, or "" if that is not known.
func (c *collector) script(script string, base Command) string {
	// A trailing no-op shows where the script ends up.
	commands, err := shell.Commands(script+"\n:", shell.Context{Dir: base.Dir})
	if err != nil || len(commands) == 0 {
		return base.Dir
	}
	for _, command := range commands[:len(commands)-1] {
		start, end := command.Words[0].Range.Start, command.Words[len(command.Words)-1].Range.End
		if command.Lost || start >= end || end > len(script) {
			continue
		}
		found := base
		found.Text, found.Dir = text.Squish(strings.ReplaceAll(script[start:end], "\\\n", " ")), command.Dir
		found.Place.Line += command.Line - 1
		found.Literal = base.Literal && len(command.Env) == 0 && !command.IgnoresFailure && !standIn().MatchString(found.Text) &&
			!strings.HasSuffix(strings.TrimRight(script[:start], " \\\n"), "|")
		c.add(found)
	}
	if last := commands[len(commands)-1]; !last.Lost {
		return last.Dir
	}
	return ""
}

// holds reports whether s has one of the words, in any letter case. A word that ends in "*" is a prefix.
func holds(s, words string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' }) {
		for wanted := range strings.FieldsSeq(words) {
			if prefix, open := strings.CutSuffix(wanted, "*"); word == wanted || open && strings.HasPrefix(word, prefix) {
				return true
			}
		}
	}
	return false
}
