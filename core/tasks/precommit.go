package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

func preCommitRunner() runner {
	return runner{
		files: []string{".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml"}, load: loadHooks,
		programs: map[string]func(call){"pre-commit": preCommit, "prek": preCommit},
	}
}

// hookEntries are what published hooks run, where that is not just their id.
var hookEntries = map[string]string{
	"ruff": "ruff check", "ruff-check": "ruff check", "ruff-format": "ruff format", "black-jupyter": "black",
	"prettier": "prettier --write", "clang-format": "clang-format -i", "golangci-lint": "golangci-lint run --fix",
	"golangci-lint-full": "golangci-lint run --fix", "golangci-lint-fmt": "golangci-lint fmt", "go-fmt": "gofmt -l -w", "go-vet": "go vet",
	"go-imports": "goimports -l -w", "fmt": "cargo fmt", "clippy": "cargo clippy", "cargo-check": "cargo check",
	"biome-check": "biome check --write", "biome-format": "biome format --write", "biome-lint": "biome lint --write", "biome-ci": "biome ci",
	"markdownlint-fix": "markdownlint --fix", "shfmt": "shfmt -w", "uv-lock": "uv lock", "ty": "ty check", "pyrefly-check": "pyrefly check",
}

func loadHooks(m *manifest) {
	for _, source := range m.document(m.file).Get("repos").Items() {
		for _, hook := range source.Get("hooks").Items() {
			if id := hook.Get("id").Text(); id != "" {
				addHook(m, id, hook)
			}
		}
	}
}

func addHook(m *manifest, id string, hook *tree.Node) {
	entry := cmp.Or(hook.Get("entry").Text(), hookEntries[id])
	if text.Among(hook.Get("language").Text(), "pygrep fail") {
		entry = ""
	}
	source := keyPlace(m.file, hook.Get("id"))
	actions := []action{{script: appended(cmp.Or(entry, id), hook.Get("args").Strings()), source: source}}
	words, stages := []string{"pre-commit", "run", id, "--all-files"}, hook.Get("stages").Strings()
	if path.Ext(m.file) == ".toml" {
		words[0] = "prek"
	}
	usual := len(stages) == 0 || slices.Contains(stages, "commit") || slices.Contains(stages, "pre-commit")
	if !usual {
		words = append(words, "--hook-stage", stages[0])
	}
	// An id that is listed twice runs both hooks.
	if earlier := m.names[id]; earlier != nil {
		actions, source = append(earlier.plan(nil), actions...), earlier.Source
	}
	task := m.add(&Task{
		Runner:      "pre-commit",
		Name:        id,
		Command:     shell.Join(words),
		Source:      source,
		Summary:     describe(actions),
		Description: hook.Get("name").Text(),
		plan:        plan(actions...),
	})
	m.names[cmp.Or(hook.Get("alias").Text(), id)] = task
}

func preCommit(c call) {
	args := flags{
		valued:   "-c --config --hook-stage --stage --from-ref --to-ref -s -o --color",
		switches: "-a --all-files -v --verbose --show-diff-on-failure -q --quiet",
	}.parse(c.words[1:])
	m := c.x.nearest("pre-commit", c.dir)
	if m == nil || args.has("-c --config") || args.subcommand() != "run" && (len(args.operands) > 0 || c.words[0].Text != "prek") {
		c.step()
		return
	}
	if len(args.operands) > 1 {
		hook := args.operands[1]
		// prek also takes the folder of a project in place of a hook.
		if c.words[0].Text == "prek" && m.find(hook.Text) == nil {
			isProject := strings.ContainsAny(hook.Text, "/:") || c.x.repo.IsDir(path.Join(c.dir, hook.Text))
			hook.Exact = hook.Exact && !isProject && !c.x.hasNestedHooks()
		}
		c.task(m, "hook", hook, nil)
		return
	}
	c.builtin()
	for _, task := range m.tasks {
		if c.follow && (args.has("--hook-stage --stage") || !strings.Contains(task.Command, "--hook-stage")) {
			c.run(task, nil)
		}
	}
}

// hasNestedHooks reports whether folders below the root have hooks of their own, which prek runs too.
func (x *Index) hasNestedHooks() bool {
	return slices.ContainsFunc(x.TaskFolders(), func(dir string) bool { return x.manifest("pre-commit", dir) != nil })
}
