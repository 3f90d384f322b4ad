package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/shell"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

var taskScores = map[fit]int{exact: exactTask, qualified: qualifiedTask, implied: impliedTask, variant: variantTask, silent: silentTask}

func (s *scope) fromTasks(job tool.Jobs) []*candidate {
	var found []*candidate
	for _, task := range s.tasks {
		fit, part := s.readTask(task, job)
		if fit == contrary {
			continue
		}
		if c := s.fromTask(task, job, fit); c != nil {
			if part != "" {
				c.limit("covers only the " + part + " part")
			}
			found = append(found, c)
		}
		if fit == exact && job != tool.Install {
			found = append(found, s.choresOnly(task))
		}
		if fit < qualified {
			found = append(found, s.segments(task, job)...)
		}
	}
	return found
}

// choresOnly guesses that a task with the slot's own name does the job with plain commands, such as diff or cp.
func (s *scope) choresOnly(task *tasks.Task) *candidate {
	p := s.profile(s.dir, task.Command)
	if len(p.actions) > 0 || !p.busy || p.hazard != tool.Safe {
		return nil
	}
	c := &candidate{command: task.Command, profile: p, score: guessedTool}
	c.cite(task.Source, cmp.Or(task.Summary, task.Name))
	return c
}

// readTask is readName, with what a task's runner adds to the meaning of its name.
func (s *scope) readTask(task *tasks.Task, job tool.Jobs) (result fit, part string) {
	result, part = s.readName(ownName(task), job)
	switch {
	case task.Runner == "cmake", isScriptFile(task) && result == silent:
		// A preset is one stage of a build, and script folders are full of one-off work.
		return contrary, ""
	case isScriptFile(task) && job == tool.Build && !slices.ContainsFunc(nameWords(task.Name), namesJob):
		// One that is named after a compiler is a shim for it.
		return contrary, ""
	case job == tool.Install && (isPackageScript(task) || task.Runner == "composer"):
		// A package's scripts cannot run before its dependencies are installed.
		return contrary, ""
	case task.Runner != "make" || s.projectOf(tool.C) == nil:
	case job == tool.Test && task.Name == "check":
		// The GNU standards give the test suite this name, and building to the first target.
		return exact, ""
	case job == tool.Build && task.Default && result != contrary:
		return max(result, qualified), ""
	}
	return result, part
}

// start returns a task as a candidate, or nil if it is unsafe or does nothing.
func (s *scope) start(task *tasks.Task, score int) *candidate {
	command, p := s.withoutWatching(task.Command)
	if p.hazard != tool.Safe || len(p.actions) == 0 {
		return nil
	}
	c := &candidate{command: command, profile: p, task: task, score: score - extraWord*len(nameWords(ownName(task)))}
	switch {
	case command != task.Command:
		c.score -= repaired
	case isHook(task):
		c.command = s.hookCommand(command)
	case task.Default && text.Among(string(task.Runner), "just task make"):
		c.command = strings.TrimSuffix(command, " default")
	}
	c.cite(task.Source, cmp.Or(task.Summary, task.Description, shell.Join(p.actions[0].Args)))
	return c
}

func (s *scope) fromTask(task *tasks.Task, job tool.Jobs, fit fit) *candidate {
	c := s.start(task, taskScores[fit])
	if c == nil || fit < qualified && s.extraJobs(c.profile, job).Has(tool.Test) {
		return nil
	}
	c.fit = fit
	s.vouch(c, job)
	if does, _ := s.jobs(c.profile); fit == silent && c.vouched.Agree() && does.Has(job&^tool.Build) && s.extraJobs(c.profile, job) == 0 {
		// CI and the docs say what the name does not.
		c.fit, c.score = variant, c.score+variantTask-silentTask
	}
	if job == tool.Install && !s.weighInstall(c) || job != tool.Install && !s.weighName(c, job) {
		return nil
	}
	s.weighRunner(c, job)
	for _, d := range s.defaults(job) {
		if d.strict && !c.profile.unknown && !slices.ContainsFunc(c.profile.actions, d.metBy) {
			c.doubt(lacksWord)
		}
	}
	// What a build is pointed at is the product, however small a part of the code that is.
	trusted := fit == exact || fit == qualified && job == tool.Build || fit == qualified && c.vouched.Agree() || isHook(task)
	c.limit(s.leftOut(c.profile, job, trusted))
	s.weighBody(c, job)
	return c
}

// weighName holds what a name promises against what the body does, and reports whether the task serves the job.
func (s *scope) weighName(c *candidate, job tool.Jobs) bool {
	does, also := s.jobs(c.profile)
	announced := c.fit >= qualified
	switch {
	case does.Has(job):
		pure := s.extraJobs(c.profile, job) == 0
		c.sure = announced || c.fit == implied && pure && !c.profile.unknown || c.fit >= variant && c.vouched.Agree() && (pure || job != tool.Test)
		if c.fit == variant && !c.sure && !every(s.doing(c.profile, job), isEveryday) {
			c.score -= unusualFlag
		}
		if c.fit == silent && pure && every(c.profile.actions, isEveryday) {
			c.score, c.sure = wrapperTask, true
		}
		// Many tasks build on the way to something else.
		return c.fit != silent || pure && job != tool.Build

	case also.Has(job) && c.fit != silent:
		// Its tool is meant for another job, and the name says whether it serves this one here.
		if c.sure = c.fit == exact || announced && job == tool.Typecheck; !c.sure {
			c.score -= standIn
		}
		return announced || job != tool.Build

	case c.profile.unknown && (announced || c.fit == variant && c.vouched != 0 && !isScriptFile(c.task)):
		// The body cannot be read, so the name is all there is. CI that runs other checks, and not this one, speaks against it.
		c.score -= opaque
		c.sure = c.fit == exact && (c.vouched != 0 || isPackageScript(c.task) || !s.hasCI())
		if job == tool.Typecheck && !strings.Contains(strings.ToLower(c.task.Name), "check") {
			// A task called types writes them as often as it checks them.
			c.doubt(partial)
		}
		return true

	case len(s.doing(c.profile, job)) > 0:
		// Its tools serve side files alone.
		c.score -= partial
		return announced
	}
	c.score -= misnamed
	return c.fit == exact && job.Has(tool.Lint|tool.Typecheck) && does.Has(tool.Format|tool.Lint|tool.Typecheck)
}

// isEveryday reports whether an action is a known tool with nothing unusual about its run.
func isEveryday(a action) bool { return a.Tool != "" && len(a.Unusual) == 0 && len(a.Env) == 0 }

// weighInstall reports whether a task is seen to fetch dependencies. Most that are called install install the product.
func (s *scope) weighInstall(c *candidate) bool {
	if does, _ := s.jobs(c.profile); !does.Has(tool.Install) || c.fit == silent || slices.ContainsFunc(c.profile.actions, compiles) {
		return false
	}
	c.sure = c.fit >= qualified || c.fit == implied && s.extraJobs(c.profile, tool.Install) == 0 || c.vouched.Agree()
	if only := c.profile.actions[0]; c.vouched == 0 && len(c.profile.actions) == 1 && len(only.Args) == 2 && only.Language == tool.JavaScript {
		// It adds nothing to the package manager's own command.
		c.score = wrapperTask
	}
	if c.profile.unknown {
		// Setting up often goes on to databases, hooks and services.
		c.score -= opaque
		c.sure = c.fit >= qualified && c.vouched&stated.CI != 0
		return c.sure || !isScriptFile(c.task)
	}
	return true
}

// compiles reports whether an action builds a program, which a task called install then goes on to copy somewhere.
func compiles(a action) bool {
	return a.Does.Has(tool.Build) && !slices.Contains([]tool.Language{tool.JavaScript, tool.Python, tool.Elixir}, a.Language)
}

// weighRunner adjusts for the kind of place that a task is kept in.
func (s *scope) weighRunner(c *candidate, job tool.Jobs) {
	does, _ := s.jobs(c.profile)
	switch actions := s.doing(c.profile, job); {
	case isHook(c.task):
		// A hook's id is its tool's name, which says nothing of the project's choice.
		c.score -= max(taskScores[c.fit]-hookTask, 0)
		c.sure = len(actions) > 0 && actions[0].Does == job && actions[0].Language != tool.Other
	case c.task.Runner == "tox" && job == tool.Test && c.fit == silent:
		// It is one cell of a matrix, such as py312-django.
		c.sure = false
	case isScriptFile(c.task) && (c.vouched == 0 || s.alwaysGivenArgument(c)):
		c.doubt(unvouchedScript)
	case isPackageScript(c.task) && !s.speaks(tool.JavaScript) && !does.Has(job):
		c.limit("belongs to a package.json that serves only a side of this project")
	}
}

// alwaysGivenArgument reports whether a script reads an argument, and nothing runs it without one.
func (s *scope) alwaysGivenArgument(c *candidate) bool {
	return exists(s.mentions(c.task.Source, `"$1"`)) &&
		!slices.ContainsFunc(s.statements, func(st *statement) bool { return st.states(c) && strings.HasSuffix(st.Text, plainCommand(c.command)) })
}

// segments offers by itself the one program that does the job, out of a task that does more.
func (s *scope) segments(task *tasks.Task, job tool.Jobs) []*candidate {
	p := s.profile(s.dir, task.Command)
	if !job.Has(tool.Format|tool.Lint|tool.Typecheck) || isScriptFile(task) || isHook(task) || s.extraJobs(p, job) == 0 {
		return nil
	}
	var found []*candidate
	for _, a := range s.doing(p, job) {
		line := shell.Join(slices.Concat(a.Launcher, a.Args))
		standsAlone := len(a.Via) == 1 && a.Dir == s.dir && !a.Conditional && len(a.Env) == 0 && !strings.ContainsAny(line, "${")
		if !standsAlone {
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
