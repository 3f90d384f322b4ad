package snapshot

import "sync"

// memo loads each path's value once, without holding up other paths.
type memo[T any] struct {
	mutex  sync.Mutex
	values map[string]func() (T, error)
}

func (m *memo[T]) get(name string, load func() (T, error)) (T, error) {
	m.mutex.Lock()
	value, known := m.values[name]
	if !known {
		if m.values == nil {
			m.values = map[string]func() (T, error){}
		}
		value = sync.OnceValues(load)
		m.values[name] = value
	}
	m.mutex.Unlock()
	return value()
}
