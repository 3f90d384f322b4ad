package inventory

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map calls visit for each file on every core, and returns the results in the files' order.
// progress may be nil. The error is the context's.
func Map[T any](ctx context.Context, files []*File, visit func(*File) T, progress func(done, total int)) ([]T, error) {
	results := make([]T, len(files))
	var next, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if results[i] = visit(files[i]); progress != nil {
					progress(int(done.Add(1)), len(files))
				}
			}
		})
	}
	workers.Wait()
	return results, ctx.Err()
}
