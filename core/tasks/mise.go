package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

const (
	miseConfigs     = ".config/mise.toml .config/mise/config.toml .mise/config.toml mise/config.toml .mise.toml mise.toml"
	miseTaskFolders = "mise-tasks .mise-tasks .mise/tasks mise/tasks .config/mise/tasks"
)

func miseRunner() runner {
	return runner{load: loadMise, programs: map[string]func(call){"mise": runMise}}
}

func loadMise(m *manifest) {
	// A group's name may stand for its default task.
	m.mayHave = func(name string) bool { return m.names[name+":default"] != nil }
	sources := strings.Fields(miseTaskFolders)
	configs := slices.Concat(m.x.repo.Glob(m.dir, ".config/mise/conf.d/*.toml"), m.x.repo.Glob(m.dir, "{.,}mise.*.toml"))
	for name := range strings.FieldsSeq(miseConfigs) {
		configs = append(configs, repo.Join(m.dir, name))
	}
	for _, file := range configs {
		if !m.x.repo.IsFile(file) || m.x.repo.Ignored(file, false) {
			continue
		}
		m.file = file
		config := m.document(file)
		for _, node := range config.Get("tasks").Members() {
			addMiseTask(m, file, node, config.Get("vars"))
		}
		for _, name := range config.Get("task_config", "includes").Strings() {
			sources = append(sources, name)
			m.open = m.open || !m.x.repo.Exists(path.Join(m.dir, name))
		}
	}
	for _, name := range sources {
		if source := path.Join(m.dir, name); m.x.repo.IsDir(source) {
			addMiseFiles(m, source)
		} else if m.x.repo.IsFile(source) {
			for _, node := range m.document(source).Members() {
				addMiseTask(m, source, node, nil)
			}
		}
	}
}

func addMiseTask(m *manifest, file string, node, vars *tree.Node) {
	var summary []string
	for _, command := range slices.Concat(node.Get("depends").Items(), miseCommands(node)) {
		summary = append(summary, command.Text())
	}
	task := m.add(&Task{
		Runner:        "mise",
		Name:          node.Key,
		Source:        keyPlace(file, node),
		Description:   node.Get("description").Text(),
		Summary:       strings.Join(summary, "\n"),
		Default:       node.Key == "default",
		Private:       node.Get("hide").True(),
		NeedsArgument: needsMiseArgument(node.Get("usage").Text() + "\n" + strings.Join(summary, "\n")),
		plan:          func(args []string) []action { return miseActions(m, file, node, vars, args) },
	}, "mise", "run")
	for _, alias := range node.Get("alias").Strings() {
		m.names[alias] = task
	}
}

// miseCommands returns what a task runs. One that is not a table is nothing but its commands.
func miseCommands(node *tree.Node) []*tree.Node {
	if !node.Is(tree.Map) {
		return node.Items()
	}
	return node.Get("run").Items()
}

func miseActions(m *manifest, file string, node, vars *tree.Node, args []string) []action {
	expand := func(template string) string {
		return fill(templateHole(), template, func(expression string) string {
			if expression == "config_root" {
				return shell.Absolute(m.dir)
			}
			return vars.Get(strings.TrimPrefix(expression, "vars.")).Text()
		})
	}
	actions, commands := miseNeeds(m, node.Get("depends").Items()), miseCommands(node)
	dir := folderOr(m.dir, expand(node.Get("dir").Text()))
	for i, command := range commands {
		script := expand(command.Text())
		if i == len(commands)-1 && script != "" {
			script = appended(script, args)
		}
		actions = append(actions, action{script: script, dir: dir, source: text.Place{File: file, Line: command.Line}})
		actions = append(actions, miseNeeds(m, slices.Concat(command.Get("task").Items(), command.Get("tasks").Items()))...)
	}
	if script := node.Get("file").Text(); script != "" {
		actions = append(actions, action{args: append([]string{"./" + script}, args...)})
	}
	return append(actions, miseNeeds(m, node.Get("depends_post").Items())...)
}

var miseArgument = text.Pattern(`(?m)\barg +["']<.*$|\{\{ *arg\(.*$`)

func needsMiseArgument(source string) bool {
	return slices.ContainsFunc(miseArgument().FindAllString(source, 20), func(line string) bool {
		return !strings.Contains(line, "default") && !strings.Contains(line, "var=true")
	})
}

// miseNeeds returns the tasks that a list of dependencies names, where a star stands for anything.
func miseNeeds(m *manifest, list []*tree.Node) []action {
	var actions []action
	for _, item := range first(list, maxListed) {
		words := strings.Fields(item.Text() + item.Get("task").Text())
		if len(words) == 0 {
			continue
		}
		for _, task := range miseTasks(m, words[0]) {
			actions = append(actions, action{task: task, args: words[1:]})
		}
	}
	return actions
}

func miseTasks(m *manifest, name string) []*Task {
	if task := m.find(strings.TrimPrefix(name, ":")); task != nil {
		return []*Task{task}
	} else if !strings.Contains(name, "*") {
		return nil
	}
	return m.like(name)
}

var miseHeader = text.Pattern(`(?m)^(?:#|//) ?\[?(?:MISE|mise)\]? +(.*)$`)

// addMiseFiles enters the file tasks under folder: lint/_default is "lint", and test/unit.sh is "test:unit".
func addMiseFiles(m *manifest, folder string) {
	files := m.x.repo.Glob(folder, "**")
	for _, file := range first(files, maxDefinitions) {
		if path.Ext(file) == ".toml" {
			for _, node := range m.document(file).Members() {
				addMiseTask(m, file, node, nil)
			}
			continue
		}
		script := m.x.script(m.dir, file)
		if script == nil {
			continue
		}
		if m.file == m.dir {
			m.file = folder
		}
		head, _ := m.x.repo.Head(file, 2048)
		var settings strings.Builder
		for _, line := range miseHeader().FindAllSubmatch(head, -1) {
			settings.Write(append(slices.Clip(line[1]), '\n'))
		}
		header, _ := tree.TOML([]byte(settings.String()))
		full := strings.ReplaceAll(strings.TrimPrefix(file, folder+"/"), "/", ":")
		task := m.add(&Task{
			Runner:        "mise",
			Name:          strings.TrimSuffix(strings.TrimSuffix(full, path.Ext(file)), ":_default"),
			Source:        script.Source,
			Summary:       script.Summary,
			Description:   header.Get("description").Text(),
			Private:       header.Get("hide").True(),
			NeedsArgument: needsMiseArgument(string(head)),
			plan: func(args []string) []action {
				return append(miseNeeds(m, header.Get("depends").Items()), script.plan(args)...)
			},
		}, "mise", "run")
		for _, alias := range append(header.Get("alias").Strings(), full) {
			m.names[alias] = cmp.Or(m.names[alias], task)
		}
	}
}

const miseBuiltins = `activate alias backends bin-paths cache completion config deactivate doctor edit en env fmt generate i
	implode install latest link lock ls ls-remote outdated plugins prepare prune registry reshim search self-update set settings
	shell sync tasks tool trust uninstall unset unuse up upgrade use version watch where which`

func runMise(c call) {
	options := flags{
		valued:   "-C --cd -E --env -j --jobs -o --output",
		switches: "-q --quiet -f --force -v --verbose -y --yes -c --continue-on-error --raw",
	}
	args := options.leading(c.words[1:])
	explicit := text.Among(args.subcommand(), "run r")
	switch {
	case explicit:
		args = args.then(options)
	case text.Among(args.subcommand(), "exec x"):
		c.launch(options.parse(c.words[1:]).passed)
		return
	case args.subcommand() == "" || text.Among(args.subcommand(), miseBuiltins):
		c.builtin()
		return
	}
	c, ok := c.in(args.values("-C --cd"))
	if ok && len(args.operands) == 0 {
		c.runDefault(c.x.nearest("mise", c.dir))
	}
	for words := args.operands; ok && len(words) > 0; {
		end := slices.IndexFunc(words[1:], func(word shell.Word) bool { return word.Text == ":::" }) + 1
		if end == 0 {
			end = len(words)
		}
		name := words[0]
		// Without "run", the word may be a subcommand that is newer than this list.
		name.Exact = name.Exact && (explicit || strings.Contains(name.Text, ":")) && !strings.Contains(name.Text, "/")
		c.miseTask(name, forwarded(words[1:end]))
		words = words[min(end+1, len(words)):]
	}
}

// miseTask looks in each folder upward, since mise merges their tasks.
func (c call) miseTask(name shell.Word, args []shell.Word) {
	for dir := range repo.Upward(c.dir) {
		m := c.x.manifest("mise", dir)
		if found := miseTasks(m, name.Text); len(found) > 0 {
			c.runEach(found, args)
			return
		}
		name.Exact = name.Exact && (m == nil || !m.open)
	}
	c.lacks(c.x.nearest("mise", c.dir), "task", name)
}
