package core

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/launch"
	"skillbench/core/lint"
	"skillbench/core/runner"
	"skillbench/core/shell"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// Health is the outcome of one check, or the worst of several.
type Health string

// The outcomes.
const (
	Pass Health = "pass"
	Warn Health = "warn"
	Fail Health = "fail"
)

// Diagnosis says whether this machine can run what the repository asks for.
type Diagnosis struct {
	Status Health        `json:"status"`
	Checks []HealthCheck `json:"checks"`
	// ConfigError is set where the configuration is what failed.
	ConfigError error `json:"-"`
}

// HealthCheck is one line of a Diagnosis.
type HealthCheck struct {
	Name    string `json:"name"`
	Status  Health `json:"status"`
	Message string `json:"message"`
}

// Doctor checks the configuration, and looks for each bound program and launch host. It runs none of them.
func Doctor(s *snapshot.Snapshot) Diagnosis {
	d := Diagnosis{Status: Pass}
	d.ConfigError = CheckConfig(s)
	switch {
	case d.ConfigError != nil:
		d.add("config", Fail, d.ConfigError.Error())
	case s.Repo.Exists(config.File):
		d.add("config", Pass, config.File+" is valid")
	default:
		d.add("config", Pass, "no "+config.File+"; the defaults apply")
	}
	d.checkContract(s)
	d.checkAgents(s)
	return d
}

// CheckConfig says what is wrong with the configuration, if anything is.
func CheckConfig(s *snapshot.Snapshot) error {
	cfg, err := s.Config()
	if err != nil {
		return err
	}
	return lint.CheckConfig(cfg)
}

func (d *Diagnosis) add(name string, status Health, message string) {
	d.Checks = append(d.Checks, HealthCheck{name, status, message})
	if status == Fail || d.Status == Pass {
		d.Status = status
	}
}

func (d *Diagnosis) checkContract(s *snapshot.Snapshot) {
	table, err := Commands(s, NearestScope(s))
	if err != nil {
		d.add("contract", Fail, err.Error())
		return
	}
	if missing := table.Missing(); len(missing) > 0 {
		d.add("contract", Warn, "no binding for "+contract.Names(missing, "or")+"; run skillbench init")
	} else {
		d.add("contract", Pass, "every required slot has an entry")
	}
	for _, row := range table.Rows {
		name := "command/" + string(row.Slot)
		switch row.State {
		case contract.Stale:
			d.add(name, Fail, row.Source.String()+": "+row.Dead[0].Message)
		case contract.Bound:
			status, message := findPrograms(s, path.Dir(row.Source.File), row.Command)
			d.add(name, status, message)
		}
	}
}

// shellBuiltins need no program on PATH.
const shellBuiltins = `. : [ alias break cd command continue echo eval exec exit export false printf pwd read return set shift source
	test trap true type ulimit umask unset wait`

// findPrograms looks on PATH for each program that a line starts by name.
func findPrograms(s *snapshot.Snapshot, dir, line string) (Health, string) {
	commands, err := shell.Commands(line, shell.Context{Dir: dir})
	if err != nil {
		return Fail, "the command does not parse: " + err.Error()
	}
	var found []string
	for _, command := range commands {
		if len(command.Words) == 0 || !command.Words[0].Exact {
			continue
		}
		program := command.Words[0].Text
		switch {
		case program == "." || program == "source" || slices.ContainsFunc(command.Env, setsPath):
			return Pass, "it sets up its own environment"
		case text.Among(program, shellBuiltins) || slices.Contains(found, program):
			continue
		case strings.Contains(program, "/"):
			// A missing script is stale already; anything else may be built by an earlier step.
			if script, inside := shell.Inside(command.Dir, program); inside && s.Repo.IsFile(script) && !s.Repo.IsExecutable(script) {
				return Fail, fmt.Sprintf("%s is not executable; allow it with: chmod +x %[1]s", script)
			}
		case !command.Conditional && runner.Find(program) != nil:
			return Fail, program + " is not on PATH"
		}
		found = append(found, program)
	}
	if len(found) == 0 {
		return Pass, "it needs only the shell"
	}
	return Pass, "found " + text.Series(found, "and")
}

func setsPath(assignment string) bool { return strings.HasPrefix(assignment, "PATH=") }

// checkAgents looks for each launch agent's program, and for what its steps name.
func (d *Diagnosis) checkAgents(s *snapshot.Snapshot) {
	cfg, err := s.Config()
	if err != nil {
		return
	}
	for _, agent := range cfg.Agents {
		name := "agent/" + agent.Name
		if program, err := launch.Installed(s.Repo, agent); err != nil {
			d.add(name, Fail, err.Error())
		} else if faults := launch.Faults(s, agent); len(faults) > 0 {
			d.add(name, Fail, faults[0].Error())
		} else {
			d.add(name, Pass, "found "+program)
		}
	}
}
