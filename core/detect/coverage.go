package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

const (
	// wholeShare is the part of the source files that a command's folders must hold to stand for the scope.
	wholeShare = 0.6
	// sourceFolders are where a project keeps its code and tests.
	sourceFolders = "src lib app test tests spec packages crates Sources"
)

// leftOut says what a command leaves out of a job, or nothing where it covers the scope.
// The words of a trusted command are taken to be the project's own idea of the whole.
func (s *scope) leftOut(p *profile, job tool.Jobs, trusted bool) string {
	actions := s.doing(p, job)
	if len(actions) == 0 {
		return ""
	}
	if every(actions, onlyChanged) {
		return "covers only what has changed"
	}
	if !trusted && every(actions, func(a action) bool { return a.Partial == tasks.Filtered }) {
		return "covers only some packages"
	}
	if caveat := s.otherLanguages(actions, job); caveat != "" && (!p.unknown || !trusted) {
		return caveat
	}
	if folders := s.onlyFolders(actions); len(folders) > 0 {
		return "covers only " + text.Series(folders, "and")
	}
	if !trusted && every(actions, func(a action) bool { return s.narrowing(a) != "" }) {
		return "covers only " + text.Shorten(s.narrowing(actions[0]), 60)
	}
	return ""
}

var changedFiles = text.Pattern(`--(since|changed|staged|onlyChanged|new-from-[a-z-]+)\b|^--(dirty|new)$|git diff [^;|]*--name-only`)

func onlyChanged(a action) bool {
	return a.Partial == tasks.Affected || changedFiles().MatchString(a.Filter) || slices.ContainsFunc(a.Via, func(task *tasks.Task) bool {
		return !isScriptFile(task) && changedFiles().MatchString(task.Summary)
	})
}

// otherLanguages names the scope's code that no action works on.
func (s *scope) otherLanguages(actions []action, job tool.Jobs) string {
	if !s.speaks(actions[0].Language) {
		return "runs only " + tool.Program(actions[0].Args[0]) + ", which leaves out the " + string(s.languages[0]) + " code"
	}
	// Not every language has a build, types to check or anything to install.
	if missed := s.missedLanguages(actions); len(missed) > 0 && job.Has(tool.Test|tool.Format|tool.Lint) {
		return leavesOut(missed)
	}
	return ""
}

func (s *scope) missedLanguages(actions []action) []string {
	var missed []string
	for _, language := range s.languages {
		if !slices.ContainsFunc(actions, func(a action) bool { return a.Language == language || a.Language == tool.Any }) {
			missed = append(missed, string(language))
		}
	}
	return missed
}

func leavesOut(languages []string) string {
	return "leaves out the " + text.Series(languages, "and") + " code"
}

// onlyFolders returns the folders that the actions run in, where those hold too little of the scope.
func (s *scope) onlyFolders(actions []action) []string {
	var folders []string
	covered := 0.0
	for _, a := range actions {
		if a.Dir == s.dir || !repo.Within(s.dir, a.Dir) || a.Members || !s.repo.IsDir(a.Dir) || text.Among(path.Base(a.Dir), sourceFolders) {
			return nil
		}
		if folder := strings.TrimPrefix(a.Dir, s.dir+"/"); !slices.Contains(folders, folder) {
			folders = append(folders, folder)
			covered += s.survey.byFolder[a.Dir]
		}
	}
	if s.survey.share(covered) >= wholeShare || len(folders) > 3 {
		return nil
	}
	return folders
}

// narrowing returns the words by which an action chooses a part of the work.
func (s *scope) narrowing(a action) string {
	if a.Filter != "" {
		return a.Filter
	}
	if slices.ContainsFunc(slices.Concat(a.Operands, a.Values), func(operand string) bool { return s.isWhole(a.Dir, operand) }) {
		return ""
	}
	return strings.Join(a.Operands, " ")
}

// isWhole reports whether an operand stands for the main body of code.
func (s *scope) isWhole(dir, operand string) bool {
	fixed := operand
	if at := strings.IndexAny(operand, "*{$"); at >= 0 {
		fixed = path.Dir(operand[:at] + "_")
	}
	fixed = path.Clean(strings.TrimSuffix(fixed, "..."))
	name, inside := shell.Inside(dir, fixed)
	switch extension := path.Ext(fixed); {
	case fixed == "." || operand == "{}":
		return true
	case extension == ".sln" || extension == ".slnx":
		return s.repo.IsFile(name)
	}
	return inside && s.repo.IsDir(name) && (text.Among(fixed, sourceFolders) || s.survey.isBulk(name) && !text.Among(strings.Split(fixed, "/")[0], "test tests spec"))
}
