package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/shell"
)

const (
	// halfShare is the part of the source files that makes a folder with a manifest one half of a repository.
	halfShare = 0.1
	maxHalves = 4
	manifests = "package.json deno.json pyproject.toml requirements.txt go.mod Cargo.toml Gemfile composer.json mix.exs pom.xml " +
		"build.gradle build.gradle.kts build.sbt Package.swift pubspec.yaml build.zig"
)

// findHalves finds the projects one level down that the folder's own do not cover, as in backend/ and web/.
func (s *scope) findHalves() {
	var folders []string
	for _, entry := range s.repo.List(s.dir) {
		folder := repo.Join(s.dir, entry.Name)
		_, surveyed := s.survey.byFolder[folder]
		if _, found := s.repo.First(folder, strings.Fields(manifests)...); found && entry.IsDir() && entry.Name[0] != '.' && !among(entry.Name, sideFolders) &&
			(s.survey.total == 0 || surveyed && s.survey.share(s.survey.byFolder[folder]) >= halfShare) {
			folders = append(folders, folder)
		}
	}
	if len(folders) > maxHalves {
		return
	}
	own := slices.Clone(s.languages)
	for _, folder := range folders {
		language := s.survey.mainLanguage(folder)
		if slices.Contains(own, language) {
			continue
		}
		half := newScope(s.repo, s.index, folder)
		if len(half.projects) == 0 || slices.Contains(own, half.languages[0]) {
			continue
		}
		s.halves = append(s.halves, half)
		if !slices.Contains(s.languages, half.languages[0]) && (len(own) == 0 || s.survey.share(s.survey.byFolder[folder]) >= mainShare) {
			s.languages = append(s.languages, half.languages[0])
		}
	}
}

// fromHalves offers each half's best command, and all of them in a row where the folder has no project of its own.
func (s *scope) fromHalves(job tool.Jobs) []*candidate {
	var parts []*candidate
	for _, half := range s.halves {
		ranked := half.ranked(job)
		if len(ranked) == 0 || ranked[0].score < mediumScore || job == tool.Install && ranked[0].score < statedTool+toolInUse {
			continue
		}
		c := *ranked[0]
		c.command = shell.Join([]string{"cd", path.Base(half.dir)}) + " && " + c.command
		c.profile, c.score = s.profile(s.dir, c.command), toolchainDefault
		parts = append(parts, &c)
	}
	alone := len(s.projects) == 0
	if len(parts) == 0 || alone && len(s.halves) == 1 {
		return parts
	}
	var found []*candidate
	if alone && len(parts) > 1 {
		whole := chain(parts)
		whole.profile, whole.score, whole.sure = s.profile(s.dir, whole.command), toolchainDefault, whole.sure && len(parts) == len(s.halves)
		found = append(found, whole)
	}
	for _, c := range parts {
		// Where the rest fetches its dependencies by itself, this half is all that there is to install.
		if job == tool.Install && len(parts) == 1 && every(s.defaults(job), func(d proposal) bool { return d.score == implicitDefault }) {
			c.sure = false
			continue
		}
		c.limit("covers only " + strings.Fields(c.command)[1])
	}
	return append(found, parts...)
}

// installEach joins the installs of a folder that is built with several ecosystems.
func (s *scope) installEach(job tool.Jobs, ranked []*candidate) []*candidate {
	if job != tool.Install || len(s.projects) < 2 {
		return nil
	}
	var parts []*candidate
	for _, p := range s.projects {
		at := slices.IndexFunc(ranked, func(c *candidate) bool {
			return c.score > implicitDefault+toolInUse && slices.ContainsFunc(s.doing(c.profile, job), func(a action) bool { return a.Language == p.language })
		})
		if at >= 0 && !slices.Contains(parts, ranked[at]) {
			parts = append(parts, ranked[at])
		}
	}
	if len(parts) < 2 {
		return nil
	}
	whole := chain(parts)
	whole.profile, whole.score, whole.sure = s.profile(s.dir, whole.command), ranked[0].score+1, false
	return []*candidate{whole}
}
