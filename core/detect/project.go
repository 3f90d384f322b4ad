package detect

import (
	"slices"
	"strings"

	"skillbench/core/detect/tool"
)

// ecosystems each read one kind of project, or return nil. Of two for one language the first wins.
var ecosystems = []func(*scope) *project{
	rustProject, goProject, pythonProject, elixirProject, phpProject, rubyProject, swiftProject, dartProject, zigProject,
	gradleProject, mavenProject, sbtProject, dotNetProject, denoProject, nodeProject, mesonProject, cmakeProject, autotoolsProject, makeProject,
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
	// needs lists words of which any other run of the same tool must have one.
	needs string
	// replaces names the tools that are wrong here.
	replaces []string
	// strict rules out a stated run that lacks them, and doubts a task, which is otherwise trusted to know better.
	strict bool
	// caveat says what it leaves out, where the project itself always does.
	caveat string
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

func (s *scope) defaults(job tool.Jobs) []proposal {
	var found []proposal
	for _, p := range s.projects {
		found = append(found, filter(p.proposals, func(d proposal) bool { return d.job.Has(job) })...)
	}
	return found
}

func (s *scope) fromDefaults(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, d := range append(s.defaults(job), s.documentDefaults(job)...) {
		c := &candidate{command: d.command, profile: s.profile(s.dir, d.command), score: d.score, sure: d.sure, caveat: d.caveat}
		if c.profile.hazard != tool.Safe || len(c.profile.actions) == 0 {
			continue
		}
		c.cite(d.Place, d.Note)
		s.vouch(c, job)
		c.limit(s.leftOut(c.profile, job, true))
		found = append(found, c)
	}
	return found
}
