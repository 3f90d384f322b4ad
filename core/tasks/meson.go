package tasks

import (
	"skillbench/core/shell"
	"skillbench/core/text"
)

// mesonRunner never says no: targets exist only in a build folder.
func mesonRunner() runner {
	return runner{files: []string{"meson.build"}, load: loadMeson, programs: map[string]func(call){"meson": meson}}
}

var mesonTarget = text.Pattern(`\brun_target\(\s*'([\w.-]+)',\s*command *: *(\[[^\]]*\]|'[^']*')?`)

func loadMeson(m *manifest) {
	source := m.read(m.file)
	for _, target := range definitions(m.file, source, mesonTarget) {
		words := quotedStrings(target.groups[1])
		m.add(&Task{
			Runner:  "meson",
			Name:    target.groups[0],
			Source:  target.source,
			Summary: shell.Join(words),
			plan:    plan(action{args: words}),
		}, "meson", "compile", "-C", "build")
	}
}

func meson(c call) {
	args := flags{valued: "-C"}.parse(c.words[1:])
	if args.subcommand() == "compile" && len(args.operands) == 2 {
		if target := c.x.manifest("meson", c.dir).find(args.operands[1].Text); target != nil {
			c.run(target, nil)
			return
		}
	}
	c.step()
}
