package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// hookGate offers all of pre-commit's hooks, where they check the scope's own code.
func (s *scope) hookGate() *candidate {
	first := slices.IndexFunc(s.tasks, isHook)
	if first < 0 {
		return nil
	}
	program, _, _ := strings.Cut(s.tasks[first].Command, " ")
	command := s.hookCommand(program + " run --all-files")
	p := s.profile(s.dir, command)
	if p.hazard != tool.Safe || !s.checks(p).Has(tool.Lint|tool.Typecheck) {
		return nil
	}
	// Hooks that lint only side files, and just format the code, are no sure gate beside a task with a gate's name.
	own := filter(p.actions, func(a action) bool { return isHooked(a) && a.Does != 0 && s.speaks(a.Language) })
	onlyFormats := len(own) > 0 && every(own, func(a action) bool { return a.Does == tool.Format })
	contested := onlyFormats && slices.ContainsFunc(s.tasks, func(task *tasks.Task) bool { return text.Among(task.Name, gateNames) })
	c := &candidate{command: command, profile: p, score: allHooks + perCheck*max(s.breadth(p), 2), sure: s.breadth(p) >= 2 && !contested}
	c.cite(s.tasks[first].Source, "hooks that run "+cmp.Or(strings.Join(s.toolNames(p), ", "), "checks"))
	runsAll := func(st *statement) bool { return st.profile.runsHooks() && len(st.profile.direct) > 1 }
	if at := slices.IndexFunc(s.statements, runsAll); at >= 0 {
		st := s.statements[at]
		c.vouched, c.score = st.Source, c.score+vouchers[st.Source]
		c.cite(st.Place, st.Text)
	}
	return c
}

// hookCommand starts the hooks as the project does: in its own environment, or with prek.
func (s *scope) hookCommand(command string) string {
	_, words, _ := strings.Cut(command, " ")
	if python := s.index.Python(s.dir); python != nil {
		for _, program := range []string{"pre-commit", "prek"} {
			if _, declared := python.Dependency(program); declared {
				return python.Exec(program + " " + words)
			}
		}
	}
	if slices.ContainsFunc(s.statements, func(st *statement) bool { return st.Source != stated.CI && strings.HasPrefix(st.Text, "prek ") }) {
		return "prek " + words
	}
	return command
}

func (s *scope) toolNames(p *profile) []string {
	var names []string
	for _, a := range p.actions {
		if a.Does.Has(tool.Checks) && s.speaks(a.Language) && isHooked(a) && !slices.Contains(names, a.Name) {
			names = append(names, a.Name)
		}
	}
	return names
}
