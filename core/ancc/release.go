package ancc

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

const changelogFile = "CHANGELOG.md"

// releaseSigns are the files that show that a project ships binaries, and what such a file must hold.
var releaseSigns = []struct{ glob, holds string }{
	{"{.,}goreleaser.{yml,yaml}", ""},
	{".config/goreleaser.{yml,yaml}", ""},
	{"{dist-workspace,dist}.toml", ""},
	{"jreleaser.{yml,yaml,toml,json}", ""},
	{"Cargo.toml", `metadata\.dist\]`},
	{".github/workflows/*.{yml,yaml}", `goreleaser|cargo-dist|action-gh-release|upload-release-a|` +
		`upload-rust-binary|go-release-action|release-action|gh release (create|upload)`},
	{".gitlab-ci.yml", `goreleaser|release-cli|glab release`},
}

func shipsBinaries(s Subject) Outcome {
	for _, sign := range releaseSigns {
		for _, name := range s.Repo.Glob(".", sign.glob) {
			source, err := s.Repo.Read(name)
			if match := regexp.MustCompile(sign.holds).FindIndex(source); err == nil && match != nil {
				return Outcome{Evidence: text.Place{File: name, Line: text.IndexLines(source).Line(match[0])}}
			}
		}
	}
	return unmet(Problem{
		Message: "no release configuration ships binaries",
		Help:    "add one, such as .goreleaser.yaml or a workflow that uploads them to a release",
	})
}

func hasChangelog(s Subject) Outcome {
	if s.Repo.IsFile(changelogFile) {
		return Outcome{Evidence: text.Place{File: changelogFile, Line: 1}}
	}
	return unmet(Problem{Message: "there is no " + changelogFile, Help: "add one at the root, with a heading for each version"})
}

var version = text.Pattern(`\d+\.\d+\.\d+(?:-[0-9A-Za-z]+(?:\.[0-9A-Za-z]+)*)?`)

func changelogIsCurrent(s Subject) Outcome {
	if !s.Repo.IsFile(changelogFile) {
		return Outcome{}
	}
	top := text.Place{File: changelogFile, Line: 1}
	doc, err := markdown.Read(s.Repo, changelogFile)
	if err != nil {
		return unmet(Problem{Place: top, Message: err.Error()})
	}
	entries := slices.DeleteFunc(doc.Sections(), func(section markdown.Section) bool { return !version().MatchString(section.Title) })
	if len(entries) == 0 {
		return unmet(Problem{Place: top, Message: changelogFile + " has no version heading", Help: `add one such as "## [0.1.0]"`})
	}
	tag := s.latestTag()
	wanted := version().FindString(tag)
	for _, entry := range entries {
		if wanted == "" || version().FindString(entry.Title) == wanted {
			return Outcome{Evidence: doc.Place(entry.Start)}
		}
	}
	return unmet(Problem{
		Place:   doc.Place(entries[0].Start),
		Message: changelogFile + " has no entry for the latest tag, " + tag,
		Help:    `add "## [` + wanted + `]"`,
	})
}

// latestTag is "" where there is none, or where the tags would be those of a repository further up.
func (s Subject) latestTag() string {
	if !s.Repo.InGit() {
		return ""
	}
	tag, _ := s.Repo.Git(context.Background(), "describe", "--tags", "--abbrev=0", "--match", "*[0-9].[0-9]*.[0-9]*")
	return tag
}

func nameIsUnique(s Subject) Outcome {
	own, _ := s.Repo.Resolve(s.Path)
	var names []string
	for _, file := range inventory.Scan(s.Repo, config.Default()).Of(inventory.Skill | inventory.Tool) {
		if target, _ := s.Repo.Resolve(file.Path); target != own && path.Base(file.Path) == RootFile && s.sharesName(file.Path) {
			names = append(names, file.Path)
		}
	}
	if len(names) == 0 {
		return s.met(0)
	}
	return unmet(s.problem(0, "keep one file, and make the other a symlink to it",
		"the name %q is also that of %s", s.Name, text.Series(names, "and")))
}

func (s Subject) sharesName(name string) bool {
	doc, err := markdown.Read(s.Repo, name)
	if err != nil || s.Name == "" {
		return false
	}
	if declared := declaredName(doc); declared != "" {
		return strings.EqualFold(declared, s.Name)
	}
	return strings.EqualFold(Parse(doc).Name, s.Name)
}
