package detect

import (
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
)

// gateNames promise a gate even where the body cannot be read.
const gateNames = "check checks validate verify ci qa precommit pre-commit preflight presubmit"

// gates ranks the candidates for Validation: the repository's own catch-all, else Typecheck and Lint joined.
func (s *scope) gates(typecheck, lint []*candidate) []*candidate {
	joined := s.join(typecheck, lint)
	found := s.fromDefaults(tool.Gate)
	for _, task := range s.tasks {
		found = append(found, s.gateTask(task))
	}
	for _, st := range s.statements {
		if st.Dir == s.dir && jobOf[st.Label] == tool.Gate {
			found = append(found, s.labelledGate(st))
		} else if st.Dir == s.dir && st.Literal {
			found = append(found, s.unseenTask(st, tool.Gate))
		}
	}
	found = filter(append(found, s.hookGate()), func(c *candidate) bool { return c != nil })
	if joined == nil {
		return rank(found)
	}
	for _, c := range found {
		s.holdAgainst(c, s.checks(joined.profile))
	}
	return rank(append(found, joined))
}

// holdAgainst weighs a gate that skips some of the checks that Typecheck and Lint joined would make.
func (s *scope) holdAgainst(c *candidate, joined tool.Jobs) {
	made := s.checks(c.profile)
	skipped := joined & (tool.Typecheck | tool.Lint) &^ (made | s.compilerChecks())
	if skipped == 0 || c.profile.unknown || made.Has(tool.Gate) {
		return
	}
	c.sure = c.sure && c.vouched != 0
	if skipped.Has(tool.Lint) && !made.Has(tool.Format) {
		c.score, c.sure = c.score-skipsLint, false
	}
}

// compilerChecks are the checks that the scope's compiler makes in any build.
func (s *scope) compilerChecks() tool.Jobs {
	if s.speaks(tool.Go) || s.speaks(tool.Rust) {
		return tool.Typecheck
	}
	return 0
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
		if made := a.Does&(tool.Checks|tool.Gate) | a.Also&tool.Typecheck&checksAlone(a); made != 0 && s.speaks(a.Language) {
			kinds, tools[a.Name] = kinds|made, true
		} else if claimed := a.claims & tool.Checks &^ kinds; claimed != 0 {
			kinds, tools[strings.Join(a.Args, " ")] = kinds|claimed, true
		}
	}
	if kinds.Has(tool.Gate) {
		return kinds.Count()
	}
	return min(kinds.Count(), len(tools))
}

// checksAlone is every job unless the action is a linter, whose type checking is no second check.
func checksAlone(a action) tool.Jobs {
	if a.Does.Has(tool.Lint) {
		return 0
	}
	return tool.Checks
}

func (s *scope) gateTask(task *tasks.Task) *candidate {
	fit, part := s.readName(task.Name, tool.Gate)
	if task.Default && fit != contrary {
		fit = max(fit, qualified)
	}
	if fit == contrary || isHook(task) {
		return nil
	}
	c := s.start(task, unnamedGate)
	if c == nil {
		return nil
	}
	s.vouch(c, tool.Gate)
	breadth, checks := s.breadth(c.profile), s.checks(c.profile)
	words := nameWords(task.Name)
	plain := len(words) > 0 && among(words[0], "check checks validate verify")
	switch {
	case slices.Contains(words, "test") && !checks.Has(tool.Lint|tool.Typecheck) && c.profile.writes():
		// Formatting what a test generates does not make a gate of it.
		return nil
	case breadth >= 2 && fit >= qualified:
		c.score, c.sure = c.score+namedGate-unnamedGate, true
	case breadth >= 2 && fit == silent && checks&(tool.Test|tool.Lint) == tool.Test|tool.Lint && part == "":
		c.score, c.sure = c.score+(namedGate-unnamedGate)/2, c.vouched != 0
	case breadth >= 2 && fit == implied && (checks.Has(tool.Test) && checks.Has(tool.Lint|tool.Typecheck) || c.profile.runsHooks()):
		c.sure = true
	case c.profile.unknown && among(task.Name, gateNames) && checks == 0 && c.vouched != 0:
		c.score += namedGate - unnamedGate - opaque
	default:
		return nil
	}
	if plain {
		c.score += plainGateName
	}
	if task.Runner == "script" && c.vouched == 0 {
		c.score, c.sure = c.score-unvouchedScript/2, false
	}
	// With no environment named, tox tries every interpreter on its list.
	if task.Runner == "tox" && task.Default && c.vouched == 0 {
		c.score, c.sure = c.score-standIn, false
	}
	c.score -= extraWord * len(words)
	s.weighGate(c)
	return c
}

func (s *scope) weighGate(c *candidate) {
	c.score += perCheck * s.breadth(c.profile)
	if c.profile.writes() {
		c.score -= gateWrites
	}
	// A gate is partial where each of its checks is.
	var caveats []string
	for job := range (s.checks(c.profile) &^ tool.Gate).Each() {
		caveats = append(caveats, s.leftOut(c.profile, job, true))
	}
	if len(caveats) > 0 && !slices.Contains(caveats, "") {
		c.limit(caveats[0])
	}
}

func (s *scope) labelledGate(st *statement) *candidate {
	if st.profile.hazard != tool.Safe || s.checks(st.profile) == 0 || slices.ContainsFunc(st.profile.direct, func(task *tasks.Task) bool { return task.NeedsArgument }) {
		return nil
	}
	c := &candidate{command: st.Text, profile: st.profile, score: unnamedGate, sure: s.breadth(st.profile) >= 2}
	s.vouch(c, tool.Gate)
	s.weighGate(c)
	return c
}

// hookGate offers all of pre-commit's hooks, where they check the scope's own code.
func (s *scope) hookGate() *candidate {
	at := slices.IndexFunc(s.tasks, isHook)
	if at < 0 {
		return nil
	}
	command := s.hookCommand("pre-commit run --all-files")
	c := &candidate{command: command, profile: s.profile(s.dir, command), score: unnamedGate}
	if c.profile.hazard != tool.Safe || !s.checks(c.profile).Has(tool.Lint|tool.Typecheck) {
		return nil
	}
	c.cite(s.tasks[at].Source, "hooks that run "+strings.Join(s.toolNames(c.profile), ", "))
	for _, st := range s.statements {
		if st.profile.runsHooks() && len(st.profile.direct) > 1 && c.vouched == 0 {
			c.vouched, c.score = st.Source, c.score+toolInUse
			c.cite(st.Place, st.Text)
		}
	}
	c.score += perCheck*max(s.breadth(c.profile), 2) + toolInUse
	c.sure = s.breadth(c.profile) >= 2
	return c
}

// hookCommand starts pre-commit in the project's environment, if that is where it is installed.
func (s *scope) hookCommand(command string) string {
	if !strings.HasPrefix(command, "pre-commit ") {
		return command
	}
	if python := s.index.Python(s.dir); python != nil {
		if _, declared := python.Dependency("pre-commit"); declared {
			return python.Exec(command)
		}
		if _, declared := python.Dependency("prek"); declared {
			return python.Exec("prek" + strings.TrimPrefix(command, "pre-commit"))
		}
	}
	if slices.ContainsFunc(s.statements, func(st *statement) bool { return st.Source != stated.CI && strings.HasPrefix(st.Text, "prek ") }) {
		return "prek" + strings.TrimPrefix(command, "pre-commit")
	}
	return command
}

func (s *scope) toolNames(p *profile) []string {
	var names []string
	for _, a := range p.actions {
		if a.Does.Has(tool.Checks) && s.speaks(a.Language) && !slices.Contains(names, a.Name) {
			names = append(names, a.Name)
		}
	}
	return names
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
	if len(parts) == 2 && (parts[0].command == parts[1].command || covers(parts[1].profile, parts[0].profile)) {
		parts = parts[1:]
	}
	return s.chain(parts, joinedChecks)
}

// covers reports whether whole runs every tool that part does.
func covers(whole, part *profile) bool {
	return !part.unknown && every(part.actions, func(a action) bool {
		return slices.ContainsFunc(whole.actions, func(other action) bool { return other.Name == a.Name })
	})
}
