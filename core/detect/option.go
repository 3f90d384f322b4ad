package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// option is a tool that a project may have chosen for a job.
type option struct {
	job tool.Jobs
	// tool is its name in the tables, and command its everyday run.
	tool, command string
	// declared and configured are where the project depends on it and sets it up, if it does.
	declared, configured text.Place
	// standalone runs it where the project sets it up but leaves installing it to each person.
	standalone string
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
		case rivalled, !used && s.hasCI() && o.job.Has(tool.Lint|tool.Typecheck), !used && !configured && s.hasCI(), used && o.job != tool.Format && every(runs, s.isBelow):
			// CI would run a check that mattered, and a tool that only the packages below run has its settings there.
			p.offer(o.job, o.command, why).rate(guessedTool, false)
		case used && o.job == tool.Typecheck && every(runs, isHooked):
			// A hook checks types with arguments and packages of its own, so a bare run may well fail.
			p.offer(o.job, o.command, why).rate(implicitDefault, false)
		case used && every(runs, func(a action) bool { return s.departs(a, o.job) }):
			p.offer(o.job, o.command, why).rate(configuredTool, false)
		case !used && !configured:
			// Python's tools are commonly used with no configuration, while most others refuse to run.
			p.offer(o.job, o.command, why).rate(implicitDefault, p.language == tool.Python && o.job != tool.ValidateDeps)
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

// departs reports whether a run differs from the tool's everyday one in a way that can change its verdict.
// Where all of a project's runs do, the everyday one is a guess.
func (s *scope) departs(a action, job tool.Jobs) bool {
	return s.narrowing(a) != "" || s.isBelow(a) || job == tool.Typecheck && len(a.Unusual) > 0
}

func isHooked(a action) bool { return slices.ContainsFunc(a.Via, isHook) }

func (s *scope) isBelow(a action) bool { return a.Dir != s.dir && repo.Within(s.dir, a.Dir) }

// hasCI reports whether CI runs any check that can be seen.
func (s *scope) hasCI() bool {
	return slices.ContainsFunc(s.statements, func(st *statement) bool { return st.Source == stated.CI && s.checks(st.profile) != 0 })
}
