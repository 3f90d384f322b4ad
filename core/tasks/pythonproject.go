package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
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

var pythonLockfiles = []struct{ file, manager string }{
	{"uv.lock", "uv"}, {"poetry.lock", "poetry"}, {"pdm.lock", "pdm"}, {"Pipfile.lock", "pipenv"},
}

// findManager trusts a lockfile, then a tool's own tables. The build backend says nothing of the workflow.
func (p *PythonProject) findManager(x *Index) {
	for dir := range repo.Upward(p.Dir) {
		for _, lock := range pythonLockfiles {
			shared := lock.manager == "uv" && x.Document(repo.Join(dir, "pyproject.toml")).Get("tool", "uv", "workspace") != nil
			if name := repo.Join(dir, lock.file); (dir == p.Dir || shared) && x.repo.IsFile(name) {
				p.Manager, p.ManagerSource, p.Lockfile = Runner(lock.manager), text.Place{File: name, Line: 1}, name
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
	for _, sign := range []struct{ file, manager string }{{"uv.toml", "uv"}, {"hatch.toml", "hatch"}, {"Pipfile", "pipenv"}} {
		if name := repo.Join(p.Dir, sign.file); x.repo.IsFile(name) {
			p.Manager, p.ManagerSource = Runner(sign.manager), text.Place{File: name, Line: 1}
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
