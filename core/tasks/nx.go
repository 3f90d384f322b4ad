package tasks

import (
	"cmp"
	"path"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// nxRunner never says no: plugins infer projects and targets from any file.
func nxRunner() runner {
	return runner{files: []string{"project.json"}, load: loadNxProject, programs: map[string]func(call){"nx": nx}}
}

// nxExecutors maps an executor's package, or a target that a plugin infers, to what it runs.
var nxExecutors = []struct{ name, script string }{
	{"eslint", "eslint ."}, {"linter", "eslint ."}, {"jest", "jest"},
	{"vite:test", "vitest run"}, {"vitest", "vitest run"}, {"vite:build", "vite build"},
	{"js:tsc", "tsc --build"}, {"webpack:webpack", "webpack"}, {"esbuild", "esbuild"}, {"rollup", "rollup -c"}, {"next:build", "next build"},
	{"playwright", "playwright test"}, {"cypress", "cypress run"},
}

func loadNxProject(m *manifest) {
	project := m.x.Document(m.file)
	name, root := cmp.Or(project.Get("name").Text(), path.Base(m.dir)), m.x.nxRoot(m.dir)
	for _, target := range project.Get("targets").Members() {
		actions := nxActions(target, root, m.dir)
		m.add(&Task{
			Runner:  "nx",
			Name:    target.Key,
			Source:  keyPlace(m.file, target),
			Summary: describe(actions),
			plan:    plan(actions...),
			Command: shell.Join([]string{"npx", "nx", "run", name + ":" + target.Key}),
		})
	}
}

// nxRoot is the folder of the nx.json above dir, from which commands run.
func (x *Index) nxRoot(dir string) string {
	for current := range repo.Upward(dir) {
		if x.repo.IsFile(repo.Join(current, "nx.json")) {
			return current
		}
	}
	return "."
}

func nxActions(target *tree.Node, root, project string) []action {
	places := strings.NewReplacer("{projectRoot}", shell.Absolute(project), "{workspaceRoot}", shell.Absolute(root))
	dir := folderOr(root, places.Replace(target.Get("options", "cwd").Text()))
	var actions []action
	for _, commands := range []*tree.Node{target.Get("command"), target.Get("options", "command"), target.Get("options", "commands")} {
		for _, command := range commands.Items() {
			actions = append(actions, action{script: places.Replace(command.Text() + command.Get("command").Text()), dir: dir})
		}
	}
	for _, executor := range nxExecutors {
		if len(actions) == 0 && strings.Contains(target.Get("executor").Text(), executor.name) {
			actions = append(actions, action{script: executor.script})
		}
	}
	return actions
}

func nx(c call) {
	args := flags{valued: "-p --projects --exclude --base --head -c --configuration --parallel --output-style"}.parse(c.words[1:])
	var targets []shell.Word
	project := ""
	switch sub := args.subcommand(); {
	case text.Among(sub, "run-many affected"):
		for _, list := range append(args.values("-t --target --targets"), args.operands[1:]...) {
			targets = append(targets, commaParts(list)...)
		}
	case sub == "run" && len(args.operands) > 1:
		var target string
		project, target, _ = strings.Cut(args.operands[1].Text, ":")
		targets = literal(target)
	case len(args.operands) == 2:
		project, targets = args.operands[1].Text, args.operands[:1]
	}
	w, root := c.x.workspaceAround(c.dir)
	if c = c.fanOut(w.packages, args); project != "" || args.has("-p --projects") {
		c.partial = Filtered
	}
	// The call is a step of its own too, since inferred targets cannot be followed.
	c.step()
	if !c.follow {
		return
	}
	for _, target := range targets {
		for _, p := range w.packages {
			if p.Dir != root && (project == "" || p.matches(project, root, root)) && c.x.manifest("nx", p.Dir).find(target.Text) == nil {
				c.runInEach([]*NodePackage{p}, target.Text, args.passed)
			}
		}
		for _, dir := range c.x.members(root, append(c.x.workspacePatterns(root), "apps/*", "libs/*", "packages/*"), "project.json") {
			task := c.x.manifest("nx", dir).find(target.Text)
			if task != nil && (project == "" || strings.HasSuffix(task.Command, " "+project+":"+target.Text)) {
				c.run(task, nil)
			}
		}
	}
}
