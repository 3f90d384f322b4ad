package edit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"skillbench/core/repo"
)

const (
	lockPatience = 30 * time.Second
	lockRetry    = 2 * time.Millisecond
)

// locked runs write while no other skillbench process writes to the repository.
func locked(r *repo.Repo, write func() error) error {
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := lockFor(r.Root())
	if _, err := lock.TryLockContext(ctx, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another process has held the repository's write lock for %s, so nothing was written", lockPatience)
	} else if err != nil {
		return fmt.Errorf("cannot lock the repository for writing: %w", err)
	}
	defer lock.Close()
	return write()
}
