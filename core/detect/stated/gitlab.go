package stated

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
)

func (c *collector) gitLab() {
	files := []string{".gitlab-ci.yml"}
	for i := 0; i < len(files) && i < maxWorkflows; i++ {
		pipeline, _ := tree.Read(c.repo, files[i])
		for _, include := range pipeline.Get("include").Items() {
			local := include.Text() + include.Get("local").Text()
			if name := path.Clean(strings.TrimPrefix(local, "/")); local != "" && !slices.Contains(files, name) {
				files = append(files, name)
			}
		}
		for _, job := range pipeline.Members() {
			if runsOnChanges(job) {
				dir := c.lines(files[i], job.Get("before_script"), ".")
				c.lines(files[i], job.Get("script"), dir)
			}
		}
	}
}

func runsOnChanges(job *tree.Node) bool {
	only := append(job.Get("only").Strings(), job.Get("only", "refs").Strings()...)
	rules := job.Get("rules").Items()
	onlyTags := len(rules) == 1 && strings.TrimSpace(rules[0].Get("if").Text()) == "$CI_COMMIT_TAG" && rules[0].Get("when").Text() != "never"
	return !isSideJob(job.Key) && !isSideJob(job.Get("stage").Text()) && job.Get("environment") == nil && job.Get("when").Text() != "manual" && !onlyTags &&
		(len(only) == 0 || slices.Contains(only, "merge_requests") || slices.Contains(only, "branches"))
}

// lines adds a list of script lines, which share one shell, and returns the folder that they end in.
func (c *collector) lines(file string, list *tree.Node, dir string) string {
	for _, line := range list.Items() {
		switch {
		case dir == "":
		case line.Is(tree.List):
			dir = c.lines(file, line, dir)
		default:
			dir = c.script(line.Text(), Command{Dir: dir, Place: text.Place{File: file, Line: firstLine(line)}, Source: CI, Literal: true})
		}
	}
	return dir
}
