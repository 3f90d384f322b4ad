package core

import (
	"skillbench/core/edit"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// Planner says what a request would change in a snapshot.
type Planner func(*snapshot.Snapshot) (edit.Plan, error)

// Write plans against the files as they are now, and applies the plan under the repository's lock.
// To write exactly a plan that a person has been shown, use edit.Apply.
func Write(s *snapshot.Snapshot, planner Planner) (edit.Plan, error) {
	return edit.Commit(s.Repo, func(fresh *repo.Repo) (edit.Plan, error) { return planner(snapshot.New(fresh, s.Dir)) })
}
