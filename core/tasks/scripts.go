package tasks

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

const (
	scriptFolders    = "scripts script Scripts bin tools hack ci dev .ci"
	scriptExtensions = ".sh .bash .zsh .py .rb .js .mjs .cjs .ts .mts .ps1 .pl .php .exs"
	shells           = "sh bash zsh dash ksh"
	// maxScripts bounds the tasks that one script folder gives.
	maxScripts = 300
)

// scriptRunner covers scripts that are run by their path, and the interpreters that are given one.
func scriptRunner() runner {
	programs := map[string]func(call){"source": sourceScript, ".": sourceScript}
	for name := range strings.FieldsSeq(shells) {
		programs[name] = shellScript
	}
	for name, options := range map[string]flags{
		"node":    {valued: "-r --require --import --loader --env-file", switches: "--experimental-strip-types --no-warnings --enable-source-maps"},
		"tsx":     {valued: "--tsconfig --env-file"},
		"ts-node": {valued: "-P --project -r", switches: "-T"},
		"zx":      {},
		"ruby":    {valued: "-I -r", switches: "-w"},
		"perl":    {valued: "-I"},
		"php":     {valued: "-d"},
		"pwsh":    {switches: "-File -NoProfile"},
	} {
		programs[name] = func(c call) { c.interpret(options.leading(c.words[1:])) }
	}
	return runner{load: loadScripts, programs: programs}
}

func isScriptName(name string) bool { return text.Among(path.Ext(name), scriptExtensions) }

func loadScripts(m *manifest) {
	for folder := range strings.FieldsSeq(". " + scriptFolders) {
		entries := m.x.repo.List(path.Join(m.dir, folder))
		for _, entry := range first(entries, maxScripts) {
			extension := path.Ext(entry.Name)
			if entry.IsDir() || entry.Name[0] == '.' || extension != "" && !isScriptName(entry.Name) || folder == "." && extension != ".sh" {
				continue
			}
			file := path.Join(m.dir, folder, entry.Name)
			if task := m.x.script(m.dir, file); task != nil && task.Command != "" && !m.x.repo.Ignored(file, false) {
				m.tasks = append(m.tasks, task)
			}
		}
	}
}

// script returns the task for a script file that is run from dir. It has no Command if it cannot be run by itself.
func (x *Index) script(dir, file string) *Task {
	return cached(x, cacheKey{kind: "script from " + dir, path: file}, func() *Task {
		head, err := x.repo.Head(file, 2048)
		if err != nil {
			return nil
		}
		interpreter := interpreterOf(file, string(text.TrimBOM(head)))
		// A shell itself runs an executable text file that names no interpreter.
		if interpreter == "" && path.Ext(file) == "" && x.repo.IsExecutable(file) && !bytes.Contains(head, []byte{0}) {
			interpreter = "sh"
		}
		relative := shell.Relative(dir, shell.Absolute(file))
		task := &Task{
			Runner:        "script",
			Name:          strings.TrimSuffix(path.Base(file), path.Ext(file)),
			Dir:           dir,
			Source:        text.Place{File: file, Line: 1},
			Summary:       summarise(string(head)),
			Private:       path.Base(file)[0] == '_',
			NeedsArgument: requiresArgument().Match(head),
		}
		switch {
		case x.repo.IsExecutable(file) && (strings.HasPrefix(string(head), "#!") || interpreter == "sh"):
			task.Command = shell.Join([]string{relative})
		case text.Among(interpreter, shells):
			task.Command = shell.Join([]string{interpreter, strings.TrimPrefix(relative, "./")})
		}
		task.plan = func(args []string) []action { return x.scriptActions(interpreter, file, args) }
		return task
	})
}

var requiresArgument = text.Pattern(`\$\{1:?\?|\[ +"?\$#"? +-(lt +1|eq +0|ne +[1-9]) +\]\]?[^\n]*\n[^\n]*(?i:usage)`)

// interpreterOf names the program of a script's "#!" line, else the one that its extension implies.
func interpreterOf(file, head string) string {
	if line, found := strings.CutPrefix(head, "#!"); found {
		line, _, _ = strings.Cut(line, "\n")
		for word := range strings.FieldsSeq(line) {
			if name := path.Base(word); name != "env" && name[0] != '-' {
				return sameProgram(name)
			}
		}
	}
	return interpreters[path.Ext(file)]
}

var interpreters = map[string]string{".sh": "bash", ".bash": "bash", ".zsh": "zsh", ".py": "python", ".rb": "ruby", ".js": "node", ".mjs": "node"}

var gemStub = text.Pattern(`Gem\.(?:activate_)?bin_path\(["'][^"']+["'], *["']([^"']+)["']|require ["'](rails|rake)(?:/commands)?["']`)

func (x *Index) scriptActions(interpreter, file string, args []string) []action {
	source := cached(x, cacheKey{kind: "script text", path: file}, func() string { return x.Text(file) })
	if text.Among(interpreter, shells) {
		return []action{{script: source, file: file, args: args}}
	}
	if interpreter == "ruby" {
		if stub := gemStub().FindStringSubmatch(clip(source, maxExpansion/16)); stub != nil {
			return []action{{args: append([]string{stub[1] + stub[2]}, args...)}}
		}
	}
	return cached(x, cacheKey{kind: "embedded", path: file}, func() []action { return embedded(source, text.Place{File: file, Line: 1}) })
}

// execute reads a call of the script that word names.
func (c call) execute(word shell.Word, args []shell.Word) {
	word.Exact = word.Exact && c.wouldBeCommitted(word.Text)
	file, found := c.locate(word, MissingFile)
	if !found || c.x.script(c.dir, file) == nil {
		c.step()
		return
	}
	before := len(c.steps)
	c.run(c.x.script(c.dir, file), shell.Texts(args))
	if len(c.steps) == before {
		c.emit()
	}
}

// wouldBeCommitted reports whether a program's path is that of a script. One with no extension may be built,
// and a virtual environment has a Scripts folder on Windows.
func (c call) wouldBeCommitted(program string) bool {
	folder := path.Dir(program)
	isActivation := strings.Contains(strings.ToLower(program), "/scripts/activate")
	return !isActivation && (isScriptName(program) || folder != "." && c.x.isScriptFolder(path.Join(c.dir, folder)))
}

// isScriptFolder reports whether a folder is for committed scripts: by its name, or because it has some and no build may add to them.
func (x *Index) isScriptFolder(folder string) bool {
	if text.Among(path.Base(folder), "scripts script Scripts") {
		return true
	}
	_, compiles := x.repo.First(path.Dir(folder), "go.mod", "Cargo.toml", "Makefile", "CMakeLists.txt")
	return !compiles && slices.ContainsFunc(x.Tasks(path.Dir(folder)), func(task *Task) bool {
		return task.Runner == "script" && task.Source.File == path.Join(folder, task.Name)
	})
}

func shellScript(c call) {
	const takesScript = "-c -ec -lc -euc -exc"
	args := flags{valued: "-o", switches: "-e -x -u -eu -ex -eux -l --login " + takesScript}.leading(c.words[1:])
	switch {
	case len(args.operands) == 0 || args.has("-n -s"):
		c.step()
	case args.has(takesScript):
		c.inline(args.operands[0])
	default:
		c.execute(args.operands[0], args.operands[1:])
	}
}

func sourceScript(c call) {
	if len(c.words) > 1 && isScriptName(c.words[1].Text) {
		c.execute(c.words[1], c.words[2:])
	}
}

// interpret reads an interpreter's call. The interpreter is a step, and so are the programs that its script starts.
func (c call) interpret(args arguments) {
	if args.has("--run") && c.words[0].Text == "node" && len(args.operands) > 0 {
		args.operands[0].Exact = c.words[len(c.words)-len(args.operands)].Exact
		c.task(c.x.nearest("npm", c.dir), "script", args.operands[0], forwarded(args.operands[1:]))
		return
	}
	if c.words[0].Text == "php" && strings.Contains(args.subcommand(), "vendor/bin/") {
		c.launch(args.operands)
		return
	}
	// Node and its kin add an extension by themselves.
	isPath := strings.Contains(args.subcommand(), "/") && text.Among(c.words[0].Text, "python ruby perl php")
	if !isScriptName(args.subcommand()) && !isPath || args.has("-e -p -c --test") {
		c.step()
		return
	}
	c.emit()
	if file, found := c.locate(args.operands[0], MissingFile); found && !repo.Within("node_modules", file) && c.x.script(c.dir, file) != nil {
		c.run(c.x.script(c.dir, file), shell.Texts(args.operands[1:]))
	}
}
