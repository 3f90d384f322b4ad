package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/shell"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// pythonTools are the tools that a project may choose. Section is its table under [tool], and files its own configuration.
var pythonTools = []struct {
	job                                    tool.Jobs
	tool, command, pkg, section, configure string
}{
	{tool.Format, "ruff format", "ruff format .", "ruff", "ruff", "ruff.toml .ruff.toml"},
	{tool.Format, "black", "black .", "black", "black", ""},
	{tool.Lint, "ruff check", "ruff check .", "ruff", "ruff", "ruff.toml .ruff.toml"},
	{tool.Lint, "flake8", "flake8", "flake8", "flake8", ".flake8"},
	{tool.Lint, "pylint", "pylint .", "pylint", "pylint", ".pylintrc pylintrc"},
	{tool.Typecheck, "mypy", "mypy", "mypy", "mypy", "mypy.ini .mypy.ini"},
	{tool.Typecheck, "pyright", "pyright", "pyright", "pyright", "pyrightconfig.json"},
	{tool.Typecheck, "pyright", "basedpyright", "basedpyright", "basedpyright", "pyrightconfig.json"},
	{tool.Typecheck, "ty check", "ty check", "ty", "ty", "ty.toml"},
	{tool.Typecheck, "pyrefly check", "pyrefly check", "pyrefly", "pyrefly", "pyrefly.toml"},
	{tool.ValidateDeps, "lint-imports", "lint-imports", "import-linter", "importlinter", ".importlinter"},
	{tool.ValidateDeps, "tach check", "tach check", "tach", "tach", "tach.toml"},
}

// python is a Python project as the scope works with it.
type python struct {
	*scope
	tasks.PythonProject
	// workspace is the project that holds the shared environment, which may be this one.
	workspace *tasks.PythonProject
	why       Evidence
}

func pythonProject(s *scope) *project {
	found := s.index.Python(s.dir)
	if found == nil {
		return nil
	}
	py := &python{scope: s, PythonProject: *found, workspace: found}
	if py.Lockfile != "" {
		py.workspace = cmp.Or(s.index.Python(path.Dir(py.Lockfile)), found)
	}
	py.why = Evidence{cmp.Or(py.ManagerSource, s.file("pyproject.toml setup.py setup.cfg Pipfile *requirements*")), "a Python project"}
	if py.Manager == "pip" && py.usesUV() {
		py.Manager = "uv"
	}
	if py.Manager != "pip" {
		py.why.Note += " managed with " + string(py.Manager)
	}
	p := &project{language: tool.Python, token: !py.isPackage() && py.Manifest.Get("project") == nil, launch: py.launch,
		absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: noTypeChecker, tool.Build: nothingToBuild}}
	py.offerTests(p)
	py.offerChecks(p)
	py.offerInstall(p)
	py.offerBuild(p)
	return p
}

// usesUV reports whether the repository works through uv though it keeps no lockfile.
func (py *python) usesUV() bool {
	return py.Manifest.Get("project") != nil && slices.ContainsFunc(py.actions, func(a action) bool {
		return a.Tool == "uv sync" || a.Does == tool.Test && len(a.Launcher) > 1 && a.Launcher[0] == "uv" && a.Launcher[1] == "run"
	})
}

func (py *python) isPackage() bool {
	declined := py.Manifest.Get("tool", "uv", "package").Text() == "false" || py.Manifest.Get("tool", "poetry", "package-mode").Text() == "false"
	return !declined && (py.Manifest.Get("build-system") != nil || exists(py.file("setup.py")))
}

// declared returns where the project, or its workspace, depends on a package.
func (py *python) declared(name string) text.Place {
	own, _ := py.Dependency(name)
	shared, _ := py.workspace.Dependency(name)
	return cmp.Or(own.Source, shared.Source, py.mentionsWord(py.file("setup.py setup.cfg"), name))
}

// configured returns where a tool is set up, in files of its own or in a shared one.
func (py *python) configured(section, files string) text.Place {
	return cmp.Or(py.nearest(files), py.mentionsWord(py.file("pyproject.toml"), "tool."+section),
		py.mentionsWord(py.fileIn(py.workspace.Dir, "pyproject.toml"), "tool."+section),
		py.mentions(py.file("setup.cfg"), section+"]"), py.mentions(py.file("tox.ini"), "["+section+"]"))
}

// exec runs a package's program. Hatch keeps each environment's packages apart.
func (py *python) exec(pkg, command string) string {
	if r, _ := py.Dependency(pkg); py.Manager == "hatch" && r.Group != "default" && py.hasHatchEnvironment(r.Group) {
		command = r.Group + ":" + command
	}
	if groups := py.groupsFor(command); groups != "" {
		command = groups + " " + command
	}
	return py.Exec(command)
}

var groupFlag = text.Pattern(`--(group|extra)[ =][\w-]+`)

// groupsFor returns the groups and extras that uv is always given for a program, which it would otherwise not install.
func (py *python) groupsFor(command string) (groups string) {
	program, _, _ := strings.Cut(command, " ")
	for _, a := range py.actions {
		if py.Manager == "uv" && a.Args[0] == program && !isHooked(a) {
			found := strings.Join(groupFlag().FindAllString(strings.Join(a.Launcher, " "), -1), " ")
			if found == "" {
				return ""
			}
			groups = cmp.Or(groups, found)
		}
	}
	return groups
}

// launch starts a stated tool in the project's environment. One that is not installed there must bring itself.
func (py *python) launch(line string, a action) string {
	program := tool.Program(a.Args[0])
	// The folder of an environment is each person's own choice.
	line = strings.TrimPrefix(strings.TrimPrefix(line, ".venv/bin/"), "venv/bin/")
	switch {
	case a.Does.Has(tool.Install | tool.Build):
		return line
	case len(a.Launcher) > 0 && !text.Among(tool.Program(a.Launcher[0]), "python"):
		return line
	case py.Manager != "pip" && py.Manager != "hatch" && exists(py.declared(program)):
		return py.Exec(line)
	}
	return line
}

func (py *python) offerTests(p *project) {
	pytest := cmp.Or(py.configured("pytest", "pytest.ini conftest.py"), py.declared("pytest"), py.fileIn(py.path("tests"), "conftest.py"))
	file, hasTests := py.survey.find(func(file string) bool {
		name := path.Base(file)
		return path.Ext(name) == ".py" && (strings.HasPrefix(name, "test") || strings.HasSuffix(name, "_test.py"))
	})
	switch django := py.file("manage.py"); {
	case py.Manager == "hatch" && (py.hasHatchEnvironment("hatch-test") || len(py.runs("hatch test")) > 0 || hasTests && !exists(py.declared("pytest"))):
		p.offer(tool.Test, "hatch test", py.why)
	case exists(pytest) || len(py.runs("pytest")) > 0 || hasTests && exists(py.mentions(text.Place{File: file}, "import pytest")):
		// The survey may miss the tests of a large project, but a package below the root needs some sign of its own.
		if hasTests || py.dir == "." || exists(pytest) && path.Dir(pytest.File) == py.dir {
			py.offerPytest(p, Evidence{cmp.Or(pytest, py.why.Place), "tests with pytest"})
		}
	case exists(django):
		p.offer(tool.Test, py.Exec("python manage.py test"), Evidence{django, "a Django project"})
	case hasTests:
		p.offer(tool.Test, py.Exec("python -m unittest"), Evidence{text.Place{File: file}, "tests with no pytest in sight"}).rate(configuredTool, len(py.runs("unittest")) > 0)
	}
}

// offerPytest doubts a bare run where the project never makes one: it may reach tests that need servers or accounts.
func (py *python) offerPytest(p *project, why Evidence) {
	command := py.exec("pytest", "pytest")
	runs := filter(py.runs("pytest"), func(a action) bool {
		return a.Dir == py.dir && a.Does == tool.Test && !namesOneFile(a) && !slices.ContainsFunc(a.Args, isStandIn)
	})
	steered := exists(py.firstLine(py.file("tox.ini"), "{env:", variableOperand().Match))
	whole := func(a action) bool { return py.narrowing(a) == "" && (!steered || a.Source.File != py.path("tox.ini")) }
	if len(runs) == 0 && !steered || slices.ContainsFunc(runs, whole) {
		p.offer(tool.Test, command, why)
		return
	}
	for _, a := range runs {
		if folder := path.Clean(py.narrowing(a)); strings.HasPrefix(path.Base(folder), "unit") && py.repo.IsDir(py.path(folder)) {
			d := p.offer(tool.Test, command+" "+shell.Join([]string{folder}), why)
			d.caveat, d.plain = "covers only "+folder, true
			break
		}
	}
	p.offer(tool.Test, command, why).rate(labelledLine, false)
}

// variableOperand matches a run of pytest that takes what to test from a variable, which each tox environment sets for itself.
var variableOperand = text.Pattern(`pytest(.*\s[^-\s]\S*)? \{env:`)

func isStandIn(word string) bool { return word == "..." || strings.ContainsAny(word, "${<") }

func (py *python) hasHatchEnvironment(name string) bool {
	return py.Manifest.Get("tool", "hatch", "envs", name) != nil || py.index.Document(py.path("hatch.toml")).Get("envs", name) != nil
}

func (py *python) offerChecks(p *project) {
	if py.hasHatchEnvironment("hatch-static-analysis") {
		p.offer(tool.Format, "hatch fmt", py.why)
		p.offer(tool.Lint, "hatch fmt --check", py.why)
	}
	for _, t := range pythonTools {
		o := option{job: t.job, tool: t.tool, command: t.command, declared: py.declared(t.pkg), configured: py.configured(t.section, t.configure)}
		if t.tool == "mypy" {
			o.command += py.mypyOperand(o.configured)
		}
		// [tool.ruff] does not say that ruff formats.
		if t.tool == "ruff format" && exists(py.declared("black")) && len(py.runs(t.tool)) == 0 {
			continue
		}
		o.standalone, o.command = o.command, py.exec(t.pkg, o.command)
		py.offerOptions(p, o)
	}
}

// mypyOperand says what to check, since mypy needs telling unless its configuration does.
func (py *python) mypyOperand(config text.Place) string {
	for _, a := range py.runs("mypy") {
		if operands := strings.Join(a.Operands, " "); a.Dir == py.dir && operands != "" && !strings.ContainsAny(operands, "${") && py.narrowing(a) == "" {
			return " " + shell.Join(a.Operands)
		}
	}
	settings := py.Manifest.Get("tool", "mypy")
	switch {
	case settings.Get("files") != nil || settings.Get("packages") != nil || settings.Get("modules") != nil,
		settings == nil && path.Dir(config.File) == py.dir && exists(py.mentions(config, "files =")):
		return ""
	case py.repo.IsDir(py.path("src")):
		return " src"
	}
	return " ."
}

// workGroups are the names of the extras and groups that hold what tests and checks need.
const workGroups = "dev develop development test tests testing lint linting typing"

// isWorkGroup reports whether a requirement's group serves development. Of lists of requirements, the plain ones alone count.
func isWorkGroup(r tasks.Requirement) bool {
	words := filter(nameWords(r.Group), func(word string) bool { return !text.Among(word, "requirements txt") })
	work := filter(words, func(word string) bool { return text.Among(word, workGroups) })
	return len(work) > 0 && (r.Kind != tasks.RequirementsFile || len(work) == len(words))
}

// workRequirements returns the groups of one kind that development needs.
func (py *python) workRequirements(kind tasks.RequirementKind) []string {
	var groups []string
	for _, r := range py.Requirements {
		if r.Kind == kind && !slices.Contains(groups, r.Group) && isWorkGroup(r) {
			groups = append(groups, r.Group)
		}
	}
	return groups
}

func (py *python) offerInstall(p *project) {
	extras := py.workRequirements(tasks.Extra)
	allExtras := ""
	if len(extras) > 0 {
		allExtras = " --all-extras"
	}
	switch py.Manager {
	case "uv", "poetry":
		command := map[tasks.Runner]string{"uv": "uv sync", "poetry": "poetry install"}[py.Manager]
		if _, stated := py.runWith(command, "--all-extras"); stated {
			allExtras = " --all-extras"
		}
		line := command + allExtras
		if _, stated := py.runWith(command, "--all-packages"); stated {
			line += " --all-packages"
		}
		d := p.offer(tool.Install, line, py.why)
		if allExtras != "" {
			d.needs = "extra -E"
		}
		// Where each CI job installs a group of its own, none of them installs what a person needs.
		groups := func(a action) string {
			return strings.Join(groupFlag().FindAllString(strings.Join(a.Args, " "), -1), " ")
		}
		picks := filter(py.runs(command), func(a action) bool { return groups(a) != "" })
		d.plain = !every(picks, func(a action) bool { return groups(a) == groups(picks[0]) })
	case "pdm":
		p.offer(tool.Install, "pdm install", py.why)
	case "pipenv":
		p.offer(tool.Install, "pipenv install --dev", py.why)
	case "hatch":
		p.offer(tool.Install, "hatch env create", py.why).rate(implicitDefault, false)
	default:
		if command := py.pipInstall(extras); command != "" {
			p.offer(tool.Install, command, py.why).rate(statedTool, false)
		}
	}
}

func (py *python) pipInstall(extras []string) string {
	lists := py.workRequirements(tasks.RequirementsFile)
	switch {
	case slices.Contains(extras, "dev"):
		return `pip install -e ".[dev]"`
	case len(extras) > 0:
		return `pip install -e ".[` + strings.Join(extras, ",") + `]"`
	case py.Manifest.Get("dependency-groups", "dev") != nil && py.isPackage():
		return "pip install -e . --group dev"
	case len(lists) > 0:
		return shell.Join([]string{"pip", "install", "-r", lists[0]})
	case exists(py.file("requirements.txt")):
		return "pip install -r requirements.txt"
	case py.isPackage():
		return "pip install -e ."
	}
	return ""
}

func (py *python) offerBuild(p *project) {
	if workspace := py.mentions(py.file("pyproject.toml"), "tool.uv.workspace"); !py.isPackage() {
		if exists(workspace) {
			p.offer(tool.Build, "uv build --all-packages", Evidence{workspace, "a uv workspace"}).rate(statedTool, false)
		}
		return
	}
	command := "python -m build"
	if text.Among(string(py.Manager), "uv poetry pdm hatch") {
		command = string(py.Manager) + " build"
	}
	p.offer(tool.Build, command, Evidence{cmp.Or(py.mentions(py.file("pyproject.toml"), "build-system"), py.file("setup.py")), "a Python package"})
}
