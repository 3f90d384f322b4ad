package repo

import (
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
)

// Filter chooses what a walk keeps. Its functions are called concurrently.
type Filter struct {
	// Enter says whether to go into a folder; nil enters all.
	Enter func(dir string) bool
	// Keep says whether to return an entry of dir that is not a folder. Symlinks are offered, never followed.
	Keep func(dir string, entry Entry) bool
}

// Walk returns the kept paths under dir in order, and an error for each folder that it could not list.
// It leaves out .git and whatever git ignores below dir.
func (r *Repo) Walk(dir string, filter Filter) (paths []string, errs []error) {
	start, err := r.Resolve(dir)
	if err != nil {
		return nil, []error{err}
	}
	w := walk{repo: r, filter: filter, spare: make(chan struct{}, runtime.GOMAXPROCS(0))}
	w.visit(start)
	w.running.Wait()
	slices.Sort(w.paths)
	slices.SortFunc(w.errs, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return w.paths, w.errs
}

type walk struct {
	repo    *Repo
	filter  Filter
	spare   chan struct{}
	running sync.WaitGroup

	mu    sync.Mutex
	paths []string
	errs  []error
}

func (w *walk) visit(dir string) {
	f, ignores := w.repo.folder(dir), w.repo.ignoresIn(dir)
	var kept, below []string
	for _, entry := range f.entries {
		if entry.Name == ".git" || !entry.IsDir() && !w.filter.Keep(dir, entry) {
			continue
		}
		switch name := Join(dir, entry.Name); {
		case ignores.ignores(name, entry.IsDir()):
		case entry.IsDir():
			below = append(below, name)
		default:
			kept = append(kept, name)
		}
	}
	w.record(kept, f.err)
	w.descend(below)
}

func (w *walk) record(kept []string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths = append(w.paths, kept...)
	if err != nil {
		w.errs = append(w.errs, err)
	}
}

// descend visits folders, and hands half of those left to any spare core: one folder is too little to wake it for.
func (w *walk) descend(dirs []string) {
	for len(dirs) > 0 {
		if half := dirs[(len(dirs)+1)/2:]; len(half) > 0 && w.handOff(half) {
			dirs = dirs[:len(dirs)-len(half)]
		}
		if w.filter.Enter == nil || w.filter.Enter(dirs[0]) {
			w.visit(dirs[0])
		}
		dirs = dirs[1:]
	}
}

func (w *walk) handOff(dirs []string) bool {
	select {
	case w.spare <- struct{}{}:
		w.running.Go(func() {
			w.descend(dirs)
			<-w.spare
		})
		return true
	default:
		return false
	}
}

// Glob returns the files and folders under dir that match pattern, in order.
// A wildcard does not match .git, node_modules or anything ignored, and ** crosses no symlink.
func (r *Repo) Glob(dir, pattern string) []string {
	matches := r.glob(nil, path.Clean(dir), strings.Split(path.Clean(pattern), "/"))
	slices.Sort(matches)
	return slices.Compact(matches)
}

func (r *Repo) glob(matches []string, dir string, parts []string) []string {
	if len(parts) == 0 {
		return append(matches, dir)
	}
	part, rest := parts[0], parts[1:]
	if !strings.ContainsAny(part, "*?[{") {
		if name := path.Join(dir, part); r.Exists(name) {
			return r.glob(matches, name, rest)
		}
		return matches
	}
	if part == "**" {
		for len(rest) > 0 && rest[0] == "**" {
			rest = rest[1:]
		}
		matches, rest = r.glob(matches, dir, rest), parts
	}
	for _, entry := range r.List(dir) {
		if entry.Name == ".git" || entry.Name == "node_modules" || part == "**" && !entry.IsDir() && len(parts) > 1 ||
			!doublestar.MatchUnvalidated(part, entry.Name) {
			continue
		}
		switch name := Join(dir, entry.Name); {
		case r.ignoresIn(dir).ignores(name, entry.IsDir()):
		case part == "**" && !entry.IsDir():
			matches = append(matches, name)
		default:
			matches = r.glob(matches, name, rest)
		}
	}
	return matches
}
