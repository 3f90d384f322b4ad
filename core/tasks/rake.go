package tasks

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// rakeRunner says no only of a Rakefile that loads no unknown code, since any gem can define tasks.
func rakeRunner() runner {
	return runner{
		files:    []string{"Rakefile", "rakefile", "Rakefile.rb"},
		load:     loadRakefile,
		programs: map[string]func(call){"rake": rake, "bundle": bundle},
	}
}

// rakeConstructor is a class that defines a task: a part of the class's name, the task's usual name, and what it runs.
type rakeConstructor struct{ class, task, script string }

var rakeConstructors = []rakeConstructor{
	{"RSpec", "spec", "rspec"}, {"RuboCop", "rubocop", "rubocop"}, {"TestTask", "test", "minitest"}, {"Cucumber", "cucumber", "cucumber"},
	{"YARD", "yard", "yard"}, {"RDoc", "rdoc", "rdoc"}, {"Reek", "reek", "reek"},
	{"Steep", "steep", "steep check"}, {"ExtensionTask", "compile", "rake-compiler"},
}

// rakeLibraries are the files that define tasks when they are required: the file, a task, and what it runs.
var rakeLibraries = []struct{ file, task, script string }{
	{"bundler/gem_tasks", "build", "gem build"}, {"bundler/gem_tasks", "install", "gem install"}, {"bundler/gem_tasks", "release", "gem push"},
	{"standard/rake", "standard", "standardrb"}, {"standard/rake", "standard:fix", "standardrb --fix"},
}

var (
	rakeDefinition = text.Pattern(`(?m)^([ \t]*)(?:(task|multitask|namespace)[ (]+|(?:\w+ = )?([\w:]+Task)\.(?:new|create)\(? *)` +
		`(?::?["']([^"'\n]+)["']|:?([a-z_]\w*[?!]?))?(.*)$`)
	rakeName       = text.Pattern(`["']([\w:.-]+)["']|(\w[\w:.-]*)`)
	rakeInvocation = text.Pattern(`Rake::Task\[[:"']+([\w:.-]+)["']?\]`)
	// rakeHidesTasks matches a task with a computed name, and the ways to define tasks that are not followed.
	rakeHidesTasks = text.Pattern(`(?m)^[ \t]*(?:load|import|include|extend|rule|file|directory)\b|load_tasks|install_tasks|define_task|Hoe|` +
		`\b(?:task|namespace|Task\.(?:new|create))[ (]+(?:[^"'\n]?["'][^\n]*#\{|@?\w+(?:[.,)]| =>| do| *$))`)
	rakeRequire = text.Pattern(`\brequire(?:_relative)?\b[ (]*["']?([^"'\n]*)`)
)

// rakeKnownFiles define no task when they are required, or only those of the tables above.
const rakeKnownFiles = `rake bundler bundler/setup bundler/gem_tasks rubygems rake/testtask minitest/test_task rspec/core/rake_task
	rubocop/rake_task standard/rake yard fileutils json yaml pathname tmpdir tempfile open3 shellwords time date erb`

type rakefile struct {
	m       *manifest
	command []string
	// bodies holds each task's parts, since a task may be defined more than once.
	bodies map[string][]func() []action
	// fromLibrary holds the tasks that a required file or a constructor defines.
	fromLibrary map[string]bool
}

func loadRakefile(m *manifest) {
	r := rakefile{m: m, command: []string{"rake"}, bodies: map[string][]func() []action{}, fromLibrary: map[string]bool{}}
	if gems := m.x.Ruby(m.dir); gems != nil {
		r.command = strings.Fields(gems.Exec("rake"))
	}
	libraries := slices.Concat(m.x.repo.Glob(m.dir, "{rakelib,tasks}/*.rake"), m.x.repo.Glob(m.dir, "lib/tasks/**/*.rake"))
	for _, file := range append([]string{m.file}, libraries...) {
		source := m.read(file)
		m.open = m.open || rakeHidesTasks().MatchString(source)
		for _, required := range rakeRequire().FindAllStringSubmatch(source, maxListed) {
			m.open = m.open || !text.Among(required[1], rakeKnownFiles)
		}
		for _, library := range rakeLibraries {
			if before, _, required := strings.Cut(source, library.file); required {
				r.defineScript(library.task, library.script, text.Place{File: file, Line: 1 + strings.Count(before, "\n")})
			}
		}
		r.read(file, source)
	}
	// Libraries add tasks of their own beside those that they are known for.
	m.mayHave = func(name string) bool {
		parent, _, _ := strings.Cut(name, ":")
		return r.fromLibrary[parent] || strings.HasPrefix(name, "clobber") || name == "clean"
	}
}

func (r rakefile) read(file, source string) {
	type namespace struct {
		indent int
		prefix string
	}
	open := []namespace{{indent: -1}}
	for _, found := range definitions(file, source, rakeDefinition) {
		indent, keyword, class, name, rest := found.groups[0], found.groups[1], found.groups[2], found.groups[3]+found.groups[4], found.groups[5]
		for open[len(open)-1].indent >= len(indent) {
			open = open[:len(open)-1]
		}
		prefix := open[len(open)-1].prefix
		body, _, _ := strings.Cut(found.body, "\n"+indent+"end")
		switch {
		case keyword == "namespace":
			open = append(open, namespace{len(indent), text.Shorten(prefix+name+":", maxSnippet)})
		case class != "":
			r.construct(class, prefix, strings.TrimSuffix(name, "do"), found.source)
		case name != "":
			actions := embedded(body, found.source)
			needed := rakePrerequisites(rest)
			for _, invoked := range rakeInvocation().FindAllStringSubmatch(body, 50) {
				needed = append(needed, invoked[1])
			}
			r.define(prefix+name, found.source, strings.Join(needed, " ")+"\n"+describe(actions), needed, actions...)
		}
	}
}

// rakePrerequisites reads what follows a task's name: "=> [:a, 'b']" or ": %i[a b]".
func rakePrerequisites(rest string) []string {
	_, list, found := strings.Cut(rest, "=>")
	if !found {
		if list, found = strings.CutPrefix(rest, ":"); !found {
			return nil
		}
	}
	list, _, _ = strings.Cut(list+" ", " do ")
	var names []string
	for _, name := range rakeName().FindAllStringSubmatch(strings.NewReplacer("%i", "", "%w", "").Replace(list), 50) {
		names = append(names, name[1]+name[2])
	}
	return names
}

func (r rakefile) construct(class, prefix, name string, source text.Place) {
	at := slices.IndexFunc(rakeConstructors, func(known rakeConstructor) bool { return strings.Contains(class, known.class) })
	if at < 0 {
		r.m.open = true
		return
	}
	usual, script := rakeConstructors[at].task, rakeConstructors[at].script
	if usual == "compile" {
		name = ""
	}
	name = prefix + cmp.Or(name, usual)
	r.defineScript(name, script, source)
	if usual == "rubocop" {
		r.defineScript(name+":autocorrect", "rubocop -a", source)
	}
}

func (r rakefile) defineScript(name, script string, source text.Place) {
	r.fromLibrary[name] = true
	r.define(name, source, script, nil, action{script: script})
}

func (r rakefile) define(name string, source text.Place, summary string, needed []string, actions ...action) {
	r.bodies[name] = append(r.bodies[name], func() []action {
		var all []action
		for _, prerequisite := range needed {
			// A name is looked up in the task's own namespace first.
			if own := name[:strings.LastIndexByte(name, ':')+1] + prerequisite; r.m.names[own] != nil && own != name {
				prerequisite = own
			}
			if task := r.m.names[prerequisite]; task != nil {
				all = append(all, action{task: task})
			} else {
				all = append(all, action{args: []string{"rake", prerequisite}})
			}
		}
		return append(all, actions...)
	})
	if r.m.names[name] != nil {
		return
	}
	task := &Task{
		Runner:  "rake",
		Name:    name,
		Source:  source,
		Summary: summary,
		Default: name == "default",
		plan: func([]string) (all []action) {
			for _, body := range r.bodies[name] {
				all = append(all, body()...)
			}
			return all
		},
	}
	if task.Default {
		task.Command = shell.Join(r.command)
	}
	r.m.add(task, r.command...)
}

func rake(c call) {
	args, m := flags{valued: "-f --rakefile -C -r -I"}.parse(c.words[1:]), c.x.nearest("rake", c.dir)
	if m == nil || args.has("-f --rakefile -C -r -T --tasks -D") {
		c.step()
		return
	}
	names := slices.DeleteFunc(args.operands, func(word shell.Word) bool { return strings.Contains(word.Text, "=") })
	if len(names) == 0 {
		c.runDefault(m)
	}
	for _, name := range names {
		name.Text, _, _ = strings.Cut(name.Text, "[")
		c.task(m, "task", name, nil)
	}
}

func bundle(c call) {
	if len(c.words) > 2 && c.words[1].Text == "exec" {
		c.launch(c.words[2:])
		return
	}
	c.step()
}
