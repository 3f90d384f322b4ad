// Package launch pushes macros into a run of an agent CLI: an opening turn and, after success, a closing one.
package launch

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"skillbench/core/config"
	"skillbench/core/macro"
	"skillbench/core/repo"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// MaxTurn bounds one turn. Gemini CLI cuts its input there without failing.
const MaxTurn = 8 << 20

// Request asks for one launch.
type Request struct {
	Agent, Input string
	Args         macro.Args
	// Roots stand in for the configuration's macro roots.
	Roots []string
	// DryRun gives the nil UUID as the id, so that the same request shows the same plan.
	DryRun bool
}

// Launch is a request with every step of both turns resolved.
type Launch struct {
	Agent string `json:"agent"`
	RunID string `json:"run_id"`
	// SessionID is the conversation's: RunID, or the host's own once it has named one.
	SessionID string `json:"session_id,omitempty"`
	Opening   *Turn  `json:"opening"`
	// Closing is nil where the agent has nothing to add after success.
	Closing *Turn `json:"closing,omitempty"`
	// Unused are the arguments that no macro takes.
	Unused []string `json:"unused_arguments,omitempty"`

	dir    string
	events bool
}

// Turn is one run of the host, and what it is given on stdin.
type Turn struct {
	Name    string   `json:"-"`
	Command []string `json:"command"`
	Text    string   `json:"text"`
	// ExitCode is absent for a turn that did not run.
	ExitCode *runner.Status `json:"exit_code,omitempty"`
}

// Plan resolves a request, and starts nothing.
func Plan(s *snapshot.Snapshot, request Request) (*Launch, error) {
	agent, err := findAgent(s, request.Agent)
	if err != nil {
		return nil, err
	}
	l := &Launch{Agent: agent.Name, RunID: uuid.NewString(), dir: s.Repo.Abs(s.Dir), events: presets[agent.Host].events}
	if request.DryRun {
		l.RunID = uuid.Nil.String()
	}
	if !l.events {
		l.SessionID = l.RunID
	}
	steps := newResolver(macro.Env{Snapshot: s, Agent: agent, RunID: l.RunID}, request)
	input := config.Step{Kind: config.PromptStep, Text: request.Input}
	opening, err := steps.turn(append(slices.Clip(agent.Init), input))
	if err != nil {
		return nil, err
	}
	if opening == "" {
		return nil, fmt.Errorf("the opening turn of %s is empty; give it an input, or init steps", agent.Name)
	}
	closing, err := steps.turn(agent.PostSuccess)
	if err != nil {
		return nil, err
	}
	start, resume := commandLines(s.Repo, agent)
	l.Unused = slices.Sorted(maps.Keys(steps.unused))
	l.Opening = &Turn{Name: "opening", Command: withSession(start, l.SessionID), Text: opening}
	if closing != "" {
		l.Closing = &Turn{Name: "closing", Command: withSession(resume, l.SessionID), Text: closing}
	}
	return l, nil
}

// turn joins steps with a blank line.
func (r *resolver) turn(steps []config.Step) (string, error) {
	var turn strings.Builder
	for _, step := range steps {
		part, err := r.render(step)
		if err != nil {
			return "", &StepError{step.Line, err}
		}
		if strings.TrimSpace(part) == "" {
			continue
		}
		if turn.Len() > 0 {
			turn.WriteString("\n")
		}
		turn.WriteString(strings.Trim(part, "\r\n") + "\n")
		if turn.Len() > MaxTurn {
			return "", fmt.Errorf("a turn of %s is over %d MiB", r.Agent.Name, MaxTurn>>20)
		}
	}
	// Claude Code and Gemini CLI would run a leading /name as a command of theirs, past the allowlist.
	if strings.HasPrefix(turn.String(), "/") && r.Agent.Host != "" {
		return "\n" + turn.String(), nil
	}
	return turn.String(), nil
}

func findAgent(s *snapshot.Snapshot, name string) (config.Agent, error) {
	cfg, err := s.Config()
	if err != nil {
		return config.Agent{}, err
	}
	var names []string
	for _, agent := range cfg.Agents {
		if agent.Name == name {
			return agent, nil
		}
		names = append(names, agent.Name)
	}
	if len(names) == 0 {
		return config.Agent{}, fmt.Errorf(`there is no agent %q; add [agents.%[1]s] with host = "claude", "codex" or "gemini" to %s`,
			name, config.File)
	}
	return config.Agent{}, fmt.Errorf("there is no agent %q; %s has %s", name, config.File, text.Series(names, "and"))
}

// Installed returns the program that an agent starts, and an error if that or its resume program cannot be found.
func Installed(r *repo.Repo, agent config.Agent) (string, error) {
	start, resume := commandLines(r, agent)
	return start[0], findPrograms(start, resume)
}

func findPrograms(lines ...[]string) error {
	for _, line := range lines {
		if len(line) == 0 {
			continue
		}
		if err := runner.Find(line[0]); err != nil {
			return err
		}
	}
	return nil
}
