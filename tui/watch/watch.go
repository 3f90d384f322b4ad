// Package watch reports changes to a repository's files, with a bounded number of watches.
package watch

import (
	"path"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"skillbench/core/repo"
)

// A burst of changes is reported once it has been quiet for settle, or has gone on for patience.
const (
	settle   = 60 * time.Millisecond
	patience = time.Second
)

// Watcher watches the folders nearest the root, and those last asked for. It is safe for concurrent use.
type Watcher struct {
	events *fsnotify.Watcher
	// limit bounds each of the two sets of folders.
	limit   int
	repo    atomic.Pointer[repo.Repo]
	changed chan struct{}
	// unseen is set by a change since the last Cover.
	unseen atomic.Bool

	mu    sync.Mutex
	near  map[string]bool
	asked []string
}

// New returns a watcher of r that watches nothing yet.
func New(r *repo.Repo) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	limit := 1000
	if runtime.GOOS != "linux" {
		// Elsewhere a watch costs a descriptor for every file in the folder, or a large buffer.
		limit = 200
	}
	w := &Watcher{events: events, limit: limit, changed: make(chan struct{}, 1)}
	w.repo.Store(r)
	go w.drain()
	return w, nil
}

// Close ends the watches, and any Wait.
func (w *Watcher) Close() { _ = w.events.Close() }

// Cover watches r's folders from the root down, until the limit. Each is watched before it is
// listed, so whatever r does not show will be reported.
func (w *Watcher) Cover(r *repo.Repo) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.unseen.Store(false)
	before := w.near
	w.near = map[string]bool{}
	w.repo.Store(r)
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		dir := queue[0]
		w.near[dir] = true
		w.add(dir)
		for _, entry := range r.List(dir) {
			if len(w.near)+len(queue) > w.limit {
				break
			}
			if name := repo.Join(dir, entry.Name); entry.IsDir() && matters(r, name, true) {
				queue = append(queue, name)
			}
		}
	}
	for dir := range before {
		w.release(dir)
	}
}

// Add watches the folders of files. Past the limit, those asked for longest ago are dropped.
func (w *Watcher) Add(files []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, file := range files[:min(len(files), w.limit)] {
		dir := path.Dir(file)
		if w.near[dir] {
			continue
		}
		w.asked = append(slices.DeleteFunc(w.asked, func(other string) bool { return other == dir }), dir)
		w.add(dir)
		if oldest := w.asked[0]; len(w.asked) > w.limit {
			w.asked = w.asked[1:]
			w.release(oldest)
		}
	}
}

// add passes over a folder that cannot be watched: it has gone, or the system has no more watches to give.
func (w *Watcher) add(dir string) { _ = w.events.Add(w.repo.Load().Abs(dir)) }

func (w *Watcher) release(dir string) {
	if !w.near[dir] && !slices.Contains(w.asked, dir) {
		_ = w.events.Remove(w.repo.Load().Abs(dir))
	}
}

// Wait returns true after the next burst of changes, or false once the watcher is closed.
// Only changes since the last Cover count, so a write that was followed by a reload causes no second one.
func (w *Watcher) Wait() bool {
	var quiet, overdue <-chan time.Time
	for {
		select {
		case _, open := <-w.changed:
			if !open {
				return false
			}
			if quiet = time.After(settle); overdue == nil {
				overdue = time.After(patience)
			}
			continue
		case <-quiet:
		case <-overdue:
		}
		if w.unseen.Load() {
			return true
		}
		quiet, overdue = nil, nil
	}
}

// drain never stops reading, since on some systems a watch cannot be added while an event waits.
func (w *Watcher) drain() {
	defer close(w.changed)
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			if !w.counts(event) {
				continue
			}
		case _, open := <-w.events.Errors:
			// Events were lost, so something has changed.
			if !open {
				return
			}
		}
		w.unseen.Store(true)
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

func (w *Watcher) counts(event fsnotify.Event) bool {
	r := w.repo.Load()
	name, inside := r.Rel(event.Name)
	return inside && event.Op != fsnotify.Chmod && matters(r, name, false)
}

func matters(r *repo.Repo, name string, isDir bool) bool {
	return !repo.InGitFolder(name) && path.Base(name) != "node_modules" && !r.Ignored(name, isDir)
}
