package tasks

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// runner is one task runner. Each lives in a file of its own and is listed in runners.
type runner struct {
	// files are the names of its manifest, the preferred one first.
	files []string
	// load reads the manifest m.file into m. A runner without files is asked about every folder.
	load func(m *manifest)
	// programs says what a call of each of its programs means.
	programs map[string]func(call)
}

func runners() []runner {
	return []runner{
		nodeRunner(), turboRunner(), nxRunner(), scriptListRunner(), makeRunner(), justRunner(), taskfileRunner(), miseRunner(),
		denoRunner(), pythonRunner(), pdmRunner(), poeRunner(), hatchRunner(), pipenvRunner(), taskipyRunner(), toxRunner(), noxRunner(), invokeRunner(),
		goRunner(), mageRunner(), cargoRunner(), cargoMakeRunner(), rakeRunner(), composerRunner(), mixRunner(),
		mavenRunner(), gradleRunner(), sbtRunner(), dotnetRunner(), cmakeRunner(), mesonRunner(), swiftRunner(), dartRunner(), zigRunner(),
		scriptRunner(), preCommitRunner(), launcherRunner(),
	}
}

// registry is runners by name. A runner is named after each of its programs.
type registry struct {
	all       []runner
	byProgram map[string]int
}

var (
	knownRunners   registry
	collectRunners sync.Once
)

func known() *registry {
	collectRunners.Do(func() {
		knownRunners = registry{all: runners(), byProgram: map[string]int{}}
		for i, r := range knownRunners.all {
			for program := range r.programs {
				knownRunners.byProgram[program] = i
			}
		}
	})
	return &knownRunners
}

// Bounds on what one manifest may pull in.
const (
	maxIncludes      = 200
	maxIncludedBytes = 2 * repo.MaxFileSize
)

// manifest is the tasks that one runner has in one folder.
type manifest struct {
	x         *Index
	dir, file string
	tasks     []*Task
	// names holds aliases too.
	names map[string]*Task
	// match finds a task that has no name of its own, such as a pattern rule.
	match func(name string) *Task
	// open is set where there may be more tasks than can be seen.
	open     bool
	problems []Problem
	// files and bytes count what has been read.
	files, bytes int
}

type cacheKey struct {
	kind   string
	runner int
	path   string
}

// cached computes a value once for each key. compute must not ask for its own key.
func cached[T any](x *Index, key cacheKey, compute func() T) T {
	entry, found := x.cache.Load(key)
	if !found {
		entry, _ = x.cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() T)()
}

func (x *Index) manifests(dir string) []*manifest {
	var found []*manifest
	for id := range known().all {
		if m := x.manifestOf(id, dir); m != nil {
			found = append(found, m)
		}
	}
	return found
}

// manifest returns what the runner of program has in dir, or nil.
func (x *Index) manifest(program, dir string) *manifest {
	return x.manifestOf(known().byProgram[program], dir)
}

// nearest returns the manifest of program's runner in dir or the closest folder above it.
func (x *Index) nearest(program, dir string) *manifest {
	for current := range repo.Upward(dir) {
		if m := x.manifest(program, current); m != nil {
			return m
		}
	}
	return nil
}

func (x *Index) manifestOf(id int, dir string) *manifest {
	r := known().all[id]
	if r.load == nil {
		return nil
	}
	for _, name := range r.files {
		if _, found := x.repo.Lookup(repo.Join(dir, name)); found {
			return x.load(id, dir, repo.Join(dir, name))
		}
	}
	if len(r.files) == 0 {
		if m := x.load(id, dir, dir); len(m.tasks) > 0 || m.open {
			return m
		}
	}
	return nil
}

// manifestAt reads a file that a command line names as the manifest of program's runner.
func (x *Index) manifestAt(program, dir, file string) *manifest {
	return x.load(known().byProgram[program], dir, file)
}

func (x *Index) load(id int, dir, file string) *manifest {
	return cached(x, cacheKey{"manifest in " + dir, id, file}, func() *manifest {
		m := x.newManifest(dir, file)
		known().all[id].load(m)
		return m
	})
}

func (x *Index) newManifest(dir, file string) *manifest {
	return &manifest{x: x, dir: dir, file: file, names: map[string]*Task{}}
}

// add enters a task. Its Command is the given words and its name, unless it has one.
func (m *manifest) add(task *Task, command ...string) *Task {
	task.Dir, task.Summary = m.dir, summarise(task.Summary)
	if task.Command == "" {
		task.Command = shell.Join(append(slices.Clip(command), task.Name))
	}
	if earlier := m.names[task.Name]; earlier != nil && earlier.Name == task.Name {
		*earlier = *task
		return earlier
	}
	m.tasks, m.names[task.Name] = append(m.tasks, task), task
	return task
}

// addScript enters a member of the manifest whose task is one script, which takes arguments at its end.
func (m *manifest) addScript(runner Runner, node *tree.Node, script string, command ...string) {
	m.add(&Task{
		Runner: runner, Name: node.Key, Source: keyPlace(m.file, node), Summary: script,
		plan: func(args []string) []action { return []action{{script: appended(script, args)}} },
	}, command...)
}

func summarise(body string) string {
	var lines []string
	for line := range strings.Lines(body[:min(len(body), 2000)]) {
		if words := strings.Fields(strings.TrimSuffix(strings.TrimSpace(line), `\`)); len(words) > 0 && words[0][0] != '#' {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return text.Shorten(strings.Join(lines, "; "), 200)
}

func (m *manifest) find(name string) *Task {
	if m == nil {
		return nil
	}
	if task := m.names[name]; task != nil || m.match == nil {
		return task
	}
	return m.match(name)
}

func (m *manifest) defaultTask() *Task {
	if at := slices.IndexFunc(m.tasks, func(task *Task) bool { return task.Default }); at >= 0 {
		return m.tasks[at]
	}
	return nil
}

// offered returns the names that a person could have meant.
func (m *manifest) offered() []string {
	var names []string
	for _, task := range m.tasks {
		if !task.Private {
			names = append(names, task.Name)
		}
	}
	return names
}

// needs returns an action for each of names that is a task.
func (m *manifest) needs(names ...string) []action {
	var actions []action
	for _, name := range names {
		if task := m.find(name); task != nil {
			actions = append(actions, action{task: task})
		}
	}
	return actions
}

// read returns the text of the manifest or of a file that it includes, with plain line endings.
// One that cannot be read leaves the manifest open.
func (m *manifest) read(file string) (string, bool) {
	if !m.admit(file) {
		return "", false
	}
	source, err := m.x.text(file)
	m.bytes += len(source)
	return source, m.accept(file, err)
}

// document is read for JSON, YAML and TOML.
func (m *manifest) document(file string) *tree.Node {
	if !m.admit(file) {
		return nil
	}
	parsed := m.x.parse(file)
	m.accept(file, parsed.err)
	return parsed.root
}

func (m *manifest) admit(file string) bool {
	if m.files++; m.files <= maxIncludes && m.bytes <= maxIncludedBytes {
		return true
	}
	m.refuse(text.Place{File: m.file, Line: 1}, m.file+" includes too much to be read")
	return false
}

func (m *manifest) accept(file string, err error) bool {
	if syntax, ok := errors.AsType[*tree.SyntaxError](err); ok {
		m.refuse(text.Place{File: file, Line: max(syntax.Line, 1)}, file+" does not parse: "+syntax.Message)
	} else if errors.Is(err, fs.ErrNotExist) {
		m.open = true
	} else if err != nil {
		m.refuse(text.Place{File: file, Line: 1}, err.Error())
	}
	return err == nil
}

func (m *manifest) refuse(at text.Place, message string) {
	if m.open = true; !slices.ContainsFunc(m.problems, func(p Problem) bool { return p.Source.File == at.File }) {
		m.problems = append(m.problems, Problem{at, message})
	}
}

// beside returns the path of name as seen from file's folder, unless it lies outside the repository or holds a variable.
func beside(file, name string) (string, bool) {
	joined, inside := shell.Inside(path.Dir(file), name)
	return joined, inside && !strings.Contains(name, "{{")
}

func (x *Index) text(file string) (string, error) {
	source, err := x.repo.Read(file)
	return strings.ReplaceAll(string(source[text.BOMLength(source):]), "\r\n", "\n"), err
}

// Text returns a file's text with plain line endings, or "" if it cannot be read.
func (x *Index) Text(file string) string {
	source, _ := x.text(file)
	return source
}

type document struct {
	root *tree.Node
	err  error
}

func (x *Index) parse(file string) document {
	return cached(x, cacheKey{kind: "document", path: file}, func() document {
		root, err := tree.Read(x.repo, file)
		return document{root, err}
	})
}

// Document returns a JSON, YAML or TOML file, parsed once, or nil if it is missing or broken.
func (x *Index) Document(file string) *tree.Node { return x.parse(file).root }

// keyPlace is where a member of a map is named.
func keyPlace(file string, node *tree.Node) text.Place {
	if node.KeyLine > 0 {
		return text.Place{File: file, Line: node.KeyLine}
	}
	return text.Place{File: file, Line: node.Line}
}

// among reports whether word is in a list of words with white space between them.
func among(word, list string) bool {
	if word == "" || strings.ContainsAny(word, " \t\n") {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}
