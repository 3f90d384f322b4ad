package lint

import (
	"cmp"
	"context"
	"errors"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/snapshot"
)

// Options narrow or widen a run. The zero value checks the whole repository, without advice.
type Options struct {
	// Paths are the files and folders to check, from the root.
	Paths []string
	// Advice includes notes.
	Advice bool
	// Progress, if set, is called from several goroutines as files are finished.
	Progress func(done, total int)
}

// Result is what a run found in one repository.
type Result struct {
	// Findings are in order of file and place.
	Findings []Finding
	Files    int
}

// Count returns how many findings have a severity.
func (r Result) Count(severity Severity) int {
	count := 0
	for i := range r.Findings {
		if r.Findings[i].Severity == severity {
			count++
		}
	}
	return count
}

// Run checks a repository. The error is a *config.Error or the context's.
func Run(ctx context.Context, s *snapshot.Snapshot, options Options) (Result, error) {
	cfg, err := s.Config()
	if err != nil {
		return Result{}, err
	}
	d := driver{snapshot: s, rules: Rules()}
	if d.hosts, err = hosts.Targets(cfg); err != nil {
		return Result{}, err
	}
	files := s.Inventory().Files
	found := make([][]*Finding, len(files))
	var next, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				found[i] = d.checkFile(files[i])
				if options.Progress != nil {
					options.Progress(int(done.Add(1)), len(files))
				}
			}
		})
	}
	workers.Wait()
	result := Result{Files: len(files)}
	for _, finding := range slices.Concat(found...) {
		if finding.Severity != Note || options.Advice {
			result.Findings = append(result.Findings, *finding)
		}
	}
	slices.SortStableFunc(result.Findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	return result, ctx.Err()
}

type driver struct {
	snapshot *snapshot.Snapshot
	hosts    hosts.Set
	rules    []Rule
}

func (d *driver) checkFile(file *inventory.File) (findings []*Finding) {
	p := &Pass{Snapshot: d.snapshot, Hosts: d.hosts, File: file, findings: &findings}
	source, err := p.Repo.Read(file.Path)
	if err == nil && path.Ext(file.Path) != ".toml" {
		p.Doc, err = markdown.Open(file.Path, source)
	}
	if refused, ok := errors.AsType[*repo.RefusedError](err); ok {
		p.rule = Lookup(unreadable)
		p.ReportFile("%v", refused)
		return findings
	}
	p.setSource(source)
	for i := range d.rules {
		if p.rule = &d.rules[i]; file.Is(p.rule.On) {
			p.rule.Check(p)
		}
	}
	return findings
}
