package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/shell"
	"skillbench/core/tasks"
)

// lifecycleScripts are run by a package manager itself.
const lifecycleScripts = "prepare prepublish prepublishOnly prepack postpack preinstall install postinstall preversion version postversion " +
	"pre-install-cmd post-install-cmd pre-update-cmd post-update-cmd post-autoload-dump"

// offerable returns the scope's tasks that a person could run as they are.
func (s *scope) offerable() []*tasks.Task {
	all := s.index.Tasks(s.dir)
	return filter(all, func(task *tasks.Task) bool {
		if task.Private || task.NeedsArgument || isHazardName(task.Name) || strings.HasPrefix(task.Name, "-") {
			return false
		}
		// A root script adds its own environment and filters to the workspace task of its name.
		if task.Runner == "turbo" || task.Runner == "nx" {
			return !slices.ContainsFunc(all, func(other *tasks.Task) bool { return other.Name == task.Name && isPackageScript(other) })
		}
		if !isPackageScript(task) && task.Runner != "composer" && task.Runner != "pdm" {
			return true
		}
		hookOf := strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(task.Name, "pre"), "post"), "_")
		return !among(task.Name, lifecycleScripts) &&
			(hookOf == task.Name || !slices.ContainsFunc(all, func(other *tasks.Task) bool { return other.Name == hookOf && other.Runner == task.Runner }))
	})
}

var taskScores = map[fit]int{exact: exactTask, qualified: qualifiedTask, implied: impliedTask, variant: variantTask, silent: silentTask}

func (s *scope) fromTasks(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, task := range s.tasks {
		fit, part := s.readName(task.Name, job)
		// A package's scripts cannot run before its dependencies are installed.
		if fit == contrary || task.Runner == "cmake" || task.Runner == "script" && fit == silent || job == tool.Install && (isPackageScript(task) || task.Runner == "composer") {
			continue
		}
		if c := s.fromTask(task, job, fit); c != nil {
			if part != "" {
				c.limit("covers only the " + part + " part")
			}
			found = append(found, c)
		}
		if fit < qualified {
			found = append(found, s.segments(task, job)...)
		}
	}
	return found
}

// start returns a task as a candidate, or nil if it is unsafe or does nothing.
func (s *scope) start(task *tasks.Task, score int) *candidate {
	command, p := s.withoutWatching(task.Command)
	if p.hazard != tool.Safe || len(p.actions) == 0 {
		return nil
	}
	c := &candidate{command: command, profile: p, task: task, score: score}
	switch {
	case command != task.Command:
		c.score -= repaired
	case isHook(task):
		c.command = s.hookCommand(command)
	case task.Default && among(string(task.Runner), "just task"):
		c.command = strings.TrimSuffix(command, " default")
	}
	c.cite(task.Source, cmp.Or(task.Summary, task.Description, shell.Join(p.actions[0].Args)))
	return c
}

func (s *scope) fromTask(task *tasks.Task, job tool.Jobs, fit fit) *candidate {
	c := s.start(task, taskScores[fit]-extraWord*len(nameWords(task.Name)))
	if c == nil {
		return nil
	}
	c.fit = fit
	s.vouch(c, job)
	if fit < qualified && job != tool.Test && s.extraJobs(c.profile, job).Has(tool.Test) || !s.weighName(c, job, fit) {
		return nil
	}
	does, _ := s.jobs(c.profile)
	switch {
	case isHook(task):
		c.score = min(c.score, hookTask+c.score-taskScores[fit])
		c.sure = len(s.doing(c.profile, job)) > 0 && s.doing(c.profile, job)[0].Does == job
	case task.Runner == "script" && c.vouched == 0:
		c.score, c.sure = c.score-unvouchedScript, false
	case isPackageScript(task) && !s.speaks(tool.JavaScript) && !does.Has(job):
		c.limit("belongs to a package.json that serves only a side of this project")
	}
	for _, d := range s.defaults(job) {
		if d.strict && !slices.ContainsFunc(c.profile.actions, d.metBy) && !c.profile.unknown {
			c.score, c.sure = c.score-lacksWord, false
		}
	}
	c.limit(s.leftOut(c.profile, job, fit == exact || fit == qualified && c.vouched.Agree() || isHook(task)))
	s.weighBody(c, job)
	return c
}

// weighName holds what a name promises against what the body does, and reports whether the task serves the job.
func (s *scope) weighName(c *candidate, job tool.Jobs, fit fit) bool {
	does, also := s.jobs(c.profile)
	announced := fit == exact || fit == qualified
	switch {
	case job == tool.Install && slices.ContainsFunc(c.profile.actions, compiles):
		return false
	case job == tool.Install && does.Has(job) && c.profile.unknown:
		// Setting up often goes on to databases, hooks and services.
		c.score -= opaque
		c.sure = announced && c.vouched&stated.CI != 0
		return fit != silent
	case does.Has(job):
		pure := s.extraJobs(c.profile, job) == 0
		c.sure = announced || fit == implied && pure && !c.profile.unknown || fit >= variant && c.vouched.Agree()
		return fit != silent || pure && job&(tool.Build|tool.Install) == 0
	case job == tool.Install:
		// Whatever else a task called install does, it is likely to be the product that it installs.
		return false
	case also.Has(job) && fit != silent:
		c.sure = fit == exact || announced && job == tool.Typecheck
		if !c.sure {
			c.score -= standIn
		}
		return job != tool.Build || announced
	case c.profile.unknown && (announced || fit == variant && c.vouched != 0 && c.task.Runner != "script"):
		c.score -= opaque
		c.sure = fit == exact && (c.vouched != 0 || slices.ContainsFunc(c.profile.direct, isPackageScript))
		return true
	case len(s.doing(c.profile, job)) > 0:
		// Its tools serve side files alone.
		c.score -= partial
		return announced
	}
	c.score -= misnamed
	return fit == exact && job == tool.Lint && does.Has(tool.Format|tool.Typecheck)
}

// compiles reports whether an action builds a program, which a task called install then goes on to copy somewhere.
func compiles(a action) bool {
	return a.Does.Has(tool.Build) && a.Language != tool.JavaScript && a.Language != tool.Python && a.Language != tool.Elixir
}

// segments offers by itself the one program that does the job, out of a script that does more.
func (s *scope) segments(task *tasks.Task, job tool.Jobs) []*candidate {
	p := s.profile(s.dir, task.Command)
	if !job.Has(tool.Format|tool.Lint|tool.Typecheck) || s.extraJobs(p, job) == 0 || task.Runner == "script" {
		return nil
	}
	var found []*candidate
	for _, a := range s.doing(p, job) {
		line := shell.Join(slices.Concat(a.Launcher, a.Args))
		if len(a.Via) != 1 || !a.Does.Has(job) || a.Dir != s.dir || a.Conditional || len(a.Env) > 0 || strings.ContainsAny(line, "${") || isHook(a.Via[0]) {
			continue
		}
		if c := s.bare(line, job, taskSegment); c != nil {
			c.evidence = slices.Insert(c.evidence, 0, Evidence{task.Source, task.Summary})
			c.sure = c.sure || isPackageScript(task) && job != tool.Format && !a.Writes
			found = append(found, c)
		}
	}
	return found
}
