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

// CargoProject is a folder with a Cargo.toml.
type CargoProject struct {
	Dir, File string
	// Manifest is nil where the file is broken.
	Manifest                                  *tree.Node
	IsPackage, IsWorkspace, HasDefaultMembers bool

	x *Index
}

// Cargo returns the project in dir, or nil.
func (x *Index) Cargo(dir string) *CargoProject {
	file := repo.Join(dir, "Cargo.toml")
	if !x.repo.IsFile(file) {
		return nil
	}
	manifest := x.Document(file)
	return &CargoProject{
		Dir: dir, File: file, Manifest: manifest, x: x, IsPackage: manifest.Get("package") != nil,
		IsWorkspace: manifest.Get("workspace") != nil, HasDefaultMembers: manifest.Get("workspace", "default-members") != nil,
	}
}

// Members returns the folders that the workspace lists, in order.
func (p *CargoProject) Members() []string {
	return cached(p.x, cacheKey{kind: "crates", path: p.Dir}, func() []string {
		patterns := p.Manifest.Get("workspace", "members").Strings()
		for _, excluded := range p.Manifest.Get("workspace", "exclude").Strings() {
			patterns = append(patterns, "!"+excluded)
		}
		return p.x.members(p.Dir, patterns, "Cargo.toml")
	})
}

// crates returns the folder of each package, by name, in the workspace around dir. It is nil where some are hidden.
func (x *Index) crates(dir string) map[string]string {
	var root *CargoProject
	for current := range repo.Upward(dir) {
		if p := x.Cargo(current); p != nil && (root == nil || p.IsWorkspace && !root.IsWorkspace) {
			root = p
		}
	}
	if root == nil {
		return nil
	}
	return cached(x, cacheKey{kind: "crate names", path: root.Dir}, func() map[string]string {
		folders := map[string]string{}
		for _, member := range append([]string{root.Dir}, root.Members()...) {
			manifest := x.Document(repo.Join(member, "Cargo.toml"))
			if manifest == nil {
				return nil
			}
			// A package can be picked by name if it is only a dependency, and a dependency by path is a member.
			for _, table := range []*tree.Node{manifest.Get("workspace", "dependencies"), manifest.Get("dependencies"), manifest.Get("dev-dependencies"), manifest.Get("build-dependencies")} {
				for _, dependency := range table.Members() {
					if _, listed := folders[dependency.Key]; !listed {
						folders[dependency.Key] = ""
					}
				}
			}
			folders[manifest.Get("package", "name").Text()] = member
		}
		return folders
	})
}

func cargoRunner() runner {
	return runner{load: loadCargoAliases, programs: map[string]func(call){"cargo": cargo}}
}

func loadCargoAliases(m *manifest) {
	if manifest := repo.Join(m.dir, "Cargo.toml"); m.x.repo.IsFile(manifest) {
		m.document(manifest)
	}
	file := repo.Join(m.dir, ".cargo/config.toml")
	if !m.x.repo.IsFile(file) {
		return
	}
	m.file = file
	for _, node := range m.document(file).Get("alias").Members() {
		if !among(node.Key, cargoBuiltins) {
			m.addScript("cargo", node, "cargo "+commandText(node), "cargo")
		}
	}
	if xtask := m.names["xtask"]; xtask != nil {
		xtask.NeedsArgument = true
		addXtasks(m)
	}
}

var (
	// xtaskCommand matches an arm of a match on the subcommand, as a string or as a variant.
	xtaskCommand = text.Pattern(`(?m)^[ \t]*(?:Some\()?(?:"([a-z][\w-]*)"|\w*(?:Command|Cmd|Task|Action)s?::([A-Z]\w*))[^\n]*=>`)
	rustFunction = text.Pattern(`(?m)^[ \t]*(?:pub(?:\(\w+\))? )?(?:async )?fn (\w+)`)
	capital      = text.Pattern(`\B[A-Z]`)
)

// addXtasks enters the subcommands of an xtask crate, with the programs that their code starts.
func addXtasks(m *manifest) {
	file, found := m.x.repo.First(m.dir, "xtask/src/main.rs", "crates/xtask/src/main.rs")
	if !found {
		return
	}
	source := m.x.Text(file)
	functions := map[string]*Task{}
	body := func(code string, at text.Place) func([]string) []action {
		return func([]string) []action {
			actions := embedded(code, at)
			for _, called := range pythonCall().FindAllStringSubmatch(code, 200) {
				if function := functions[called[1]]; function != nil && called[1] != "main" {
					actions = append(actions, action{task: function})
				}
			}
			return actions
		}
	}
	for _, function := range definitions(file, source, rustFunction) {
		name := function.groups[0]
		functions[name] = &Task{Runner: "cargo", Name: name, Dir: m.dir, Source: function.source, Private: true, plan: body(function.body, function.source)}
	}
	for _, arm := range definitions(file, source, xtaskCommand) {
		name := arm.groups[0] + strings.ToLower(capital().ReplaceAllString(arm.groups[1], "-$0"))
		code, _, _ := strings.Cut(arm.body, "\n    }")
		m.add(&Task{
			Runner: "cargo", Name: "xtask " + name, Command: shell.Join([]string{"cargo", "xtask", name}), Source: arm.source, Summary: code, plan: body(code, arm.source),
		})
	}
}

const cargoBuiltins = "add bench build check clean doc fetch fix init install metadata new package publish remove run rustc rustdoc test tree update vendor"

var cargoFlags = flags{
	valued:   "-p --package --manifest-path --bin --example --test --bench -F --features --target --profile --config -Z -C -E --exclude",
	switches: "-q --quiet -v --locked --frozen --offline",
}

func cargo(c call) {
	words := c.words[1:]
	if len(words) > 0 && strings.HasPrefix(words[0].Text, "+") {
		words = words[1:]
	}
	args := cargoFlags.leading(words)
	sub := args.subcommand()
	if sub == "make" {
		c.cargoMake(args.operands[1:])
		return
	}
	for dir := range repo.Upward(c.dir) {
		m := c.x.manifest("cargo", dir)
		if len(args.operands) > 1 && m.find(sub+" "+args.operands[1].Text) != nil {
			c.run(m.find(sub+" "+args.operands[1].Text), nil)
			c.emit()
			return
		}
		// An alias that shadows a subcommand such as fmt does not call itself.
		if alias := m.find(sub); alias != nil && !slices.Contains(c.via, alias) {
			c.run(alias, shell.Texts(args.operands[1:]))
			return
		}
	}
	if !among(sub, "bench build check clippy doc fmt nextest run test b c r t") {
		c.step()
		return
	}
	if !c.follow {
		c.cargoTargets(cargoFlags.parse(words))
	}
	c.builtin()
}

// cargoTargets checks the manifest, packages and targets that a command picks.
func (c call) cargoTargets(args arguments) {
	if files := args.values("--manifest-path"); len(files) > 0 {
		c.locate(files[0], MissingFile)
		return
	}
	if !args.has("-p --package --bin --example --test --bench") {
		return
	}
	crates := c.x.crates(c.dir)
	var names, folders []string
	for name, folder := range crates {
		if folder != "" {
			names, folders = append(names, name), append(folders, folder)
		}
	}
	slices.Sort(names)
	for _, name := range args.values("-p --package") {
		if _, found := crates[name.Text]; !found && crates != nil && !strings.ContainsAny(name.Text, "@:#*") && !c.x.locks(c.dir, name.Text) {
			c.unknown("the Cargo workspace", "package", name, names)
			return
		} else if crates[name.Text] == "" {
			return
		}
		c.found()
	}
	for _, kind := range [][2]string{{"bin", "src/bin"}, {"example", "examples"}, {"test", "tests"}, {"bench", "benches"}} {
		for _, name := range args.values("--" + kind[0]) {
			if targets := c.x.cargoTargets(folders, kind[0], kind[1]); len(folders) > 0 && !slices.Contains(targets, name.Text) && !strings.Contains(name.Text, "*") {
				c.unknown("the Cargo workspace", kind[0]+" target", name, targets)
			} else if len(folders) > 0 {
				c.found()
			}
		}
	}
}

// locks reports whether the nearest Cargo.lock has a package, which may be any dependency.
func (x *Index) locks(dir, name string) bool {
	for current := range repo.Upward(dir) {
		if source, err := x.text(repo.Join(current, "Cargo.lock")); err == nil {
			return strings.Contains(source, "name = \""+name+"\"\n")
		}
	}
	return false
}

// cargoTargets lists the targets of one kind that packages declare or keep in the kind's folder.
func (x *Index) cargoTargets(packages []string, kind, folder string) []string {
	var names []string
	for _, dir := range packages {
		manifest := x.Document(repo.Join(dir, "Cargo.toml"))
		for _, target := range manifest.Get(kind).Items() {
			names = append(names, target.Get("name").Text())
		}
		for _, entry := range x.repo.List(path.Join(dir, folder)) {
			names = append(names, strings.TrimSuffix(entry.Name, ".rs"))
		}
		if kind == "bin" {
			names = append(names, manifest.Get("package", "name").Text())
		}
	}
	slices.Sort(names)
	return names
}
