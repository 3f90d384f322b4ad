package tasks

import (
	"maps"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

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
		if !text.Among(node.Key, cargoBuiltins) {
			m.addScript("cargo", node, "cargo "+commandText(node), "cargo")
		}
	}
	if xtask := m.names["xtask"]; xtask != nil {
		xtask.NeedsArgument = true
		addXtasks(m)
	}
}

const cargoBuiltins = `add bench build check clean doc fetch fix init install metadata new package publish remove run rustc
	rustdoc test tree update vendor`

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
	if !text.Among(sub, "bench build check clippy doc fmt nextest run test b c r t") {
		c.step()
		return
	}
	if !c.follow {
		c.cargoSelection(cargoFlags.parse(words))
	}
	c.builtin()
}

// cargoSelection checks the manifest, packages and targets that a command picks.
func (c call) cargoSelection(args arguments) {
	if files := args.values("--manifest-path"); len(files) > 0 {
		c.locate(files[0], MissingFile)
		return
	}
	if !args.has("-p --package --bin --example --test --bench") {
		return
	}
	crates := c.x.crates(c.dir)
	members := maps.Clone(crates)
	maps.DeleteFunc(members, func(name, folder string) bool { return name == "" || folder == "" })
	var picked []string
	for _, name := range args.values("-p --package") {
		if members[name.Text] != "" {
			c.found()
			picked = append(picked, members[name.Text])
			continue
		}
		_, isDependency := crates[name.Text]
		if crates != nil && !isDependency && !strings.ContainsAny(name.Text, "@:#*") && !c.x.locks(c.dir, name.Text) {
			c.unknown("the Cargo workspace", "package", name, slices.Sorted(maps.Keys(members)))
		}
		c.unsure = true
		return
	}
	if len(picked) == 0 {
		picked = slices.Collect(maps.Values(members))
	}
	if len(picked) > 0 {
		c.cargoTargets(args, picked)
	}
}

// cargoTargetKinds gives each kind of target, and the folder in which Cargo finds it by itself.
var cargoTargetKinds = []struct{ name, folder string }{{"bin", "src/bin"}, {"example", "examples"}, {"test", "tests"}, {"bench", "benches"}}

func (c call) cargoTargets(args arguments, packages []string) {
	owner := "the Cargo workspace"
	if len(packages) == 1 {
		owner = repo.Join(packages[0], "Cargo.toml")
	}
	for _, kind := range cargoTargetKinds {
		for _, name := range args.values("--" + kind.name) {
			if targets := c.x.cargoTargets(packages, kind.name, kind.folder); slices.Contains(targets, name.Text) {
				c.found()
			} else if !strings.Contains(name.Text, "*") && name.Text[0] != '-' {
				c.unknown(owner, kind.name+" target", name, targets)
			}
		}
	}
}
