package stated

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
)

const (
	// sideJobs mark the workflows and jobs that do not check a change in the usual way.
	sideJobs = "release* publish* deploy* docs doc documentation pages website downstream compat* codeql label* stale nightly cron fuzz* " +
		"docker changelog dependabot renovate backport scorecard* preview canary upstream ecosystem claude copilot cla sponsors"
	// mainJobs outweigh those words in a name such as "test-and-release".
	mainJobs = "ci test tests lint check checks"

	maxWorkflows   = 40
	maxMatrixCases = 8
)

// actions maps the actions that run a tool to its command, and the input that holds more of its words.
var actions = map[string]struct{ command, input string }{
	"golangci/golangci-lint-action":       {"golangci-lint run", ""},
	"reviewdog/action-golangci-lint":      {"golangci-lint run", ""},
	"dominikh/staticcheck-action":         {"staticcheck ./...", ""},
	"pre-commit/action":                   {"pre-commit run --all-files", ""},
	"j178/prek-action":                    {"prek run --all-files", ""},
	"astral-sh/ruff-action":               {"ruff", "args"},
	"chartboost/ruff-action":              {"ruff", "args"},
	"psf/black":                           {"black --check .", ""},
	"jakebailey/pyright-action":           {"pyright", ""},
	"actions-rs/cargo":                    {"cargo", "command"},
	"actions-rs/clippy-check":             {"cargo clippy", "args"},
	"actions-rust-lang/rustfmt":           {"cargo fmt --all --check", ""},
	"gradle/gradle-build-action":          {"./gradlew", "arguments"},
	"magefile/mage-action":                {"mage", "args"},
	"nick-fields/retry":                   {"", "command"},
	"jidicula/clang-format-action":        {"clang-format --dry-run $FILES", ""},
	"doozyx/clang-format-lint-action":     {"clang-format --dry-run $FILES", ""},
	"dprint/check":                        {"dprint check", ""},
	"lycheeverse/lychee-action":           {"lychee .", ""},
	"davidanson/markdownlint-cli2-action": {`markdownlint-cli2 "**/*.md"`, ""},
}

func (c *collector) gitHub() {
	const folder = ".github/workflows"
	read := 0
	for _, entry := range c.repo.List(folder) {
		file := folder + "/" + entry.Name
		if extension := path.Ext(file); extension != ".yml" && extension != ".yaml" || isSideJob(entry.Name) || read == maxWorkflows {
			continue
		}
		source, err := c.repo.Read(file)
		if err != nil || !bytes.Contains(source, []byte("steps")) {
			continue
		}
		read++
		if workflow, _ := tree.YAML(source); checksChanges(workflow.Get("on")) {
			for _, job := range workflow.Get("jobs").Members() {
				c.job(file, workflow, job)
			}
		}
	}
}

func isSideJob(name string) bool { return holds(name, sideJobs) && !holds(name, mainJobs) }

// checksChanges reports whether the triggers include pull requests, a call from another workflow, or pushes to a branch.
func checksChanges(on *tree.Node) bool {
	onlyTags := on.Get("push", "tags") != nil && on.Get("push", "branches") == nil
	return slices.ContainsFunc(append(on.Keys(), on.Strings()...), func(event string) bool {
		return event == "pull_request" || event == "merge_group" || event == "workflow_call" || event == "push" && !onlyTags
	})
}

func (c *collector) job(file string, workflow, job *tree.Node) {
	if isSideJob(job.Key) || strings.Contains(job.Get("if").Text(), "refs/tags") {
		return
	}
	dir := cmp.Or(job.Get("defaults", "run", "working-directory").Text(), workflow.Get("defaults", "run", "working-directory").Text())
	c.steps(file, job.Get("steps"), dir, job.Get("strategy", "matrix"))
}

func (c *collector) steps(file string, steps *tree.Node, dir string, matrix *tree.Node) {
	for _, step := range steps.Items() {
		action, _, _ := strings.Cut(step.Get("uses").Text(), "@")
		inputs := step.Get("with")
		folder := path.Clean(cmp.Or(step.Get("working-directory").Text(), inputs.Get("working-directory").Text(), dir))
		base := Command{Dir: folder, Source: CI, Literal: true}
		known, runsTool := actions[strings.ToLower(action)]
		switch run := step.Get("run"); {
		case action == "actions/checkout" && inputs.Get("path") == nil && isOtherRepository(inputs.Get("repository").Text()):
			return
		case !c.repo.IsDir(folder):
		case run != nil:
			base.Place = text.Place{File: file, Line: firstLine(run)}
			for _, script := range expand(run.Text(), matrix) {
				c.script(script, base)
			}
		case runsTool && (known.input == "" || inputs.Get(known.input) != nil || known.command == "ruff"):
			base.Place = text.Place{File: file, Line: step.Get("uses").Line}
			c.script(expand(actionCommand(known.command, known.input, inputs), nil)[0], base)
		case strings.HasPrefix(action, "./") && !strings.HasPrefix(path.Base(file), "action."):
			if local, ok := c.repo.First(path.Clean(action), "action.yml", "action.yaml"); ok {
				composite, _ := tree.Read(c.repo, local)
				c.steps(local, composite.Get("runs", "steps"), ".", nil)
			}
		}
	}
}

func isOtherRepository(name string) bool { return name != "" && !strings.Contains(name, "${{") }

func actionCommand(command, input string, inputs *tree.Node) string {
	words := inputs.Get(input).Text()
	switch command {
	case "ruff":
		words = cmp.Or(words, "check")
	case "cargo":
		words += " " + inputs.Get("args").Text()
	}
	return command + " " + words
}

// firstLine is where a scalar's text starts: a block's is the line after its indicator.
func firstLine(scalar *tree.Node) int {
	if !scalar.Plain && strings.Contains(scalar.Value, "\n") {
		return scalar.Line + 1
	}
	return scalar.Line
}

var (
	expression = text.Pattern(`\$\{\{.*?\}\}`)
	matrixTask = text.Pattern(`\$\{\{ *matrix\.(task|script|command|cmd|check|session|recipe) *\}\}`)
)

// expand returns a script once for each task that the matrix names. Other expressions become a shell variable.
func expand(script string, matrix *tree.Node) []string {
	if !strings.Contains(script, "${{") {
		return []string{script}
	}
	var scripts []string
	if found := matrixTask().FindStringSubmatch(script); found != nil {
		values := matrix.Get(found[1]).Strings()
		for _, value := range values[:min(len(values), maxMatrixCases)] {
			scripts = append(scripts, strings.ReplaceAll(script, found[0], value))
		}
	}
	if len(scripts) == 0 {
		scripts = []string{script}
	}
	for i := range scripts {
		scripts[i] = expression().ReplaceAllLiteralString(scripts[i], "$EXPRESSION")
	}
	return scripts
}
