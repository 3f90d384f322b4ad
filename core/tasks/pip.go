package tasks

import (
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

func pipRunner() runner { return runner{programs: map[string]func(call){"pip": pip}} }

var ownExtras = text.Pattern(`^\.\[[\w, .-]+\]$`)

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
		if ownExtras().MatchString(word.Text) && c.x.repo.IsFile(repo.Join(c.dir, "pyproject.toml")) {
			word.Exact = true
			c.pythonOptions([]shell.Word{part(word, 2, len(word.Text)-1)}, nil)
		}
	}
	c.builtin()
}

// pythonOptions checks lists of extras and dependency groups against pyproject.toml.
func (c call) pythonOptions(extras, groups []shell.Word) {
	file, root := c.x.pyproject(c.dir)
	project, tool := root.Get("project"), root.Get("tool")
	if project == nil && tool.Get("poetry") == nil || tool.Get("uv", "workspace") != nil {
		return
	}
	if !slices.Contains(project.Get("dynamic").Strings(), "optional-dependencies") {
		c.pythonNames(file, "extra", extras, append(project.Get("optional-dependencies").Keys(), tool.Get("poetry", "extras").Keys()...))
	}
	defined := slices.Concat(root.Get("dependency-groups").Keys(), tool.Get("poetry", "group").Keys(), []string{"main"})
	if tool.Get("uv", "dev-dependencies") != nil || tool.Get("poetry", "dev-dependencies") != nil {
		defined = append(defined, "dev")
	}
	c.pythonNames(file, "dependency group", groups, defined)
}

// pythonNames checks each name in lists, where commas part them, against those that owner defines, as Python normalises them.
func (c call) pythonNames(owner, noun string, lists []shell.Word, defined []string) {
	for _, list := range lists {
		for _, name := range commaParts(list) {
			wanted := normalName(strings.TrimSpace(name.Text))
			if strings.Contains(wanted, " ") || slices.ContainsFunc(defined, func(other string) bool { return normalName(other) == wanted }) {
				c.found()
			} else {
				c.unknown(owner, noun, name, defined)
			}
		}
	}
}
