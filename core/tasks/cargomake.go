package tasks

import (
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/tree"
)

func cargoMakeRunner() runner {
	return runner{
		files:    []string{"Makefile.toml"},
		load:     loadCargoMake,
		programs: map[string]func(call){"makers": func(c call) { c.cargoMake(c.words[1:]) }},
	}
}

// cargoMakeCore are the built-in tasks whose work is worth knowing. There are hundreds more.
var cargoMakeCore = map[string]string{
	"build": "cargo build --all-features", "test": "cargo test --all-features", "check": "cargo check", "format": "cargo fmt",
	"check-format": "cargo fmt --all -- --check", "clippy": "cargo clippy", "bench": "cargo bench", "docs": "cargo doc --no-deps",
}

func loadCargoMake(m *manifest) {
	readCargoMake(m, m.file)
	if m.x.Document(m.file).Get("config", "skip_core_tasks").True() {
		return
	}
	m.open = true
	m.match = func(name string) *Task {
		if script := cargoMakeCore[name]; script != "" {
			return &Task{Runner: "cargo-make", Name: name, Dir: m.dir, plan: plan(action{script: script})}
		}
		return nil
	}
}

func readCargoMake(m *manifest, file string) {
	if !m.firstVisit(file) {
		return
	}
	root := m.document(file)
	for _, extended := range root.Get("extend").Items() {
		if other, inside := beside(file, extended.Text()+extended.Get("path").Text()); inside {
			readCargoMake(m, other)
		}
	}
	for _, node := range root.Get("tasks").Members() {
		script := strings.Join(node.Get("script").Strings(), "\n")
		if program := node.Get("command").Text(); program != "" {
			script = appended(program, slices.DeleteFunc(node.Get("args").Strings(), func(arg string) bool { return arg == "${@}" }))
		} else if script == "" && !node.Get("clear").True() {
			script = cargoMakeCore[node.Key]
		}
		var needed []string
		for _, list := range []*tree.Node{node.Get("dependencies"), node.Get("alias"), node.Get("run_task"), node.Get("run_task", "name")} {
			needed = append(needed, list.Strings()...)
		}
		m.add(&Task{
			Runner:      "cargo-make",
			Name:        node.Key,
			Source:      keyPlace(file, node),
			Description: node.Get("description").Text(),
			Summary:     strings.Join(append(slices.Clip(needed), script), "\n"),
			Default:     node.Key == "default",
			Private:     node.Get("private").True() || node.Get("disabled").True(),
			plan: func([]string) []action {
				actions := append(m.needs(needed...), action{script: script, lenient: node.Get("ignore_errors").True()})
				if node.Get("watch").True() || node.Get("watch").Is(tree.Map) {
					actions = append(actions, action{args: []string{"cargo", "watch"}})
				}
				return actions
			},
		}, "cargo", "make")
	}
}

func (c call) cargoMake(words []shell.Word) {
	args, m := flags{
		valued:   "--makefile -p --profile -e --env --cwd",
		switches: "--no-workspace -v",
	}.leading(words), c.x.manifest("makers", c.dir)
	switch {
	case m == nil || args.has("--makefile --cwd"):
		c.step()
	case len(args.operands) == 0:
		c.runDefault(m)
	default:
		c.task(m, "task", args.operands[0], nil)
	}
}
