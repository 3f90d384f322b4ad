package core

import (
	"context"
	"fmt"

	"skillbench/core/contract"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
)

// Job is a slot that is ready to run, or an n/a one that is passed over.
type Job struct {
	Slot contract.Slot
	// Binding's command includes any extra arguments.
	contract.Binding
	// Dir is the folder of the file that binds it.
	Dir string
}

// BlockedError is a slot that has nothing to run.
type BlockedError struct{ Entry contract.Entry }

func (e *BlockedError) Error() string {
	why := "is not bound"
	if e.Entry.State == contract.NotApplicable {
		why = fmt.Sprintf("is required, but %s says %s", e.Entry.Place, e.Entry.Binding)
	}
	return fmt.Sprintf("%s %s, so nothing ran; %s", e.Entry.Slot, why, e.Entry.Slot.HowToBind())
}

// Jobs resolves every named slot from the working folder, so that none starts if one is blocked. It never walks the tree.
func Jobs(s *snapshot.Snapshot, names, arguments []string) ([]Job, error) {
	scopes, err := s.Contract(s.Dir)
	if err != nil {
		return nil, err
	}
	var jobs []Job
	for _, name := range names {
		slot, err := scopes.ParseSlot(name)
		if err != nil {
			return nil, err
		}
		entry := scopes.Entry(slot)
		job := Job{slot, entry.Binding, entry.Dir()}
		switch {
		case entry.State == contract.Bound:
			if job.Command, err = runner.WithArguments(entry.Command, arguments); err != nil {
				return nil, fmt.Errorf("cannot add arguments to %s (%s): %w", slot, entry.Place, err)
			}
		case entry.State == contract.Unbound || slot.Tier() == contract.Required:
			return nil, &BlockedError{entry}
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

// Outcome is what became of a Job.
type Outcome struct {
	Job
	// Status is nil for a job that did not run.
	Status *runner.Status
}

// RunJobs passes each job in turn to run, which returns nil for one that it does not start.
// The first failure, or the end of ctx, leaves the rest alone and gives the status of the whole.
func RunJobs(ctx context.Context, jobs []Job, run func(Job) (*runner.Status, error)) ([]Outcome, runner.Status, error) {
	outcomes := make([]Outcome, len(jobs))
	for i, job := range jobs {
		outcomes[i].Job = job
	}
	for i, job := range jobs {
		select {
		case <-ctx.Done():
			return outcomes, runner.Interrupted, nil
		default:
		}
		status, err := run(job)
		if err != nil {
			return nil, 0, err
		}
		outcomes[i].Status = status
		if status != nil && *status != 0 {
			return outcomes, *status, nil
		}
	}
	return outcomes, 0, nil
}
