package core

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"skillbench/core/repo"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
)

// Trial is how a tried command ended.
type Trial struct {
	Status    runner.Status
	Cancelled bool
	Elapsed   time.Duration
	// Changed holds the files that it wrote, made or removed, in order. Ignored files are left out.
	Changed []ChangedFile
}

// ChangedFile is one file that a tried command touched.
type ChangedFile struct {
	Path string
	Kind ChangeKind
}

// ChangeKind says what happened to a file.
type ChangeKind string

// The kinds of change.
const (
	Added    ChangeKind = "added"
	Modified ChangeKind = "modified"
	Removed  ChangeKind = "removed"
)

// Try runs a command line in dir with no input, and streams all that it prints to output.
// Cancelling ctx ends its whole process tree. The error means that it did not start.
func Try(ctx context.Context, s *snapshot.Snapshot, dir, command string, output io.Writer) (Trial, error) {
	before := stampFiles(s.Repo.Fresh())
	process := runner.Shell(s.Repo.Abs(dir), command)
	process.Stdout, process.Stderr = output, output
	started := time.Now()
	status, err := process.RunDetached(ctx)
	if err != nil && ctx.Err() == nil {
		return Trial{}, err
	}
	trial := Trial{Status: status, Cancelled: err != nil, Elapsed: time.Since(started)}
	trial.Changed = changedFiles(before, stampFiles(s.Repo.Fresh()))
	return trial, nil
}

// stamp tells a rewritten file without reading it. git status would run the repository's own filters.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

func stampFiles(r *repo.Repo) map[string]stamp {
	names, _ := r.Walk(".", repo.Filter{Keep: func(string, repo.Entry) bool { return true }})
	stamps := make(map[string]stamp, len(names))
	for _, name := range names {
		if info, err := os.Lstat(r.Abs(name)); err == nil {
			stamps[name] = stamp{info.Size(), info.ModTime().UnixNano(), info.Mode()}
		}
	}
	return stamps
}

func changedFiles(before, after map[string]stamp) []ChangedFile {
	kinds := map[string]ChangeKind{}
	for name, now := range after {
		if then, existed := before[name]; !existed {
			kinds[name] = Added
		} else if then != now {
			kinds[name] = Modified
		}
	}
	for name := range before {
		if _, exists := after[name]; !exists {
			kinds[name] = Removed
		}
	}
	var changed []ChangedFile
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		changed = append(changed, ChangedFile{name, kinds[name]})
	}
	return changed
}
