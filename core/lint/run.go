package lint

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"skillbench/core/config"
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
	// Known findings are left out.
	Known Known
	// Drafts, if set, are the only files to check, by real path, each with the content to check in place of its own.
	Drafts map[string][]byte
	// Progress, if set, is called from several goroutines as files are finished.
	Progress func(done, total int)
}

// Known is a set of fingerprints.
type Known map[string]bool

// Result is what a run found in one repository.
type Result struct {
	// Findings are in order of file and place.
	Findings []Finding
	Files    int
	// Hidden counts the Known findings that were left out.
	Hidden int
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
	d := driver{snapshot: s, paths: options.Paths, drafts: options.Drafts}
	var err error
	if d.config, err = s.Config(); err != nil {
		return Result{}, err
	}
	if d.hosts, err = hosts.Targets(d.config); err != nil {
		return Result{}, err
	}
	if d.rules, err = configured(d.config, options.Advice); err != nil {
		return Result{}, err
	}
	chosen := d.choose()
	found, err := inventory.Map(ctx, chosen.Files, d.checkFile, options.Progress)
	if err != nil {
		return Result{}, err
	}
	findings, hidden := settle(slices.Concat(append(found, d.checkRepository(chosen.Refused))...), options.Known)
	return Result{Findings: findings, Files: len(chosen.Files), Hidden: hidden}, nil
}

type driver struct {
	snapshot *snapshot.Snapshot
	config   *config.Config
	hosts    hosts.Set
	rules    []Rule
	paths    []string
	drafts   map[string][]byte
}

// named reports whether a file is, or lies under, one of the paths to check.
func (d *driver) named(name string) bool {
	return len(d.paths) == 0 || slices.ContainsFunc(d.paths, func(dir string) bool { return repo.Within(dir, name) })
}

// choose returns the files to check. The whole inventory knows every link to a file, so its entries come first.
func (d *driver) choose() *inventory.Inventory {
	whole := d.snapshot.Inventory()
	if len(d.paths) == 0 || slices.Equal(d.paths, []string{"."}) {
		return whole
	}
	chosen := inventory.ScanNamed(d.snapshot.Repo, d.config, d.paths...)
	known := map[string]*inventory.File{}
	for _, file := range whole.Files {
		for _, name := range file.Paths {
			known[name] = file
		}
	}
	for i, file := range chosen.Files {
		if fuller := known[file.Path]; fuller != nil {
			chosen.Files[i] = fuller
		}
	}
	return chosen
}

func (d *driver) checkFile(file *inventory.File) (findings []*Finding) {
	p := &Pass{Snapshot: d.snapshot, Hosts: d.hosts, File: file, findings: &findings}
	source, err := p.Repo.Read(file.Path)
	if d.drafts != nil {
		target, _ := p.Repo.Resolve(file.Path)
		if source = d.drafts[target]; source == nil {
			return nil
		}
	}
	if err == nil && path.Ext(file.Path) != ".toml" {
		p.Doc, err = markdown.Open(file.Path, source)
	}
	if err != nil {
		d.refuse(p, err)
		return findings
	}
	p.setSource(source)
	for i := range d.rules {
		if p.rule = &d.rules[i]; file.Is(p.rule.On) {
			p.rule.Check(p)
		}
	}
	return d.withoutIgnored(findings, p.Doc)
}

// checkRepository runs the rules that are about no one file.
func (d *driver) checkRepository(refused []*repo.RefusedError) (findings []*Finding) {
	p := &Pass{Snapshot: d.snapshot, Hosts: d.hosts, findings: &findings}
	for i := range d.rules {
		if p.rule = &d.rules[i]; p.rule.On == 0 && p.rule.Check != nil {
			p.rule.Check(p)
		}
	}
	findings = slices.DeleteFunc(findings, func(f *Finding) bool { return !d.named(f.File) })
	for _, err := range refused {
		p.File = &inventory.File{Path: err.Path}
		d.refuse(p, err)
	}
	return d.withoutIgnored(findings, nil)
}

func (d *driver) refuse(p *Pass, err error) {
	index := slices.IndexFunc(d.rules, func(r Rule) bool { return r.ID == unreadable })
	if index < 0 {
		return
	}
	p.rule = &d.rules[index]
	refused, ok := errors.AsType[*repo.RefusedError](err)
	if !ok {
		p.ReportFile("%s vanished while it was being checked", p.File.Path)
		return
	}
	// Links into one skills folder are made by one script, and break together.
	if finding, at := p.ReportFile("%v", refused), hosts.Locate(refused.Path); at.Look != 0 && refused.Reason == repo.DanglingLink {
		finding.causedBy(path.Join(at.Scope, at.Folder))
	}
}

// withoutIgnored drops the findings that a comment or the configuration silences. doc, if set, is a file already read.
func (d *driver) withoutIgnored(findings []*Finding, doc *markdown.Doc) []*Finding {
	if len(findings) == 0 {
		return nil
	}
	directives := map[string][]directive{}
	if doc != nil {
		directives[doc.Path] = directivesOf(doc)
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		if _, read := directives[f.File]; !read && strings.EqualFold(path.Ext(f.File), ".md") {
			other, _ := markdown.Read(d.snapshot.Repo, f.File)
			directives[f.File] = directivesOf(other)
		}
		return d.config.Ignores(f.File) || slices.ContainsFunc(directives[f.File], func(comment directive) bool { return comment.covers(f) })
	})
}
