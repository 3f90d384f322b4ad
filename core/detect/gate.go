package detect

import (
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// gateNames promise a gate even where the body cannot be read.
const gateNames = "check checks validate verify ci qa precommit pre-commit preflight presubmit"

// gates ranks the candidates for Validation: the repository's own catch-all, else Typecheck and Lint joined.
func (s *scope) gates(typecheck, lint []*candidate) []*candidate {
	found := s.fromDefaults(tool.Gate)
	for _, task := range s.tasks {
		found = append(found, s.gateTask(task))
	}
	for _, st := range s.statements {
		if st.Dir == s.dir && jobOf[st.Label] == tool.Gate {
			found = append(found, s.labelledGate(st))
		} else if st.Dir == s.dir {
			found = append(found, s.statedCall(st, tool.Gate))
		}
	}
	found = rank(append(found, s.hookGate()))
	joined := s.join(typecheck, lint)
	if joined == nil {
		return found
	}
	// A task called check may be just the Typecheck or the Lint.
	found = filter(found, func(c *candidate) bool {
		return c.sure || !slices.ContainsFunc(joined.parts, func(part *candidate) bool { return part.command == c.command })
	})
	// The join is only for a repository with no gate of its own.
	joined.sure = joined.sure && !slices.ContainsFunc(s.tasks, func(task *tasks.Task) bool {
		return text.Among(task.Name, gateNames) && s.breadth(s.profile(s.dir, task.Command)) >= 2
	})
	for _, c := range found {
		joined.sure = joined.sure && c.vouched == 0 && (c.task == nil || c.task.Default && !c.sure)
		s.weighSkipped(c, s.checks(joined.profile))
	}
	return rank(append(found, joined))
}

// join makes a gate of the best Typecheck and the best Lint. It leaves out one that the other covers.
func (s *scope) join(typecheck, lint []*candidate) *candidate {
	var parts []*candidate
	for _, ranked := range [][]*candidate{typecheck, lint} {
		if len(ranked) > 0 && (ranked[0].score >= mediumScore || ranked[0].sure) {
			parts = append(parts, ranked[0])
		}
	}
	if len(parts) == 0 {
		return nil
	}
	if len(parts) == 2 && parts[1].profile.covers(parts[0].profile) {
		parts = parts[1:]
	}
	return s.chain(parts, joinedChecks)
}

func (s *scope) gateTask(task *tasks.Task) *candidate {
	fit, part := s.readTask(task, tool.Gate)
	if isHook(task) || fit == contrary && (isScriptFile(task) || slices.ContainsFunc(nameWords(task.Name), namesJob)) {
		return nil
	}
	c := s.start(task, unnamedGate)
	if c == nil || fit == contrary && !every(c.profile.actions, checksOrBuilds) {
		return nil
	}
	// What does nothing but check and build is a gate under any name.
	fit = max(fit, silent)
	if c.fit = fit; task.Default {
		c.fit = max(fit, qualified)
	}
	s.vouch(c, tool.Gate)
	if !s.weighGateName(c, part) {
		return nil
	}
	switch {
	case c.vouched != 0:
	case isScriptFile(task):
		c.doubt(unvouchedScript / 2)
	case task.Runner == "tox" && task.Default:
		// With no environment named, tox tries every interpreter on its list.
		c.doubt(standIn)
	}
	s.weighGate(c)
	return c
}

// checksOrBuilds reports whether an action is a check, or gets ready for one.
func checksOrBuilds(a action) bool {
	return (a.Does | a.claims).Has(tool.Checks | tool.Build | tool.Install)
}

// weighGateName reports whether a task is a gate. The less its name says so, the more its body must.
func (s *scope) weighGateName(c *candidate, part string) bool {
	checks := s.checks(c.profile)
	does, _ := s.jobs(c.profile)
	// Compiling on the way to the tests is no analysis.
	tests, analyses := checks.Has(tool.Test), checks.Has(tool.Lint) || checks.Has(tool.Typecheck) && !does.Has(tool.Build)
	switch {
	case s.breadth(c.profile) < 2:
		// The repository may call it the gate for what cannot be seen of it, or for building as well as testing.
		named := text.Among(ownName(c.task), gateNames) || c.task.Default && tests && c.task.Runner == "rake"
		c.score += gateName
		unexplained := slices.ContainsFunc(c.profile.actions, func(a action) bool { return a.Tool == "" && a.claims == 0 })
		return named && c.vouched != 0 && !checksMachine(c.task) && (unexplained || tests && does.Has(tool.Build))
	case !analyses && c.profile.writes() && slices.Contains(nameWords(c.task.Name), "test"):
		// Formatting what a test generates does not make a gate of it.
		return false
	case c.fit >= qualified:
		c.score, c.sure = c.score+gateName, true
	case c.fit == implied && tests && analyses:
		c.score, c.sure = c.score+gateName/2, true
	case c.fit == implied && c.profile.runsHooks():
		c.sure = true
	case c.fit == silent && part == "" && checks.Has(tool.Lint|tool.Format) && (tests || c.vouched != 0 && s.breadth(c.profile) > 2):
		c.score, c.sure = c.score+gateName/2, c.vouched != 0 || analyses && every(c.profile.actions, checksOrBuilds)
	default:
		return false
	}
	return true
}

// checksMachine reports whether a task says that it checks the set-up, and not the code.
func checksMachine(task *tasks.Task) bool {
	return slices.ContainsFunc(nameWords(task.Description+" "+task.Summary), func(word string) bool {
		return text.Among(word, "installation installed prerequisites tools environment health")
	})
}

func (s *scope) labelledGate(st *statement) *candidate {
	if !st.isSafe() || s.checks(st.profile) == 0 {
		return nil
	}
	c := &candidate{command: st.Text, profile: st.profile, score: unnamedGate, sure: s.breadth(st.profile) >= 2 && !st.profile.unknown}
	s.vouch(c, tool.Gate)
	s.weighGate(c)
	return c
}

// weighGate credits each check that a gate makes. It is partial only where every one of them is.
func (s *scope) weighGate(c *candidate) {
	c.score += perCheck * s.breadth(c.profile)
	var caveats []string
	for job := range (s.checks(c.profile) &^ tool.Gate).Each() {
		caveats = append(caveats, s.leftOut(c.profile, job, true))
	}
	if len(caveats) > 0 && !slices.Contains(caveats, "") {
		c.limit(caveats[0])
	}
}

// weighSkipped holds against a gate the checks that it skips and that Typecheck and Lint joined would make.
func (s *scope) weighSkipped(c *candidate, joined tool.Jobs) {
	made := s.checks(c.profile)
	if s.speaks(tool.Go) || s.speaks(tool.Rust) {
		// Whatever compiles the code checks its types.
		made |= tool.Typecheck
	}
	switch skipped := joined & (tool.Typecheck | tool.Lint) &^ made; {
	case skipped == 0 || c.profile.unknown || made.Has(tool.Gate):
	case skipped.Has(tool.Lint) && !made.Has(tool.Format):
		c.doubt(skipsLint)
	case c.vouched == 0:
		c.sure = false
	}
}

// checks returns the kinds of check that a command makes.
func (s *scope) checks(p *profile) tool.Jobs {
	does, also := s.jobs(p)
	for _, a := range p.actions {
		does |= a.claims
	}
	return does&(tool.Checks|tool.Gate) | also&tool.Typecheck
}

// breadth counts the checks that different tools make: one tool that both lints and formats is not a gate.
func (s *scope) breadth(p *profile) int {
	var kinds tool.Jobs
	tools := map[string]bool{}
	for _, a := range p.actions {
		made := a.Does & (tool.Checks | tool.Gate)
		// A compiler's type checking is a check of its own, but a linter's is no second one.
		if !a.Does.Has(tool.Lint) {
			made |= a.Also & tool.Typecheck
		}
		if made != 0 && s.speaks(a.Language) {
			kinds, tools[a.Name] = kinds|made, true
		} else if claimed := a.claims & tool.Checks; claimed != 0 {
			kinds, tools[strings.Join(a.Args, " ")] = kinds|claimed, true
		}
	}
	if kinds.Has(tool.Gate) {
		return kinds.Count()
	}
	return min(kinds.Count(), len(tools))
}
