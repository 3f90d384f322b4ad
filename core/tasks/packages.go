package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// packageManifests mark a folder as a package of its own.
const packageManifests = `package.json deno.json deno.jsonc go.mod Cargo.toml pyproject.toml setup.py Gemfile composer.json mix.exs pom.xml
	build.gradle build.gradle.kts build.sbt Package.swift pubspec.yaml build.zig`

// foreignFolders hold packages that are not the repository's own work.
const foreignFolders = "node_modules vendor third_party third-party testdata fixtures __fixtures__ test-fixtures templates"

// Packages returns the folders below the root that are packages of their own, in order. It walks the tree.
func (x *Index) Packages() []string {
	return cached(x, cacheKey{kind: "packages"}, func() []string { return x.foldersWith(strings.Fields(packageManifests)) })
}

// TaskFolders returns the packages, and the other folders below the root in which some runner has a manifest.
func (x *Index) TaskFolders() []string {
	return cached(x, cacheKey{kind: "task folders"}, func() []string {
		names := strings.Fields(packageManifests + " mise.toml .mise.toml tox.ini")
		for _, r := range known().all {
			names = append(names, r.files...)
		}
		return x.foldersWith(names)
	})
}

// foldersWith returns the folders below the root that hold a .NET project or one of manifests.
func (x *Index) foldersWith(manifests []string) []string {
	isManifest := map[string]bool{}
	for _, name := range manifests {
		isManifest[name] = true
	}
	files, _ := x.repo.Walk(".", repo.Filter{
		Enter: func(dir string) bool {
			return !text.Among(path.Base(dir), foreignFolders) && !strings.HasPrefix(path.Base(dir), ".")
		},
		Keep: func(dir string, entry repo.Entry) bool {
			return dir != "." && (isManifest[entry.Name] || text.Among(path.Ext(entry.Name), ".csproj .fsproj"))
		},
	})
	for i, file := range files {
		files[i] = path.Dir(file)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
