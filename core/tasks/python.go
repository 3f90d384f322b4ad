package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// PythonProject is a folder with a pyproject.toml, a setup file, a Pipfile or a requirements file.
type PythonProject struct {
	Dir string
	// Manifest is pyproject.toml, or nil.
	Manifest *tree.Node
	// Manager is uv, poetry, pdm, hatch, pipenv or pip. ManagerSource is what says so, if anything does.
	Manager       Runner
	ManagerSource text.Place
	Lockfile      string
	Requirements  []Requirement
}

// RequirementKind says how a requirement gets installed.
type RequirementKind uint8

// The kinds of requirement.
const (
	MainDependency RequirementKind = iota
	Extra
	DependencyGroup
	RequirementsFile
)

// Requirement is one declared Python dependency.
type Requirement struct {
	// Name is in lower case, with hyphens.
	Name string
	Kind RequirementKind
	// Group is the name of the extra or group, or the file's path from the project.
	Group  string
	Source text.Place
}

// Python returns the project in dir, or nil.
func (x *Index) Python(dir string) *PythonProject {
	return cached(x, cacheKey{kind: "python", path: dir}, func() *PythonProject {
		lists := slices.Concat(x.repo.Glob(dir, "*requirements*.{txt,in}"), x.repo.Glob(dir, "requirements/*.{txt,in}"))
		if _, found := x.repo.First(dir, "pyproject.toml", "setup.py", "setup.cfg", "Pipfile"); !found && len(lists) == 0 {
			return nil
		}
		p := &PythonProject{Dir: dir, Manifest: x.Document(repo.Join(dir, "pyproject.toml"))}
		p.findManager(x)
		p.readManifest(x)
		for _, file := range lists {
			source := x.Text(file)
			for _, line := range logicalLines(file, source) {
				p.require(line.text, RequirementsFile, strings.TrimPrefix(file, repo.Join(dir, "")), line.source)
			}
		}
		return p
	})
}

// findManager trusts a lockfile, then a tool's own tables. The build backend says nothing of the workflow.
func (p *PythonProject) findManager(x *Index) {
	for dir := range repo.Upward(p.Dir) {
		for _, lock := range [][2]string{{"uv.lock", "uv"}, {"poetry.lock", "poetry"}, {"pdm.lock", "pdm"}, {"Pipfile.lock", "pipenv"}} {
			shared := lock[1] == "uv" && x.Document(repo.Join(dir, "pyproject.toml")).Get("tool", "uv", "workspace") != nil
			if name := repo.Join(dir, lock[0]); (dir == p.Dir || shared) && x.repo.IsFile(name) {
				p.Manager, p.ManagerSource, p.Lockfile = Runner(lock[1]), text.Place{File: name, Line: 1}, name
				return
			}
		}
	}
	for _, keys := range [][]string{{"poetry"}, {"pdm", "scripts"}, {"pdm", "dev-dependencies"}, {"hatch", "envs"}, {"uv"}} {
		if table := p.Manifest.Get("tool").Get(keys...); table != nil {
			p.Manager, p.ManagerSource = Runner(keys[0]), keyPlace(repo.Join(p.Dir, "pyproject.toml"), table)
			return
		}
	}
	for _, sign := range [][2]string{{"uv.toml", "uv"}, {"hatch.toml", "hatch"}, {"Pipfile", "pipenv"}} {
		if name := repo.Join(p.Dir, sign[0]); x.repo.IsFile(name) {
			p.Manager, p.ManagerSource = Runner(sign[1]), text.Place{File: name, Line: 1}
			return
		}
	}
	p.Manager = "pip"
}

func (p *PythonProject) readManifest(x *Index) {
	file, tool := repo.Join(p.Dir, "pyproject.toml"), p.Manifest.Get("tool")
	add := func(list *tree.Node, kind RequirementKind, group string) {
		if list == nil {
			return
		}
		for _, item := range list.Children {
			if list.Is(tree.Map) {
				p.require(item.Key, kind, group, keyPlace(file, item))
			} else {
				p.require(item.Value, kind, group, keyPlace(file, item))
			}
		}
	}
	add(p.Manifest.Get("project", "dependencies"), MainDependency, "")
	add(tool.Get("poetry", "dependencies"), MainDependency, "")
	add(tool.Get("poetry", "dev-dependencies"), DependencyGroup, "dev")
	add(tool.Get("uv", "dev-dependencies"), DependencyGroup, "dev")
	for _, group := range slices.Concat(p.Manifest.Get("dependency-groups").Members(), tool.Get("pdm", "dev-dependencies").Members()) {
		add(group, DependencyGroup, group.Key)
	}
	for _, group := range slices.Concat(tool.Get("poetry", "group").Members(), tool.Get("hatch", "envs").Members()) {
		add(group.Get("dependencies"), DependencyGroup, group.Key)
	}
	for _, extra := range p.Manifest.Get("project", "optional-dependencies").Members() {
		add(extra, Extra, extra.Key)
	}
	file = repo.Join(p.Dir, "Pipfile")
	add(x.pipfile(file).Get("packages"), MainDependency, "")
	add(x.pipfile(file).Get("dev-packages"), DependencyGroup, "dev")
}

var requirementName = text.Pattern(`^[A-Za-z0-9][\w.-]*`)

func (p *PythonProject) require(specifier string, kind RequirementKind, group string, source text.Place) {
	if name := requirementName().FindString(strings.TrimSpace(specifier)); name != "" {
		p.Requirements = append(p.Requirements, Requirement{normalName(name), kind, group, source})
	}
}

// normalName is a Python package's, extra's or group's name in the form that tools compare.
func normalName(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "_", "-"), ".", "-")
}

// Dependency returns the first declaration of a package.
func (p *PythonProject) Dependency(name string) (Requirement, bool) {
	name = normalName(name)
	if at := slices.IndexFunc(p.Requirements, func(r Requirement) bool { return r.Name == name }); at >= 0 {
		return p.Requirements[at], true
	}
	return Requirement{}, false
}

// Exec returns the line that runs command in the project's environment.
func (p *PythonProject) Exec(command string) string {
	if p.Manager == "pip" {
		return command
	}
	return string(p.Manager) + " run " + command
}

// pyproject returns the nearest pyproject.toml's path and content.
func (x *Index) pyproject(dir string) (string, *tree.Node) {
	for current := range repo.Upward(dir) {
		if file := repo.Join(current, "pyproject.toml"); x.repo.IsFile(file) {
			return file, x.Document(file)
		}
	}
	return "", nil
}

// pythonRunner covers the interpreter and the installers, which define no tasks.
func pythonRunner() runner {
	return runner{
		files: []string{"pyproject.toml"}, load: func(m *manifest) { m.document(m.file) },
		programs: map[string]func(call){"python": python, "uv": uv, "uvx": runTool, "pipx": pipx, "poetry": poetry, "pip": pip, "coverage": coverage, "rye": poetry},
	}
}

func python(c call) {
	words := c.words[1:]
	args := flags{"-W -X", "-m -u -B -I -O -b -bb"}.leading(words)
	if len(args.operands) > 0 && slices.ContainsFunc(args.options, func(o option) bool { return o.name[1] != '-' && strings.HasSuffix(o.name, "m") }) {
		if args.operands[0].Text == "pre_commit" {
			args.operands[0].Text = "pre-commit"
		}
		c.launch(args.operands)
		return
	}
	c.interpret(args)
}

func coverage(c call) {
	if at := slices.IndexFunc(c.words, func(word shell.Word) bool { return word.Text == "-m" }); at > 1 && c.words[1].Text == "run" {
		c.launch(c.words[at+1:])
		return
	}
	c.step()
}

var uvFlags = flags{
	valued: `--directory --project --package --extra --group --only-group --no-group --no-extra --with -w --with-editable --with-requirements
		--python -p --env-file --from --index --resolution --spec`,
	switches: `--frozen --locked --no-sync --all-extras --all-groups --all-packages --dev --no-dev --isolated --no-project -q --quiet --active --exact
		-m --module -s --script --no-default-groups --offline`,
}

func uv(c call) {
	args := uvFlags.leading(c.words[1:])
	sub := args.subcommand()
	switch sub {
	case "run", "sync":
		args = args.then(uvFlags)
	case "tool":
		if inner := args.then(uvFlags); inner.subcommand() == "run" {
			c.launchPackage(inner.then(uvFlags).operands)
			return
		}
		fallthrough
	default:
		pip(c)
		return
	}
	c, ok := c.in(args.values("--directory"))
	if !ok {
		return
	}
	if !args.has("--project --package --all-packages") {
		c.pythonOptions(args.values("--extra"), args.values("--group --only-group"))
	}
	if sub == "sync" {
		c.builtin()
		return
	}
	c.launchPython(args.operands)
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

func runTool(c call) { c.launchPackage(uvFlags.leading(c.words[1:]).operands) }

func pipx(c call) {
	if args := uvFlags.leading(c.words[1:]); args.subcommand() == "run" {
		c.launchPackage(args.then(uvFlags).operands)
		return
	}
	c.step()
}

func poetry(c call) {
	options := flags{"-C --directory -P --project -E --extras --with --only --without", "-q --quiet -n --no-interaction"}
	args := options.leading(c.words[1:])
	c.lost = args.has("-C --directory -P --project")
	switch args.subcommand() {
	case "run":
		c.launchPython(args.then(options).operands)
	case "poe":
		c.launch(args.operands)
	case "install", "sync":
		if args = args.then(options); !args.has("-C --directory -P --project") {
			c.pythonOptions(args.values("-E --extras"), args.values("--with --only"))
		}
		c.builtin()
	default:
		c.step()
	}
}

// pip checks the requirements files and the project's own extras that an install names.
func pip(c call) {
	args := flags{valued: "-r --requirement -e --editable"}.parse(c.words[1:])
	if !slices.ContainsFunc(args.operands, func(word shell.Word) bool { return word.Text == "install" }) {
		c.step()
		return
	}
	for _, file := range args.values("-r --requirement") {
		c.locate(file, MissingFile)
	}
	for _, word := range slices.Concat(args.operands, args.values("-e --editable")) {
		if strings.HasPrefix(word.Text, ".[") && strings.HasSuffix(word.Text, "]") && !strings.ContainsAny(word.Text, "$*") && c.x.repo.IsFile(repo.Join(c.dir, "pyproject.toml")) {
			word.Exact = true
			c.pythonOptions([]shell.Word{part(word, 2, len(word.Text)-1)}, nil)
		}
	}
	c.builtin()
}

// pythonOptions checks lists of extras and dependency groups against pyproject.toml.
func (c call) pythonOptions(extras, groups []shell.Word) {
	file, project := c.x.pyproject(c.dir)
	tool := project.Get("tool")
	if project.Get("project") == nil && tool.Get("poetry") == nil || tool.Get("uv", "workspace") != nil {
		return
	}
	check := func(noun string, lists []shell.Word, defined []string, implied string) {
		for _, list := range lists {
			for _, name := range split(list, ",") {
				wanted := normalName(strings.TrimSpace(name.Text))
				if !among(wanted, implied) && !strings.Contains(wanted, " ") && !slices.ContainsFunc(defined, func(d string) bool { return normalName(d) == wanted }) {
					c.unknown(file, noun, name, defined)
				} else {
					c.found()
				}
			}
		}
	}
	if !slices.Contains(project.Get("project", "dynamic").Strings(), "optional-dependencies") {
		check("extra", extras, slices.Concat(project.Get("project", "optional-dependencies").Keys(), tool.Get("poetry", "extras").Keys()), "")
	}
	implied := "main"
	if tool.Get("uv", "dev-dependencies") != nil || tool.Get("poetry", "dev-dependencies") != nil {
		implied += " dev"
	}
	check("dependency group", groups, slices.Concat(project.Get("dependency-groups").Keys(), tool.Get("poetry", "group").Keys()), implied)
}

// toolTable returns a table under [tool] of m's pyproject.toml.
func (m *manifest) toolTable(keys ...string) *tree.Node {
	return m.document(m.file).Get("tool").Get(keys...)
}

// pythonCommand is the words that start a task runner which is written in Python.
func (m *manifest) pythonCommand(program string, words ...string) []string {
	if p := m.x.Python(m.dir); p != nil {
		if _, declared := p.Dependency(program); declared && p.Manager != "hatch" {
			return append(strings.Fields(p.Exec("")), words...)
		}
	}
	return words
}

// scriptOrProgram runs the task that words start with. If there is none, it is a program in the environment.
func (c call) scriptOrProgram(m *manifest, words []shell.Word) {
	if len(words) > 0 && m.find(words[0].Text) != nil {
		c.run(m.find(words[0].Text), shell.Texts(forwarded(words[1:])))
		return
	}
	c.launchPython(words)
}

// commandText is a command that is written either as a line or as a list of words.
func commandText(node *tree.Node) string {
	if node.Is(tree.List) {
		return shell.Join(node.Strings())
	}
	return node.Text()
}

var argumentsHole = text.Pattern(`\{((?:pos)?args(?::[^{}]*)?)\}`)

// withArguments puts args in place of {args} or {posargs:default}, and reports whether there was such a place.
func withArguments(script string, args []string) (string, bool) {
	return fill(argumentsHole(), script, func(hole string) string {
		if _, fallback, _ := strings.Cut(hole, ":"); len(args) == 0 {
			return fallback
		}
		return appended("", args)
	}), argumentsHole().MatchString(script)
}
