package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
)

func (c call) execInPackage(manager nodeManager, args arguments) {
	c, ok := c.in(args.values(manager.folder))
	if !ok {
		return
	}
	if args.has(manager.filter) {
		packages, _ := c.selected(args.values(manager.filter))
		c.lost = len(packages) != 1
		if len(packages) > 0 {
			c.dir = packages[0].Dir
		}
	}
	c.lost = c.lost || args.has(manager.every)
	c.launchPackage(args.operands)
}

func execNode(c call) {
	args := flags{
		valued:   "-p --package -w --workspace --prefix",
		switches: "-y --yes --no --no-install --bun -q --quiet",
	}.leading(c.words[1:])
	c.lost = args.has("-w --workspace --prefix")
	c.launchPackage(args.operands)
}

// launchPackage starts a program that may be named by its package, as in @biomejs/biome@2.
func (c call) launchPackage(words []shell.Word) {
	if len(words) > 0 && !strings.HasPrefix(words[0].Text, ".") {
		name := words[0].Text
		if scope, rest, scoped := strings.Cut(name, "/"); scoped && strings.HasPrefix(scope, "@") {
			if name = rest; strings.HasPrefix(rest, "cli") {
				name = scope[1:]
			}
		}
		name, _, _ = strings.Cut(name, "@")
		if name != words[0].Text {
			words = slices.Concat(literal(name), words[1:])
		}
	}
	c.launch(words)
}
