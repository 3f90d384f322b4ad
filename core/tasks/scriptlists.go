package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/text"
)

// scriptListRunner covers the programs, besides the package managers, that run package.json scripts.
func scriptListRunner() runner {
	return runner{programs: map[string]func(call){
		"run-s": runAll, "run-p": runAll, "npm-run-all": runAll, "npm-run-all2": runAll, "concurrently": concurrently, "conc": concurrently,
		"nr": runAnyManager, "vp": vitePlus,
	}}
}

func runAll(c call) {
	m := c.x.nearest("npm", c.dir)
	for _, operand := range (flags{valued: "--max-parallel --npm-path"}).parse(c.words[1:]).operands {
		name, args, _ := strings.Cut(operand.Text, " ")
		// One star stays between colons, and two cross them.
		expression := strings.NewReplacer(`\*\*`, ".*", `\*`, "[^:]*", `\{`, "(", `\}`, ")", ",", "|").Replace(regexp.QuoteMeta(name))
		c.runEach(m.matchingExpression("^"+expression+"$"), forwarded(literal(strings.Fields(args)...)))
	}
	c.unsure = true
}

func concurrently(c call) {
	options := flags{valued: "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries"}
	for _, operand := range options.parse(c.words[1:]).operands {
		manager, script, _ := strings.Cut(operand.Text, ":")
		if !text.Among(manager, "npm pnpm yarn bun node") {
			c.inline(operand)
			continue
		}
		name, args, _ := strings.Cut(script, " ")
		name, excluded, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(!")
		tasks := c.x.nearest("npm", c.dir).matching(func(other string) bool {
			return wildcardMatch(name, other) && (excluded == "" || !strings.Contains(other, excluded))
		})
		c.runEach(tasks, forwarded(literal(strings.Fields(args)...)))
	}
	c.unsure = true
}

// runAnyManager is nr, which finds out the package manager for itself.
func runAnyManager(c call) {
	manager := nodeManagers["pnpm"]
	c.nodeScript(manager, manager.leading(c.words[1:]), false)
}

// vitePlus never says no: its configuration is code, and may define tasks.
func vitePlus(c call) {
	manager := nodeManagers["pnpm"]
	args := manager.leading(c.words[1:])
	if args.subcommand() != "run" || len(args.operands) < 2 {
		c.step()
		return
	}
	if args = args.then(manager.flags); len(args.operands) > 0 {
		args.operands[0].Exact = false
	}
	c.nodeScript(manager, args, false)
}
