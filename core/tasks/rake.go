package tasks

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// rakeRunner says no only of a Rakefile that loads no other code, since any gem can define tasks.
func rakeRunner() runner {
	return runner{files: []string{"Rakefile", "rakefile", "Rakefile.rb"}, load: loadRakefile, programs: map[string]func(call){"rake": rake, "bundle": bundle}}
}

// rakeConstructors are the classes that define a task: a part of the class's name, the task's usual name, and what it runs.
var rakeConstructors = [][3]string{
	{"RSpec", "spec", "rspec"}, {"RuboCop", "rubocop", "rubocop"}, {"TestTask", "test", "minitest"}, {"Cucumber", "cucumber", "cucumber"},
	{"YARD", "yard", "yard"}, {"RDoc", "rdoc", "rdoc"}, {"Reek", "reek", "reek"}, {"Steep", "steep", "steep check"}, {"ExtensionTask", "compile", "rake-compiler"},
}

// rakeLibraries are the files that define tasks when they are required: the file, a task, and what it runs.
var rakeLibraries = [][3]string{
	{"bundler/gem_tasks", "build", "gem build"}, {"bundler/gem_tasks", "install", "gem install"}, {"bundler/gem_tasks", "release", "gem push"},
	{"standard/rake", "standard", "standardrb"}, {"standard/rake", "standard:fix", "standardrb --fix"},
}

var (
	rakeDefinition = text.Pattern(`(?m)^([ \t]*)(?:(task|multitask|namespace)[ (]+|(?:\w+ = )?([\w:]+Task|RDoc::Task|[\w:]+::Task)\.(?:new|create)\(? *)(?::?["']([^"'\n]+)["']|:?([a-z_]\w*[?!]?))?(.*)$`)
	rakeName       = text.Pattern(`["']([\w:.-]+)["']|(\w[\w:.-]*)`)
	rakeInvocation = text.Pattern(`Rake::Task\[[:"']+([\w:.-]+)["']?\]`)
	rakeLoadsCode  = text.Pattern(`(?m)^[ \t]*(?:require|load|import|Dir|include)|#\{|load_tasks|\.each\b|\b(?:rule|file|directory) `)
)

type rakefile struct {
	m       *manifest
	command []string
	// bodies holds each task's parts, since a task may be defined more than once.
	bodies map[string][]func() []action
}

func loadRakefile(m *manifest) {
	r := rakefile{m: m, command: []string{"rake"}, bodies: map[string][]func() []action{}}
	if gems := m.x.Ruby(m.dir); gems != nil {
		r.command = strings.Fields(gems.Exec("rake"))
	}
	for _, file := range slices.Concat([]string{m.file}, m.x.repo.Glob(m.dir, "{rakelib,tasks}/*.rake"), m.x.repo.Glob(m.dir, "lib/tasks/**/*.rake")) {
		source, _ := m.read(file)
		m.open = m.open || rakeLoadsCode().MatchString(source)
		for _, library := range rakeLibraries {
			if before, _, required := strings.Cut(source, library[0]); required {
				r.define(library[1], text.Place{File: file, Line: 1 + strings.Count(before, "\n")}, library[2], nil, action{script: library[2]})
			}
		}
		r.read(file, source)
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
			open = append(open, namespace{len(indent), text.Shorten(prefix+name+":", maxCall)})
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
	at := slices.IndexFunc(rakeConstructors, func(known [3]string) bool { return strings.Contains(class, known[0]) })
	if at < 0 {
		return
	}
	usual, script := rakeConstructors[at][1], rakeConstructors[at][2]
	if usual == "compile" {
		name = ""
	}
	name = prefix + cmp.Or(name, usual)
	r.define(name, source, script, nil, action{script: script})
	if usual == "rubocop" {
		r.define(name+":autocorrect", source, "rubocop -a", nil, action{script: "rubocop -a"})
	}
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
	task := &Task{Runner: "rake", Name: name, Source: source, Summary: summary, Default: name == "default", plan: func([]string) (all []action) {
		for _, body := range r.bodies[name] {
			all = append(all, body()...)
		}
		return all
	}}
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
