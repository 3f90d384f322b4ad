package drift

import (
	"path"
	"slices"

	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

var (
	// templateFolder matches a path under a folder whose files are copied into other projects.
	templateFolder = text.Pattern(`(?i)(?:^|[/_.-])(?:templates?|boilerplates?|scaffolds?|skeletons?|starters?|stubs|presets|assets|skills/[^/]+)/`)
	belowTests     = text.Pattern(`(?:^|/)(?:tests?|__tests__|spec|e2e)/[^/]+/`)
)

// isSpecimen reports whether a file is kept for another project or for a test, and has no manifest of its own beside it.
func (c *checker) isSpecimen(name string) bool {
	return (templateFolder().MatchString(name) || belowTests().MatchString(name) && !c.hasCode(homeOf(name))) && !c.hasTasks(homeOf(name))
}

// hasCode reports whether dir itself holds a file that is neither Markdown, JSON nor hidden.
func (c *checker) hasCode(dir string) bool {
	return slices.ContainsFunc(c.repo.List(dir), func(entry repo.Entry) bool {
		return !entry.IsDir() && !slices.Contains([]string{"", ".md", ".json", entry.Name}, path.Ext(entry.Name))
	})
}

func (c *checker) hasTasks(dir string) bool {
	return slices.ContainsFunc(c.index.Tasks(dir), func(task *tasks.Task) bool { return task.Runner != "script" && task.Runner != "pre-commit" })
}
