package detect

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// ecosystems each read one kind of project, or return nil. Of two for one language the first wins.
var ecosystems = []func(*scope) *project{
	rustProject, goProject, pythonProject, elixirProject, phpProject, rubyProject, swiftProject, dartProject, zigProject,
	gradleProject, mavenProject, sbtProject, dotNetProject, denoProject, nodeProject, mesonProject, cmakeProject,
}

// project is what one ecosystem offers in a folder where no task says otherwise.
type project struct {
	language tool.Language
	// token marks a manifest that declares no product, and may only pin a tool or two.
	token     bool
	proposals []proposal
	// absent says why n/a fits a job, should nothing be found for it.
	absent map[tool.Jobs]string
	// launch rewrites a stated run of a tool to start it in the project's way. It returns "" for one that cannot work here.
	launch func(line string, a action) string
}

// proposal is an ecosystem's default for a job.
type proposal struct {
	job     tool.Jobs
	command string
	score   int
	sure    bool
	Evidence
	// needs lists words of which any other run of the same tool must have one, and replaces the tools, split at commas, that are wrong here.
	needs, replaces string
	// strict holds tasks to needs too. They are otherwise trusted to know better.
	strict bool
	// plain marks a command that the variants in CI and the docs do not improve on.
	plain bool
}

// offer adds a command that comes with the toolchain, and returns it for the caller to adjust.
func (p *project) offer(job tool.Jobs, command string, why Evidence) *proposal {
	p.proposals = append(p.proposals, proposal{job: job, command: command, score: toolchainDefault, sure: true, Evidence: why})
	return &p.proposals[len(p.proposals)-1]
}

func (d *proposal) rate(score int, sure bool) { d.score, d.sure = score, sure }

func (d *proposal) insist(needs string) { d.needs, d.strict = needs, true }

// metBy reports whether a run of the same tool has a word that the project needs.
func (d *proposal) metBy(a action) bool {
	line := strings.Join(a.Args, " ")
	return d.needs == "" || slices.ContainsFunc(strings.Fields(d.needs), func(word string) bool { return strings.Contains(line, word) })
}

// option is a tool that a project may have chosen for a job.
type option struct {
	job tool.Jobs
	// tool is its name in the tables, and command its everyday run.
	tool, command string
	// declared and configured are where the project depends on it and sets it up, if it does.
	declared, configured text.Place
	// standalone runs it where the project sets it up but leaves installing it to each person.
	standalone string
	// needsNoSetUp marks a tool that is commonly used with no configuration.
	needsNoSetUp bool
}

// offerOptions weighs the signs for each tool. A dependency or a configuration file alone is often left over.
func (s *scope) offerOptions(p *project, options ...option) {
	for _, o := range options {
		declared, configured := exists(o.declared), exists(o.configured)
		runs, rivalled := s.runsFor(o, p.language)
		used := len(runs) > 0
		why := Evidence{o.configured, "sets up " + o.tool}
		if !configured {
			why = Evidence{o.declared, "depends on " + o.tool}
		}
		switch {
		case !declared:
			if configured && !used && !rivalled && o.standalone != "" {
				p.offer(o.job, o.standalone, why).rate(guessedTool, false)
			}
		case !configured && rivalled:
		case rivalled, !used && s.hasCI() && o.job.Has(tool.Lint|tool.Typecheck), !used && !configured && s.hasCI(), used && every(runs, s.isBelow):
			// CI would run a check that mattered, and a tool that only the packages below run has its settings there.
			p.offer(o.job, o.command, why).rate(guessedTool, false)
		case !used && !configured:
			p.offer(o.job, o.command, why).rate(implicitDefault, o.needsNoSetUp)
		default:
			// Settings from above suit a linter or formatter anywhere, but they name the tests and types of their own folder.
			borrowed := o.job.Has(tool.Test|tool.Typecheck) && configured && path.Dir(o.configured.File) != s.dir
			p.offer(o.job, o.command, why).rate(configuredTool, !borrowed && (used || o.job == tool.Test || !s.hasCI()))
		}
	}
}

// runsFor returns the runs of an option's program for its job. Where there are none, it says whether another tool does that job.
func (s *scope) runsFor(o option, language tool.Language) (runs []action, rivalled bool) {
	program, _, _ := strings.Cut(o.tool, " ")
	runs = filter(s.actions, func(a action) bool {
		return a.Tool == o.tool || a.Does.Has(o.job) && strings.HasPrefix(a.Tool, program+" ")
	})
	return runs, len(runs) == 0 && slices.ContainsFunc(s.actions, func(a action) bool { return a.Does.Has(o.job) && a.Language == language })
}

func (s *scope) isBelow(a action) bool { return a.Dir != s.dir && repo.Within(s.dir, a.Dir) }

// hasCI reports whether CI runs any check that can be seen.
func (s *scope) hasCI() bool {
	return slices.ContainsFunc(s.statements, func(st *statement) bool { return st.Source == stated.CI && s.checks(st.profile) != 0 })
}

func (s *scope) defaults(job tool.Jobs) []proposal {
	var found []proposal
	for _, p := range s.projects {
		found = append(found, filter(p.proposals, func(d proposal) bool { return d.job.Has(job) })...)
	}
	return found
}

func (s *scope) fromDefaults(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, d := range append(s.defaults(job), s.documentTools(job)...) {
		c := &candidate{command: d.command, profile: s.profile(s.dir, d.command), score: d.score, sure: d.sure}
		if c.profile.hazard != tool.Safe {
			continue
		}
		c.cite(d.Place, d.Note)
		s.vouch(c, job)
		c.limit(s.leftOut(c.profile, job, true))
		found = append(found, c)
	}
	return found
}

// path returns the repository path of a name in the scope's folder.
func (s *scope) path(name string) string { return path.Join(s.dir, name) }

// file returns the first of the space-separated names that is in the scope's folder, as a place.
func (s *scope) file(names string) text.Place { return s.fileIn(s.dir, names) }

func (s *scope) fileIn(dir, names string) text.Place {
	for name := range strings.FieldsSeq(names) {
		if !strings.Contains(name, "*") {
			if file := path.Join(dir, name); s.repo.IsFile(file) {
				return text.Place{File: file, Line: 1}
			}
			continue
		}
		for _, entry := range s.repo.List(dir) {
			if matched, _ := path.Match(name, entry.Name); matched && !entry.IsDir() {
				return text.Place{File: repo.Join(dir, entry.Name), Line: 1}
			}
		}
	}
	return text.Place{}
}

// nearest is file for the scope's folder and those above it, where tools look for their configuration.
func (s *scope) nearest(names string) text.Place {
	for dir := range repo.Upward(s.dir) {
		if place := s.fileIn(dir, names); exists(place) {
			return place
		}
	}
	return text.Place{}
}

func exists(place text.Place) bool { return place.File != "" }

// mentions returns the first line of a file that holds sign and is no comment.
func (s *scope) mentions(file text.Place, sign string) text.Place {
	if !exists(file) {
		return text.Place{}
	}
	source, _ := s.repo.Read(file.File)
	if !bytes.Contains(source, []byte(sign)) {
		return text.Place{}
	}
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if code := bytes.TrimSpace(line); bytes.Contains(code, []byte(sign)) && code[0] != '#' && !bytes.HasPrefix(code, []byte("//")) {
			return text.Place{File: file.File, Line: number}
		}
	}
	return text.Place{}
}

// runWith finds a run of a tool with a word that starts with prefix, and returns its words from that one on.
func (s *scope) runWith(name, prefix string) (words []string, found bool) {
	for _, a := range s.runs(name) {
		if at := slices.IndexFunc(a.Args, func(word string) bool { return strings.HasPrefix(word, prefix) }); at >= 0 {
			return a.Args[at:], true
		}
	}
	return nil, false
}

// relativeTo returns how a command run in the scope's folder names a file.
func (s *scope) relativeTo(file string) string { return shell.Relative(s.dir, shell.Absolute(file)) }
