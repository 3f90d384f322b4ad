package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

func makeRunner() runner {
	return runner{
		files:    []string{"GNUmakefile", "makefile", "Makefile"},
		load:     loadMakefile,
		programs: map[string]func(call){"make": runMake},
	}
}

func loadMakefile(m *manifest) {
	f := readMakefile(m)
	// A generated makefile is not there on every machine.
	m.open = m.open || m.x.repo.Ignored(m.file, false) || f.rules[".DEFAULT"] != nil
	goal := f.expand(f.variables[".DEFAULT_GOAL"].value)
	var patterns []*makeRule
	for _, rule := range f.order {
		if strings.Contains(rule.target, "%") {
			patterns = append(patterns, rule)
			continue
		}
		if rule.target[0] != '.' {
			goal = cmp.Or(goal, rule.target)
		}
		task := f.task(rule, rule.target, "")
		task.Default = rule.target == goal
		m.add(task, "make")
	}
	// Of two patterns that fit, make takes the one with the shorter stem.
	slices.SortStableFunc(patterns, func(a, b *makeRule) int { return len(b.target) - len(a.target) })
	m.match = func(name string) *Task {
		for _, rule := range first(patterns, maxListed) {
			if found, matches := stem(rule.target, name); matches {
				return cached(m.x, cacheKey{kind: "pattern in " + m.file, path: name}, func() *Task {
					return m.x.newManifest(m.dir, m.file).add(f.task(rule, name, found), "make")
				})
			}
		}
		return nil
	}
	m.mayHave = func(name string) bool {
		return slices.ContainsFunc(f.shapes, func(shape nameShape) bool { return shape.fits(name) })
	}
}

func (f *makefile) task(rule *makeRule, name, found string) *Task {
	task := &Task{
		Runner:      "make",
		Name:        name,
		Source:      rule.source,
		Description: rule.description,
		Summary:     strings.Join(first(rule.prerequisites, 20), " "),
		Private:     name[0] == '.' || name[0] == '_' || strings.Contains(name, "$") || !f.phony[name] && strings.ContainsAny(name, "/."),
	}
	for _, line := range first(rule.recipe, 20) {
		task.Summary += "\n" + strings.TrimLeft(clip(line.text, 500), "@-+ \t")
		if guard := makeGuard().FindStringSubmatch(clip(line.text, 500)); guard != nil && f.variables[guard[1]].value == "" {
			task.NeedsArgument = true
		}
	}
	task.plan = func(args []string) []action {
		local := map[string]string{"@": name, "*": found, "<": "", "^": strings.Join(rule.prerequisites, " ")}
		for _, arg := range args {
			variable, value, _ := assignment(arg)
			local[variable] = value
		}
		var actions []action
		for i, prerequisite := range first(rule.prerequisites, maxListed) {
			if prerequisite = strings.Replace(prerequisite, "%", found, 1); i == 0 {
				local["<"] = prerequisite
			}
			// A source file needs no rule, least of all one that fits every name.
			isSource := f.m.names[prerequisite] == nil && f.m.x.repo.Exists(path.Join(f.m.dir, prerequisite))
			if needed := f.m.find(prerequisite); needed != nil && !isSource {
				actions = append(actions, action{task: needed, args: args})
			}
		}
		return append(actions, f.recipe(rule, local)...)
	}
	return task
}

// makeGuard matches a recipe's test that the caller has set a variable.
var makeGuard = text.Pattern(`(?:-z|test -n) +"?\$[({]([A-Za-z_]\w*)[)}]"?.*(?:exit|error|[Uu]sage)`)

func (f *makefile) recipe(rule *makeRule, local map[string]string) []action {
	var actions []action
	e := expansion{variables: f.variables, local: local}
	for _, line := range first(rule.recipe, maxListed) {
		for command := range strings.SplitSeq(e.text(line.text), "\n") {
			script, lenient := cutRecipePrefix(command)
			actions = append(actions, action{script: script, source: line.source, lenient: lenient})
		}
	}
	if f.rules[".ONESHELL"] != nil && len(actions) > 0 {
		var script strings.Builder
		for _, a := range actions {
			script.WriteString(a.script + "\n")
		}
		return []action{{script: script.String(), source: actions[0].source}}
	}
	return actions
}

var makeFlags = flags{
	valued:   "-C --directory -f --file --makefile -I --include-dir -o -W",
	switches: "-s --silent -k --keep-going -B --always-make -n --dry-run -j -i -e -r -w --no-print-directory",
}

// makefileSources are the files that a makefile is generated from.
var makefileSources = []string{"configure", "configure.ac", "Makefile.am", "Makefile.in", "Makefile.PL", "CMakeLists.txt"}

func runMake(c call) {
	args := makeFlags.parse(c.words[1:])
	c, ok := c.in(args.values("-C --directory"))
	if !ok {
		return
	}
	m, ok := c.chosen(args.values("-f --file --makefile"), c.x.manifest)
	if !ok {
		return
	}
	if _, generated := c.x.repo.First(c.dir, makefileSources...); m == nil && generated {
		c.step()
		return
	}
	var goals, settings []shell.Word
	for _, operand := range args.operands {
		if _, _, assigns := assignment(operand.Text); assigns {
			settings = append(settings, operand)
		} else if !args.has("-j") || strings.Trim(operand.Text, "0123456789") != "" && !strings.HasPrefix(operand.Text, "$") {
			goals = append(goals, operand)
		}
	}
	if len(goals) == 0 {
		c.runDefault(m)
	}
	for _, goal := range goals {
		goal.Exact = goal.Exact && !c.mayBeFile(m, goal.Text)
		if !c.task(m, "target", goal, settings) {
			return
		}
	}
}

// mayBeFile reports whether a goal needs no rule: it is a file, or make's built-in rules build it from a source of the same name.
// A folder, such as docs, does not count: make would say that there is nothing to do.
func (c call) mayBeFile(m *manifest, goal string) bool {
	stem := strings.TrimSuffix(goal, path.Ext(goal))
	if file, found := c.x.repo.First(c.dir, stem+".c", stem+".cc", stem+".cpp", goal); found && !c.x.repo.IsDir(file) {
		return true
	}
	// Some makefiles group their targets with a slash or a dot: db/seed, test.unit.
	if at := strings.IndexAny(goal, "/."); at >= 0 {
		isGrouped := slices.ContainsFunc(m.like(goal[:at+1]+"*"), func(task *Task) bool { return !task.Private })
		return !isGrouped && (goal[at] == '/' || !text.Among(stem, commonTasks))
	}
	return false
}

// cutRecipePrefix takes the marks off the front of a line of make or just. A dash says that the line may fail.
func cutRecipePrefix(line string) (script string, lenient bool) {
	script = strings.TrimLeft(line, "@-+ \t")
	return script, strings.Contains(line[:len(line)-len(script)], "-")
}
