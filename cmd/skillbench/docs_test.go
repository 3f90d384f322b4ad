//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/repo/repotest"
)

const projectRoot = "../.."

// codeBlocks returns the content of a page's code blocks in one language.
func codeBlocks(t *testing.T, page, language string) []string {
	t.Helper()
	project, err := repo.Open(projectRoot)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := markdown.Read(project, page)
	if err != nil {
		t.Fatal(err)
	}
	var blocks []string
	for _, fence := range doc.Fences() {
		if fence.Language == language {
			var content strings.Builder
			for _, line := range fence.Lines {
				content.WriteString(line.Of(doc.Source) + "\n")
			}
			blocks = append(blocks, content.String())
		}
	}
	if blocks == nil {
		t.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

// exampleRepository is the one that the getting-started page describes.
func exampleRepository(t *testing.T) *repo.Repo {
	return repotest.New(t, "-- .git/HEAD --\n-- package-lock.json --\n{}\n-- package.json --\n"+codeBlocks(t, "docs/getting-started.md", "json")[0])
}

func TestTranscriptsInTheDocs(t *testing.T) {
	for _, page := range []string{"README.md", "docs/getting-started.md"} {
		r := exampleRepository(t)
		for _, step := range strings.Split("\n"+strings.Join(codeBlocks(t, page, "console"), ""), "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			got, _ := inRepo(r, "sh", "-c", command).CombinedOutput()
			if strings.TrimSpace(string(got)) != strings.TrimSpace(want) {
				t.Errorf("%s: %s printed\n%s\nbut the page shows\n%s", page, command, got, want)
			}
		}
	}
}

func TestTheReadmesFirstCommands(t *testing.T) {
	r, bin := exampleRepository(t), t.TempDir()
	ci, _ := os.ReadFile(filepath.Join(projectRoot, ".ci/run"))
	for line := range strings.Lines(codeBlocks(t, "README.md", "sh")[0]) {
		command, _, _ := strings.Cut(line, "#")
		// The tests cannot run themselves.
		if command = strings.TrimSpace(command); strings.HasPrefix(command, "go test") {
			if !strings.Contains(string(ci), command) {
				t.Errorf("CI does not call %s", command)
			}
			continue
		}
		cmd := exec.Command("sh", "-c", strings.ReplaceAll(command, "path/to/repository", `"$EXAMPLE"`))
		cmd.Dir, cmd.Env = projectRoot, append(os.Environ(), "EXAMPLE="+r.Root(), "GOBIN="+bin)
		out, err := cmd.CombinedOutput()
		if err != nil || strings.HasPrefix(command, "go run") && !strings.Contains(string(out), "contract/unbound") {
			t.Errorf("%s: %v\n%s", command, err, out)
		}
	}
	if _, err := os.Stat(filepath.Join(bin, "skillbench")); err != nil {
		t.Errorf("nothing was installed: %v", err)
	}
}
