package ancc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"skillbench/core/text"
	"skillbench/core/tree"
)

// Parse reads the output as strict JSON; of one value a line it returns the first. The error is a *tree.SyntaxError.
func (o Output) Parse() (*tree.Node, error) {
	values := [][]byte{o.JSON}
	if lines := bytes.Split(o.JSON, []byte("\n")); json.Valid(lines[0]) {
		values = lines
	}
	for i, value := range values {
		if i > 0 && len(bytes.TrimSpace(value)) == 0 {
			continue
		}
		if err, invalid := errors.AsType[*json.SyntaxError](json.Unmarshal(value, new(json.RawMessage))); invalid {
			line := i + 1 + bytes.Count(value[:max(err.Offset-1, 0)], []byte("\n"))
			return nil, &tree.SyntaxError{Line: line, Message: err.Error()}
		}
	}
	return tree.JSON(values[0])
}

// DoctorFault says how a doctor's JSON departs from the standard shape, and on which of its lines.
func DoctorFault(report *tree.Node) (fault string, line int) {
	for _, key := range []string{"status", "checks"} {
		if report.Get(key) == nil {
			return fmt.Sprintf("has no %q key", key), 1
		}
	}
	checks := report.Get("checks")
	if !checks.Is(tree.List) {
		return `has a "checks" that is not a list`, checks.Line
	}
	for _, check := range checks.Items() {
		for _, key := range []string{"name", "status"} {
			if check.Get(key) == nil {
				return fmt.Sprintf("has a check with no %q key", key), check.Line
			}
		}
	}
	return "", 0
}

// inOutput is a problem on a line of a code block, counted from 1.
func (s Subject) inOutput(output Output, line int, help, format string, args ...any) Problem {
	problem := s.problem(output.At, help, format, args...)
	problem.Line += max(line-1, 0)
	return problem
}

func outputsParse(s Subject) Outcome {
	var problems []Problem
	for _, command := range s.Commands {
		for _, output := range command.Outputs {
			_, err := output.Parse()
			if syntax, invalid := errors.AsType[*tree.SyntaxError](err); invalid {
				problems = append(problems, s.inOutput(output, syntax.Line, "show real output: JSON has no comments, ellipses or trailing commas",
					"the output of %s is not JSON: %s", command.Title, syntax.Message))
			}
		}
	}
	return unmet(problems...)
}

func doctorHasShape(s Subject) Outcome {
	const help = `the shape is {"status": ..., "checks": [{"name": ..., "status": ...}]}`
	doctor, _ := s.Command("doctor")
	if len(doctor.Outputs) == 0 {
		return s.met(doctor.Start)
	}
	output := doctor.Outputs[0]
	report, err := output.Parse()
	if err != nil {
		problem := s.problem(output.At, help, "doctor's output is not JSON")
		problem.Echo = true
		return unmet(problem)
	}
	if fault, line := DoctorFault(report); fault != "" {
		return unmet(s.inOutput(output, line, help, "doctor's output %s", fault))
	}
	return s.met(output.At)
}

var (
	knowledgeKind = text.Pattern(`"(observed|declared|inferred|unknown)"`)
	provenanceKey = text.Pattern(`"(provenance|source)"\s*:`)
)

func statesProvenance(s Subject) Outcome {
	var problems []Problem
	for _, command := range s.Commands {
		for _, output := range command.Outputs {
			lower := string(bytes.ToLower(output.JSON))
			kinds := slices.Compact(slices.Sorted(slices.Values(knowledgeKind().FindAllString(lower, -1))))
			if len(kinds) > 1 && !provenanceKey().MatchString(lower) {
				problems = append(problems, s.problem(output.At, `add a "provenance" or "source" key`,
					"the output of %s mixes %s without saying where each value comes from", command.Title, text.Series(kinds, "and")))
			}
		}
	}
	return unmet(problems...)
}
