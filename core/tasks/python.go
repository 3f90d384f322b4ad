package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// pythonRunner covers the interpreter and the test tools, which define no tasks.
func pythonRunner() runner {
	return runner{
		files: []string{"pyproject.toml"}, load: func(m *manifest) { m.document(m.file) },
		programs: map[string]func(call){"python": python, "coverage": coverage, "pytest": pytest},
	}
}

func python(c call) {
	args := flags{valued: "-W -X", switches: "-m -u -B -I -O -b -bb"}.leading(c.words[1:])
	namesModule := func(o option) bool { return !strings.HasPrefix(o.name, "--") && strings.HasSuffix(o.name, "m") }
	if len(args.operands) > 0 && slices.ContainsFunc(args.options, namesModule) {
		if args.operands[0].Text == "pre_commit" {
			args.operands[0].Text = "pre-commit"
		}
		c.ownModule(args.operands[0])
		c.launch(args.operands)
		return
	}
	c.interpret(args)
}

// ownModule checks a dotted name that starts in one of the project's own packages.
func (c call) ownModule(word shell.Word) {
	names := strings.Split(word.Text, ".")
	marker, isOwn := c.x.repo.First(c.dir, names[0]+"/__init__.py", "src/"+names[0]+"/__init__.py")
	if !isOwn || c.follow || strings.Contains(word.Text, "/") {
		return
	}
	folder := path.Dir(marker)
	for at := 1; at < len(names); at++ {
		var modules []string
		for _, entry := range c.x.repo.List(folder) {
			module, _, _ := strings.Cut(entry.Name, ".")
			modules = append(modules, module)
		}
		next := path.Join(folder, names[at])
		if !slices.Contains(modules, names[at]) && !c.mayAppear(next+".py", MissingFile) && !c.mayAppear(next, MissingFolder) {
			start := len(strings.Join(names[:at], ".")) + len(".")
			c.unknown(folder, "module", part(word, start, start+len(names[at])), modules)
			return
		}
		if folder = next; !c.x.repo.IsDir(folder) {
			break
		}
	}
	c.found()
}

func coverage(c call) {
	if at := slices.IndexFunc(c.words, func(word shell.Word) bool { return word.Text == "-m" }); at > 1 && c.words[1].Text == "run" {
		c.launch(c.words[at+1:])
		return
	}
	c.step()
}

// launchPython starts a program in an environment, where a .py file stands for python and that file.
func (c call) launchPython(words []shell.Word) {
	if len(words) > 0 && path.Ext(words[0].Text) == ".py" {
		c.words = slices.Concat(literal("python"), words)
		c.interpret(arguments{operands: words})
		return
	}
	c.launch(words)
}

// scriptOrProgram runs the task that words start with. If there is none, it is a program in the environment,
// unless it has a name that only a task would.
func (c call) scriptOrProgram(m *manifest, words []shell.Word) {
	if len(words) > 0 && (m.find(words[0].Text) != nil || c.isLostScript(m, words[0].Text)) {
		c.task(m, "script", words[0], forwarded(words[1:]))
		return
	}
	c.launchPython(words)
}

// isLostScript reports whether name, which m lacks, can only have been one of its scripts.
func (c call) isLostScript(m *manifest, name string) bool {
	_, project := c.x.pyproject(c.dir)
	isProgram := name == "coverage" || project.Get("project", "scripts", name) != nil
	isTaskName := text.Among(name, commonTasks) || strings.Contains(name, ":")
	return m != nil && len(m.tasks) > 0 && !c.lost && isTaskName && !isProgram
}

var pytestFlags = flags{
	valued:   "-k -m -n -p -c -o -W --tb --cov --cov-report --maxfail --timeout --ignore --rootdir --deselect --durations --junitxml",
	switches: "-v -vv -q -x -s -xvs -sv -vs -ra --lf --ff --verbose --no-cov",
}

// pytest checks the folders that it is given. A file is more often an example than a claim.
func pytest(c call) {
	for _, word := range pytestFlags.parse(c.words[1:]).operands {
		if strings.Contains(word.Text, "/") && !strings.ContainsAny(strings.TrimPrefix(word.Text, "./"), ".:") {
			c.locate(word, MissingFolder)
		}
	}
	c.step()
}
