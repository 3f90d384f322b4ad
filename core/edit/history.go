package edit

import (
	"errors"
	"slices"

	"skillbench/core/repo"
)

// History is the plans that were applied, and those undone since. Its methods
// return the next history, so a value can be handed to another goroutine.
type History struct {
	Done, Undone []Plan
}

// Record notes a plan that has been applied.
func (h History) Record(plan Plan) History {
	if plan.Empty() {
		return h
	}
	return History{Done: append(slices.Clip(h.Done), plan)}
}

// Undo takes back the latest plan and returns it. It refuses if a file has changed since.
func (h History) Undo(r *repo.Repo) (History, Plan, error) {
	if len(h.Done) == 0 {
		return h, Plan{}, errors.New("nothing to undo")
	}
	rest, plan := h.Done[:len(h.Done)-1], h.Done[len(h.Done)-1]
	if err := Apply(r, plan.Inverse()); err != nil {
		return h, plan, err
	}
	return History{rest, append(slices.Clip(h.Undone), plan)}, plan, nil
}

// Redo applies the latest undone plan again and returns it. It refuses if a file has changed since.
func (h History) Redo(r *repo.Repo) (History, Plan, error) {
	if len(h.Undone) == 0 {
		return h, Plan{}, errors.New("nothing to redo")
	}
	rest, plan := h.Undone[:len(h.Undone)-1], h.Undone[len(h.Undone)-1]
	if err := Apply(r, plan); err != nil {
		return h, plan, err
	}
	return History{append(slices.Clip(h.Done), plan), rest}, plan, nil
}
