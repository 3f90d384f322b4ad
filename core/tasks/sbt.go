package tasks

import (
	"strings"

	"skillbench/core/text"
)

// sbtRunner never says no: plugins define most commands.
func sbtRunner() runner {
	return runner{files: []string{"build.sbt"}, load: loadSbtAliases, programs: map[string]func(call){"sbt": sbt, "sbtn": sbt}}
}

var sbtAlias = text.Pattern(`addCommandAlias\(\s*"([^"]+)",\s*s?"+([^"]*)"`)

func loadSbtAliases(m *manifest) {
	source := m.read(m.file)
	for _, alias := range definitions(m.file, source, sbtAlias) {
		var actions []action
		for command := range strings.SplitSeq(alias.groups[1], ";") {
			if words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(command), "all ")); len(words) > 0 {
				actions = append(actions, action{args: append([]string{"sbt"}, words...)})
			}
		}
		m.add(&Task{Runner: "sbt", Name: alias.groups[0], Source: alias.source, Summary: alias.groups[1], plan: plan(actions...)}, "sbt")
	}
}

func sbt(c call) {
	var aliases []*Task
	operands := flags{}.parse(c.words[1:]).operands
	for _, name := range operands {
		if alias := c.x.manifest("sbt", c.dir).find(name.Text); alias != nil {
			aliases = append(aliases, alias)
		}
	}
	if len(aliases) < max(len(operands), 1) {
		c.step()
	}
	for _, alias := range aliases {
		c.run(alias, nil)
	}
}
