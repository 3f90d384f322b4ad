package tasks

import (
	"skillbench/core/repo"
	"skillbench/core/shell"
)

func uvRunner() runner {
	return runner{programs: map[string]func(call){"uv": uv, "uvx": runTool, "pipx": pipx}}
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
	if !args.has("--project") {
		c.uvMembers(args.values("--package"))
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

// uvMembers checks names against the packages of the workspace around the call.
func (c call) uvMembers(names []shell.Word) {
	if len(names) == 0 || c.follow {
		return
	}
	for root := range repo.Upward(c.dir) {
		patterns := c.x.Document(repo.Join(root, "pyproject.toml")).Get("tool", "uv", "workspace", "members").Strings()
		if len(patterns) == 0 {
			continue
		}
		var members []string
		for _, dir := range append(c.x.members(root, patterns, "pyproject.toml"), root) {
			manifest := c.x.Document(repo.Join(dir, "pyproject.toml"))
			if manifest == nil {
				return
			}
			members = append(members, manifest.Get("project", "name").Strings()...)
		}
		if c.x.listsAll(root, patterns) {
			c.pythonNames("the uv workspace", "package", names, members)
		}
		return
	}
}

func runTool(c call) { c.launchPackage(uvFlags.leading(c.words[1:]).operands) }

func pipx(c call) {
	if args := uvFlags.leading(c.words[1:]); args.subcommand() == "run" {
		c.launchPackage(args.then(uvFlags).operands)
		return
	}
	c.step()
}
