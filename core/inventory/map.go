package inventory

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map calls visit for each file on every core, and returns the results in the files' order.
// progress may be nil. The error is the context's. A panic is passed on to the caller, which may
// have a terminal to restore.
func Map[T any](ctx context.Context, files []*File, visit func(*File) T, progress func(done, total int)) ([]T, error) {
	results := make([]T, len(files))
	var next, done atomic.Int64
	var fault atomic.Value
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fault.Store(fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
				}
			}()
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if results[i] = visit(files[i]); progress != nil {
					progress(int(done.Add(1)), len(files))
				}
			}
		})
	}
	workers.Wait()
	if cause := fault.Load(); cause != nil {
		panic(cause)
	}
	return results, ctx.Err()
}
