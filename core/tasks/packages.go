package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
)

// packageManifests mark a folder as a package of its own.
const packageManifests = `package.json deno.json deno.jsonc go.mod Cargo.toml pyproject.toml setup.py Gemfile composer.json mix.exs pom.xml
	build.gradle build.gradle.kts build.sbt Package.swift pubspec.yaml build.zig`

// foreignFolders hold packages that are not the repository's own work.
const foreignFolders = "node_modules vendor third_party third-party testdata fixtures __fixtures__ test-fixtures templates"

// Packages returns the folders below the root that are packages of their own, in order. It walks the tree.
func (x *Index) Packages() []string {
	return x.foldersWith("packages", func(name string) bool {
		return among(name, packageManifests) || among(path.Ext(name), ".csproj .fsproj")
	})
}

// TaskFolders returns the folders below the root in which some runner has a manifest, in order. It walks the tree.
func (x *Index) TaskFolders() []string {
	return x.foldersWith("task folders", func(name string) bool {
		return among(name, packageManifests+" "+miseConfigs) || slices.ContainsFunc(known().all, func(r runner) bool { return slices.Contains(r.files, name) })
	})
}

func (x *Index) foldersWith(kind string, isManifest func(name string) bool) []string {
	return cached(x, cacheKey{kind: kind}, func() []string {
		files, _ := x.repo.Walk(".", repo.Filter{
			Enter: func(dir string) bool {
				return !among(path.Base(dir), foreignFolders) && !strings.HasPrefix(path.Base(dir), ".")
			},
			Keep: func(dir string, entry repo.Entry) bool { return dir != "." && isManifest(entry.Name) },
		})
		for i, file := range files {
			files[i] = path.Dir(file)
		}
		slices.Sort(files)
		return slices.Compact(files)
	})
}
