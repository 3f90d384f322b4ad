package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/stated"
	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// statement is a command that the repository states, and what it does.
type statement struct {
	stated.Command
	profile *profile
}

// starters are the programs that begin a command by running another.
const starters = "npm pnpm yarn bun make gmake just task mise mage rake tox nox hatch poe invoke inv pipenv pixi rye uvx pipx npx bunx pnpx nr " +
	"python node cmake melos turbo nx xargs sh bash pwsh cd rails php artisan fvm lefthook xcrun coverage"

// readStatements keeps the stated commands that bear on the scope and still resolve.
func (s *scope) readStatements(commands []stated.Command) {
	for _, command := range commands {
		if command.Dir != s.dir && command.Dir != "." || !s.mayBeCommand(command) {
			continue
		}
		if command.Forbidden {
			s.forbidden = append(s.forbidden, command)
			continue
		}
		// Docs go stale, while CI would fail.
		if command.Source != stated.CI && s.index.Resolve(command.Dir, command.Text).Verdict == tasks.No {
			continue
		}
		st := &statement{command, s.profile(command.Dir, command.Text)}
		s.statements = append(s.statements, st)
		for _, a := range filter(st.profile.actions, s.touches) {
			s.actions = append(s.actions, a)
			if known := s.statedTools[a.Tool]; a.Tool != "" && (known == nil || known.Source < st.Source) {
				s.statedTools[a.Tool] = st
			}
		}
	}
}

// mayBeCommand tells commands from the other things that prose puts in code spans: names, paths, slash commands, n/a.
func (s *scope) mayBeCommand(command stated.Command) bool {
	program, _, hasWords := strings.Cut(command.Text, " ")
	switch {
	case path.IsAbs(program) || strings.Contains(program, "://") || strings.HasPrefix(strings.ToLower(program), "n/a"):
		return false
	case tool.Serves(program) || text.Among(tool.Program(program), starters):
		return true
	case strings.Contains(program, "/"):
		// CI's scripts show which tools are in use, whatever they are called. Those in the docs are mostly one-offs.
		wanted := command.Source == stated.CI || command.Label != "" || slices.ContainsFunc(nameWords(command.Text), namesWork)
		return wanted && (hasWords || s.repo.IsExecutable(path.Join(command.Dir, program)))
	}
	return command.Label != ""
}

// states reports whether the statement is the candidate, or another call of the same task or tool.
func (st *statement) states(c *candidate) bool {
	mine, theirs := c.profile, st.profile
	switch {
	case plainCommand(st.Text) == plainCommand(c.command):
		return true
	case len(mine.direct) == 1:
		// A run of all hooks speaks for none of them in particular.
		return slices.Contains(theirs.direct, mine.direct[0]) && (len(theirs.direct) == 1 || !isHook(mine.direct[0]))
	}
	words := func(p *profile) string { return plainCommand(strings.Join(p.actions[0].Args, " ")) }
	return len(mine.actions) == 1 && len(theirs.actions) == 1 && len(theirs.direct) == 0 && words(mine) == words(theirs)
}

// isSafe reports whether the statement can be run as it stands.
func (st *statement) isSafe() bool {
	return st.Literal && st.profile.hazard == tool.Safe &&
		!slices.ContainsFunc(st.profile.direct, func(task *tasks.Task) bool { return task.NeedsArgument && task.Command == st.Text })
}
