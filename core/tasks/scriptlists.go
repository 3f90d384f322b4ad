package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/shell"
)

// scriptListRunner covers the programs that run several package.json scripts at once.
func scriptListRunner() runner {
	return runner{programs: map[string]func(call){
		"run-s": runAll, "run-p": runAll, "npm-run-all": runAll, "npm-run-all2": runAll, "concurrently": concurrently, "conc": concurrently,
	}}
}

func runAll(c call) {
	m := c.x.nearest("npm", c.dir)
	for _, operand := range (flags{valued: "--max-parallel --npm-path"}).parse(c.words[1:]).operands {
		name, args, _ := strings.Cut(operand.Text, " ")
		// One star stays between colons, and two cross them.
		expression := strings.NewReplacer(`\*\*`, ".*", `\*`, "[^:]*", `\{`, "(", `\}`, ")", ",", "|").Replace(regexp.QuoteMeta(name))
		c.runLike(m, "^"+expression+"$", forwarded(literal(strings.Fields(args)...)))
	}
	c.unsure = true
}

func concurrently(c call) {
	options := flags{valued: "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries"}
	for _, operand := range options.parse(c.words[1:]).operands {
		manager, script, _ := strings.Cut(operand.Text, ":")
		if !among(manager, "npm pnpm yarn bun node") {
			c.inline(operand.Text)
			continue
		}
		name, args, _ := strings.Cut(script, " ")
		name, excluded, _ := strings.Cut(strings.TrimSuffix(name, ")"), "(!")
		m := c.x.nearest("npm", c.dir)
		for _, task := range matching(m, "^"+strings.ReplaceAll(regexp.QuoteMeta(name), `\*`, ".*")+"$") {
			if excluded == "" || !strings.Contains(task.Name, excluded) {
				c.run(task, shell.Texts(forwarded(literal(strings.Fields(args)...))))
			}
		}
	}
	c.unsure = true
}

// runLike runs each of m's tasks whose name matches a regular expression.
func (c call) runLike(m *manifest, expression string, args []shell.Word) {
	for _, task := range matching(m, expression) {
		c.run(task, shell.Texts(args))
	}
}

func matching(m *manifest, expression string) []*Task {
	wanted, err := regexp.Compile(expression)
	if err != nil || m == nil {
		return nil
	}
	var found []*Task
	for _, task := range m.tasks {
		if wanted.MatchString(task.Name) {
			found = append(found, task)
		}
	}
	return found
}
