package core

import (
	"context"
	"slices"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/runner"
)

func TestWhatEndsARun(t *testing.T) {
	jobs := []Job{{Slot: contract.Lint}, {Slot: contract.Test}, {Slot: contract.Build}}
	for name, c := range map[string]struct {
		// test is the second job's status, or nil if it is passed over.
		test      *runner.Status
		interrupt bool
		want      runner.Status
		ran       []contract.Slot
	}{
		"nothing":                   {test: new(runner.Status(0)), ran: []contract.Slot{contract.Lint, contract.Test, contract.Build}},
		"not a job passed over":     {ran: []contract.Slot{contract.Lint, contract.Build}},
		"a failure":                 {test: new(runner.Status(7)), want: 7, ran: []contract.Slot{contract.Lint, contract.Test}},
		"a signal that was trapped": {test: new(runner.Status(0)), interrupt: true, want: runner.Interrupted, ran: []contract.Slot{contract.Lint, contract.Test}},
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		outcomes, status, err := RunJobs(ctx, jobs, func(job Job) (*runner.Status, error) {
			if job.Slot != contract.Test {
				return new(runner.Status(0)), nil
			}
			if c.interrupt {
				interrupt()
			}
			return c.test, nil
		})
		interrupt()
		var ran []contract.Slot
		for _, outcome := range outcomes {
			if outcome.Status != nil {
				ran = append(ran, outcome.Slot)
			}
		}
		if err != nil || status != c.want || len(outcomes) != len(jobs) || !slices.Equal(ran, c.ran) {
			t.Errorf("%s: %v of %d ran, with status %d, %v", name, ran, len(outcomes), status, err)
		}
	}
}
