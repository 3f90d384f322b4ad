package tasks

import (
	"path"
	"strings"

	"skillbench/core/text"
)

// swiftRunner has no tasks of its own. It checks the package folder and the target that a command picks.
func swiftRunner() runner { return runner{programs: map[string]func(call){"swift": swift}} }

var swiftName = text.Pattern(`\bname: *"([^"]+)"`)

func swift(c call) {
	args := flags{valued: "--package-path --target --product -c --configuration --filter"}.parse(c.words[1:])
	c, ok := c.in(args.values("--package-path"))
	if !ok {
		return
	}
	file := path.Join(c.dir, "Package.swift")
	source, err := c.x.text(file)
	if err != nil || !text.Among(args.subcommand(), "build test") {
		c.step()
		return
	}
	var names []string
	for _, found := range swiftName().FindAllStringSubmatch(source, maxDefinitions) {
		names = append(names, found[1])
	}
	for _, target := range args.values("--target") {
		// A name that is computed still has its folder.
		if !strings.Contains(source, `"`+target.Text+`"`) && len(c.x.repo.Glob(c.dir, "*/"+target.Text)) == 0 {
			c.unknown(file, "target", target, names)
		}
	}
	c.builtin()
}
