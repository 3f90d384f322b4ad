package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/tasks"
)

// notApplicable says why n/a fits a job for which nothing was found. It says nothing where a command may yet exist.
func (s *scope) notApplicable(job tool.Jobs) string {
	inUse := slices.ContainsFunc(s.actions, func(a action) bool { return a.Does.Has(job) && s.speaks(a.Language) })
	named := slices.ContainsFunc(s.index.Tasks(s.dir), func(task *tasks.Task) bool {
		fit, _ := s.readName(task.Name, job)
		return (fit >= qualified || fit == variant) && job != tool.Install && len(s.profile(s.dir, task.Command).actions) > 0
	})
	if inUse || named || len(s.index.Problems(s.dir)) > 0 || len(s.projects)+len(s.halves) == 0 {
		return ""
	}
	switch job {
	case tool.Benchmark:
		if s.mayHaveBenchmarks() {
			return ""
		}
		return noBenchmarks
	case tool.ValidateDeps:
		if _, tested := s.survey.find(func(file string) bool { return strings.Contains(strings.ToLower(path.Base(file)), "archtest") }); tested {
			return ""
		}
		return "no architecture rules"
	}
	if len(s.halves) > 0 || !every(s.projects, func(p *project) bool { return p.absent[job] != "" }) {
		return ""
	}
	return s.projects[0].absent[job]
}

func (s *scope) mayHaveBenchmarks() bool {
	isBench := func(name string) bool { return strings.Contains(strings.ToLower(name), "bench") }
	_, found := s.survey.find(func(file string) bool { return isBench(strings.TrimPrefix(file, s.dir)) })
	return found || slices.ContainsFunc(s.repo.List(s.dir), func(entry repo.Entry) bool { return isBench(entry.Name) }) ||
		slices.ContainsFunc(s.projects, func(p *project) bool { return p.language == tool.Go && p.absent[tool.Benchmark] == "" })
}

// The reasons that several ecosystems share.
const (
	noBenchmarks   = "no benchmarks"
	noLinter       = "no linter is set up"
	noTypeChecker  = "no type checker is set up"
	compilerTypes  = "the compiler checks types in Build"
	nothingToBuild = "nothing to build"
	buildFetches   = "the build fetches its own dependencies"
)
