package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// mixRunner never says no: any dependency or archive can define tasks.
func mixRunner() runner {
	return runner{files: []string{"mix.exs"}, load: loadMixAliases, programs: map[string]func(call){"mix": mix}}
}

var (
	mixAliasList = text.Pattern(`(?s)defp? aliases(?:\(\))?,? do.*?\n  end|aliases: \[.*?\n {4,6}\]`)
	mixAlias     = text.Pattern(`(?:"([\w.:-]+)"|\b(\w+)):\s+(\[(?:"(?:[^"\\]|\\.)*"|[^\]\["])*\]|"[^"]*")`)
)

func loadMixAliases(m *manifest) {
	source := m.read(m.file)
	list := mixAliasList().FindStringIndex(source)
	if list == nil {
		return
	}
	// Blank lines in place of the code before the list keep the line numbers.
	aliases := strings.Repeat("\n", strings.Count(source[:list[0]], "\n")) + strings.TrimPrefix(source[list[0]:list[1]], "aliases:")
	for _, alias := range definitions(m.file, aliases, mixAlias) {
		steps := quotedStrings(alias.groups[2])
		m.add(&Task{
			Runner:  "mix",
			Name:    alias.groups[0] + alias.groups[1],
			Source:  alias.source,
			Summary: strings.Join(steps, "\n"),
			plan: func(args []string) (actions []action) {
				for i, step := range steps {
					if i == len(steps)-1 {
						step = appended(step, args)
					}
					actions = append(actions, action{script: "mix " + step})
				}
				return actions
			},
		}, "mix")
	}
}

func mix(c call) {
	if len(c.words) < 2 {
		c.step()
		return
	}
	switch name, alias := c.words[1].Text, c.x.manifest("mix", c.dir).find(c.words[1].Text); {
	case name == "cmd":
		c.launch(flags{valued: "--cd --app"}.leading(c.words[2:]).operands)
	case name == "do":
		line := strings.NewReplacer(" + ", "; mix ", ", ", "; mix ").Replace(strings.Join(shell.Texts(c.words[2:]), " "))
		c.inline(shell.Word{Text: "mix " + line})
	case alias != nil && !slices.Contains(c.via, alias):
		c.run(alias, shell.Texts(c.words[2:]))
	default:
		c.step()
	}
}
