package tasks

import (
	"path"
	"regexp"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// Dependencies is what a Ruby, PHP or Elixir project declares.
type Dependencies struct {
	File     string
	declared map[string]text.Place
	exec     func(command string) string
}

// Dependency returns where a package is declared.
func (d *Dependencies) Dependency(name string) (text.Place, bool) {
	at, found := d.declared[name]
	return at, found
}

// Exec returns the line that runs command, whose program belongs to a dependency.
func (d *Dependencies) Exec(command string) string { return d.exec(command) }

// dependencies reads the project whose manifest is dir/name, if there is one.
func (x *Index) dependencies(dir, name string, read func(*Dependencies)) *Dependencies {
	file := repo.Join(dir, name)
	if !x.repo.IsFile(file) {
		return nil
	}
	return cached(x, cacheKey{kind: "dependencies", path: file}, func() *Dependencies {
		d := &Dependencies{File: file, declared: map[string]text.Place{}}
		read(d)
		return d
	})
}

func (x *Index) declare(d *Dependencies, file string, declaration func() *regexp.Regexp) {
	source := x.Text(file)
	for _, found := range definitions(file, source, declaration) {
		d.declared[found.groups[0]] = found.source
	}
}

var (
	gemDeclaration = text.Pattern(`(?m)^[ \t]*(?:gem|\w+\.add_\w*dependency)[ (]+["']([\w.-]+)["']`)
	mixDeclaration = text.Pattern(`\{:(\w+), *(?:"|git|path|only|in_umbrella)`)
)

// Ruby returns the gems of dir's Gemfile and gemspecs, or nil.
func (x *Index) Ruby(dir string) *Dependencies {
	return x.dependencies(dir, "Gemfile", func(d *Dependencies) {
		for _, file := range append(x.repo.Glob(dir, "*.gemspec"), d.File) {
			x.declare(d, file, gemDeclaration)
		}
		d.exec = func(command string) string {
			if program, _, _ := strings.Cut(command, " "); x.repo.IsExecutable(path.Join(dir, "bin", program)) {
				return "bin/" + command
			}
			return "bundle exec " + command
		}
	})
}

// Composer returns the packages of dir's composer.json, or nil.
func (x *Index) Composer(dir string) *Dependencies {
	return x.dependencies(dir, "composer.json", func(d *Dependencies) {
		manifest := x.Document(d.File)
		for _, key := range []string{"require", "require-dev"} {
			for _, node := range manifest.Get(key).Members() {
				d.declared[node.Key] = keyPlace(d.File, node)
			}
		}
		folder := "vendor/bin"
		if own := manifest.Get("config", "bin-dir").Text(); own != "" {
			folder = path.Clean(own)
		}
		d.exec = func(command string) string { return folder + "/" + command }
	})
}

// Mix returns the dependencies of dir's mix.exs, or nil.
func (x *Index) Mix(dir string) *Dependencies {
	return x.dependencies(dir, "mix.exs", func(d *Dependencies) {
		x.declare(d, d.File, mixDeclaration)
		d.exec = func(command string) string { return "mix " + command }
	})
}
