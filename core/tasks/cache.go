package tasks

import "sync"

type cacheKey struct {
	kind   string
	runner int
	path   string
}

// cached computes a value once for each key. compute must not ask for its own key.
func cached[T any](x *Index, key cacheKey, compute func() T) T {
	entry, found := x.cache.Load(key)
	if !found {
		entry, _ = x.cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() T)()
}
