package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// action is one program that a command ends up running, and what that does.
type action struct {
	tasks.Step
	tool.Use
	// claims is what an unknown program is called on to do, going by its last word or its task's name.
	claims tool.Jobs
}

// profile is what a command does, once its tasks are followed.
type profile struct {
	// actions leaves out the chores.
	actions []action
	// direct are the tasks that the command itself names.
	direct []*tasks.Task
	// unknown is set where some program is in no table.
	unknown bool
	// busy is set where even the chores do more than print and exit.
	busy   bool
	hazard tool.Hazard
	// once is the flag that may lift the hazard.
	once string
}

func (r *repository) profile(dir, command string) *profile {
	key := invocation{dir, command}
	if p := r.profiles[key]; p != nil {
		return p
	}
	p := &profile{}
	for _, step := range r.steps(dir, command) {
		use := judge(step)
		if use.Tool == "eslint" && use.Writes && r.eslintFormats(step.Dir) {
			use.Also |= tool.Format
		}
		p.add(action{step, use, claims(step, use)})
	}
	r.profiles[key] = p
	return p
}

// steps is the index's, with a stand-in for each task that has a body which the index cannot follow.
func (r *repository) steps(dir, command string) []tasks.Step {
	steps := r.index.Steps(dir, command)
	if len(steps) > 0 {
		return steps
	}
	for _, task := range r.index.Resolve(dir, command).Tasks {
		if task.Summary != "" || task.Description != "" || text.Among(string(task.Runner), "mage nox invoke") {
			steps = append(steps, tasks.Step{Args: []string{task.Command}, Dir: dir, Source: task.Source, Via: []*tasks.Task{task}})
		}
	}
	return steps
}

func (p *profile) add(a action) {
	if len(a.Via) > 0 && !slices.Contains(p.direct, a.Via[0]) {
		p.direct = append(p.direct, a.Via[0])
	}
	if a.Hazard != tool.Safe {
		p.hazard, p.once = a.Hazard, a.Once
	}
	p.busy = p.busy || len(a.Args) > 0 && !text.Among(a.Args[0], "echo printf true false : exit")
	if !a.Chore {
		p.unknown = p.unknown || a.Tool == ""
		p.actions = append(p.actions, a)
	}
}

// judge adds to the tool table's verdict what only the step's surroundings can tell.
func judge(step tasks.Step) tool.Use {
	use := tool.Judge(step.Args)
	switch {
	case slices.Contains(step.Launcher, "sudo") && !step.Conditional:
		use.Hazard = tool.Installs
	case slices.ContainsFunc(step.Via, func(task *tasks.Task) bool { return strings.HasPrefix(task.Name, "deploy") }):
		use.Hazard = tool.Ships
	case use.Once != "" && (step.Members || slices.ContainsFunc(step.Env, setsCI)):
		// These runners watch only on a terminal, which a workspace's fan-out does not pass on.
		use.Hazard, use.Once = tool.Safe, ""
	}
	// A check that cannot fail checks nothing.
	if step.IgnoresFailure && !use.Writes {
		use.Does, use.Also = use.Does&^tool.Checks, 0
	}
	return use
}

func claims(step tasks.Step, use tool.Use) tool.Jobs {
	if use.Tool != "" || step.IgnoresFailure || len(step.Args) == 0 {
		return 0
	}
	words := step.Args[len(step.Args)-1:]
	if slices.ContainsFunc(step.Via, isHook) {
		// A published hook's id names its tool among other words, as go-vet-mod does.
		words = nameWords(step.Args[0])
	}
	var jobs tool.Jobs
	for _, word := range filter(words, func(word string) bool { return namesJob(word) || !text.Among(word, checkWords) }) {
		jobs |= cmp.Or(jobNamed(word), tool.Named(word))
	}
	for _, task := range slices.Backward(step.Via) {
		jobs = cmp.Or(jobs, jobNamed(task.Name))
	}
	return jobs
}

func setsCI(assignment string) bool { return assignment == "CI=true" || assignment == "CI=1" }

// jobs returns what a command does to the scope's own code, and what else it can serve as.
func (s *scope) jobs(p *profile) (does, also tool.Jobs) {
	for _, a := range p.actions {
		if s.speaks(a.Language) {
			does, also = does|a.Does, also|a.Also
		}
	}
	return does, also
}

// doing returns the actions that serve a job. Those on the scope's own code hide the rest.
func (s *scope) doing(p *profile, job tool.Jobs) []action {
	for _, serves := range []func(action) bool{
		func(a action) bool { return a.Does.Has(job) && s.speaks(a.Language) },
		func(a action) bool { return a.Also.Has(job) && s.speaks(a.Language) },
		func(a action) bool { return a.Does.Has(job) },
	} {
		if found := filter(p.actions, serves); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (p *profile) writes() bool {
	return slices.ContainsFunc(p.actions, func(a action) bool { return a.Writes })
}

// runsHooks reports whether a command goes through pre-commit.
func (p *profile) runsHooks() bool {
	return slices.ContainsFunc(p.actions, func(a action) bool { return a.Tool == "pre-commit run" || isHooked(a) })
}

// covers reports whether p runs every tool that part does.
func (p *profile) covers(part *profile) bool {
	return !part.unknown && every(part.actions, func(a action) bool {
		return slices.ContainsFunc(p.actions, func(other action) bool { return other.Name == a.Name })
	})
}

// runsAs reports whether p makes every run that part does, word for word.
func (p *profile) runsAs(part *profile) bool {
	return every(part.actions, func(a action) bool {
		return slices.ContainsFunc(p.actions, func(other action) bool { return slices.Equal(other.Args, a.Args) })
	})
}

// withoutWatching returns command with the flag that makes it run once, where one is needed and enough.
func (s *scope) withoutWatching(command string) (string, *profile) {
	p := s.profile(s.dir, command)
	if p.once == "" {
		return command, p
	}
	if p.once == "--run" && s.vitestRunsOnce() {
		calm := &profile{direct: p.direct}
		for _, a := range p.actions {
			if a.Once == p.once {
				a.Hazard, a.Once = tool.Safe, ""
			}
			calm.add(a)
		}
		return command, calm
	}
	if strings.HasPrefix(command, "npm ") && !strings.Contains(command, " -- ") {
		command += " --"
	}
	// Only script runners pass a flag on to the last program.
	if len(p.direct) > 0 && !isPackageScript(p.direct[0]) {
		return command, p
	}
	command += " " + p.once
	return command, s.profile(s.dir, command)
}
