package detect

import (
	"cmp"
	"slices"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/tasks"
)

const (
	// mainShare is the part of the source files that makes a second language one of the scope's own.
	mainShare = 0.3
	// maxTasks bounds the tasks of one folder that are followed.
	maxTasks = 400
)

// repository is what the scopes of one call share, so that each thing is read once.
type repository struct {
	repo  *repo.Repo
	index *tasks.Index
	// statedAtRoot is what the root's docs and CI state, and profiles what each command line does.
	statedAtRoot []stated.Command
	profiles     map[invocation]*profile
}

// invocation is a command and the folder that it runs in.
type invocation struct{ dir, command string }

func newRepository(r *repo.Repo, index *tasks.Index) *repository {
	return &repository{repo: r, index: index, statedAtRoot: stated.Read(r, "."), profiles: map[invocation]*profile{}}
}

// scope is all that is known of one folder.
type scope struct {
	*repository
	dir    string
	survey *survey
	// projects are the ecosystems that the folder is built with, the main one first.
	projects []*project
	// languages are those of the scope's own code, the main one first.
	languages []tool.Language
	// halves are the projects of their own below a folder that no one project covers.
	halves []*scope

	tasks      []*tasks.Task
	statements []*statement
	// forbidden are the commands that the docs say not to run.
	forbidden []stated.Command
	// statedTools holds, for each tool, the weightiest statement that runs it.
	statedTools map[string]*statement
	// actions are all that the tasks and statements run in the scope.
	actions []action
}

func (r *repository) scope(dir string) *scope {
	s := &scope{repository: r, dir: dir, survey: takeSurvey(r.repo, dir), statedTools: map[string]*statement{}}
	s.tasks = s.likeliest(offerable(r.index.Tasks(dir)))
	if dir != "." {
		s.readStatements(stated.Read(r.repo, dir))
	}
	s.readStatements(r.statedAtRoot)
	for _, task := range s.tasks {
		if s.bestFit(task) != contrary {
			s.actions = append(s.actions, s.profile(dir, task.Command).actions...)
		}
	}
	s.findProjects()
	return s
}

// likeliest bounds the tasks that are followed, keeping those whose names promise most.
func (s *scope) likeliest(all []*tasks.Task) []*tasks.Task {
	if len(all) <= maxTasks {
		return all
	}
	byFit := make([][]*tasks.Task, exact+1)
	for _, task := range all {
		place := exact - s.bestFit(task)
		byFit[place] = append(byFit[place], task)
	}
	return slices.Concat(byFit...)[:maxTasks]
}

// bestFit says how well a task's name announces the job that it suits best.
func (s *scope) bestFit(task *tasks.Task) fit {
	best := contrary
	for job := range vocabulary {
		fit, _ := s.readTask(task, job)
		best = max(best, fit)
	}
	return best
}

// touches reports whether an action runs in the scope, or above it and so perhaps on it.
func (s *scope) touches(a action) bool { return repo.Within(a.Dir, s.dir) || repo.Within(s.dir, a.Dir) }

// speaks reports whether a tool of the language works on the scope's own code.
func (s *scope) speaks(language tool.Language) bool {
	return language == tool.Any || len(s.languages) == 0 || slices.Contains(s.languages, language)
}

// holds reports whether the scope has anything for a tool of the language to work on.
func (s *scope) holds(language tool.Language) bool {
	return language == tool.Any || language == tool.Other || s.survey.byLanguage[language] > 0 || s.projectOf(language) != nil
}

// runs returns the actions of one tool among all that the repository runs.
func (s *scope) runs(name string) []action {
	return filter(s.actions, func(a action) bool { return a.Tool == name })
}

// findProjects keeps the ecosystems that the source files bear out. A second manifest is often incidental.
func (s *scope) findProjects() {
	var all []*project
	for _, read := range ecosystems {
		if p := read(s); p != nil && !slices.ContainsFunc(all, func(earlier *project) bool { return earlier.language == p.language }) {
			all = append(all, p)
		}
	}
	weight := func(p *project) float64 {
		if p.token {
			return s.survey.byLanguage[p.language] / 2
		}
		// The fraction settles a folder with no source files yet.
		return s.survey.byLanguage[p.language] + 0.25
	}
	slices.SortStableFunc(all, func(a, b *project) int { return cmp.Compare(weight(b), weight(a)) })
	for i, p := range all {
		share := s.survey.share(s.survey.byLanguage[p.language])
		isMain := i == 0 && (!p.token || s.survey.total == 0 || share >= mainShare/3)
		if isMain || share >= mainShare {
			s.projects, s.languages = append(s.projects, p), append(s.languages, p.language)
		}
	}
}

func (s *scope) projectOf(language tool.Language) *project {
	if at := slices.IndexFunc(s.projects, func(p *project) bool { return p.language == language }); at >= 0 {
		return s.projects[at]
	}
	return nil
}
