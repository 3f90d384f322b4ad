package detect

import (
	"path"
	"slices"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/text"
)

const (
	// halfShare is the part of the source files that makes a folder with a manifest one half of a repository.
	halfShare = 0.1
	maxHalves = 4
	manifests = "package.json deno.json pyproject.toml setup.py requirements.txt go.mod Cargo.toml Gemfile composer.json mix.exs pom.xml " +
		"build.gradle build.gradle.kts build.sbt Package.swift pubspec.yaml build.zig *.sln *.slnx *.csproj"
)

// projectFolders returns the folders one level down that have a manifest and a fair share of the code.
func (s *scope) projectFolders() []string {
	var folders []string
	for _, entry := range s.repo.List(s.dir) {
		folder := repo.Join(s.dir, entry.Name)
		isSmall := s.survey.total > 0 && s.survey.share(s.survey.byFolder[folder]) < halfShare
		if !entry.IsDir() || entry.Name[0] == '.' || text.Among(entry.Name, sideFolders) || isSmall {
			continue
		}
		if exists(s.fileIn(folder, manifests)) && !s.repo.Exists(repo.Join(folder, ".git")) && !s.repo.Ignored(folder, true) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// findHalves finds the projects one level down that the folder's own do not cover, as in backend/ and web/.
func (s *scope) findHalves() {
	folders := s.projectFolders()
	if len(folders) > maxHalves {
		return
	}
	var own []tool.Language
	for _, p := range s.projects {
		if !p.token {
			own = append(own, p.language)
		}
	}
	for _, folder := range folders {
		language := s.survey.mainLanguage(folder)
		if slices.Contains(own, language) {
			continue
		}
		half := s.scope(folder)
		if len(half.projects) == 0 || slices.Contains(own, half.languages[0]) {
			continue
		}
		s.halves = append(s.halves, half)
		if !slices.Contains(s.languages, half.languages[0]) && (len(own) == 0 || s.survey.share(s.survey.byFolder[folder]) >= mainShare) {
			s.languages = append(s.languages, half.languages[0])
		}
	}
}

// fromHalves offers each half's best command.
func (s *scope) fromHalves(job tool.Jobs) []*candidate {
	var parts []*candidate
	for _, half := range s.halves {
		ranked := half.ranked(job)
		if len(ranked) == 0 || ranked[0].score < mediumScore || isImplicit(ranked[0], job) && len(s.projects)+len(s.halves) > 1 {
			continue
		}
		c := *ranked[0]
		c.command = half.enter() + " && " + c.command
		c.profile, c.score, c.task, c.fit = s.profile(s.dir, c.command), toolchainDefault, nil, contrary
		c.half, c.parts = half, nil
		parts = append(parts, &c)
	}
	return parts
}

// isImplicit reports whether a command only fetches what the toolchain would fetch by itself.
func isImplicit(c *candidate, job tool.Jobs) bool {
	return job == tool.Install && c.task == nil && every(c.profile.actions, func(a action) bool {
		return a.Language == tool.Go || a.Language == tool.Rust || a.Language == tool.Swift
	})
}

// withHalves serves a folder that no one project covers. It adds the best command of each part in a row, and marks the parts as such.
func (s *scope) withHalves(job tool.Jobs, own []*candidate) []*candidate {
	halves := s.fromHalves(job)
	major := filter(halves, func(c *candidate) bool {
		return job == tool.Install || len(s.projects) == 0 || s.speaks(c.half.languages[0])
	})
	parts := append(s.bestByLanguage(job, own, major), major...)
	var joined []*candidate
	if len(parts) > 1 {
		whole := s.chain(parts, toolchainDefault)
		whole.caveat = ""
		whole.sure = whole.sure && len(s.projects) == 0 && len(parts) == len(s.halves)
		joined = append(joined, whole)
		for _, c := range own {
			if missed := s.missedLanguages(s.doing(c.profile, job)); len(missed) > 0 && !c.profile.unknown {
				c.limit(leavesOut(missed))
			}
		}
	}
	for _, c := range halves {
		// One half stands for the whole where the rest has no code, or nothing to install.
		alone := len(parts) == 1 && parts[0] == c && (job == tool.Install || len(s.projects) == 0 && len(s.halves) == 1)
		if !alone {
			c.limit("covers only " + path.Base(c.half.dir))
		}
		holdsMost := s.survey.total == 0 || s.survey.share(s.survey.byFolder[c.half.dir]) >= wholeShare
		c.sure = c.sure && (holdsMost || job == tool.Install)
	}
	return slices.Concat(joined, own, halves)
}

// bestByLanguage returns the best of the folder's own candidates for each of its projects that no half stands in for.
func (s *scope) bestByLanguage(job tool.Jobs, own, halves []*candidate) []*candidate {
	var best []*candidate
	for _, p := range s.projects {
		if p.token && slices.ContainsFunc(halves, func(c *candidate) bool { return c.half.languages[0] == p.language }) {
			continue
		}
		at := slices.IndexFunc(own, func(c *candidate) bool {
			return (c.sure || c.score >= mediumScore) && !isImplicit(c, job) &&
				slices.ContainsFunc(s.doing(c.profile, job), func(a action) bool { return a.Language == p.language })
		})
		if at >= 0 && !slices.Contains(best, own[at]) {
			best = append(best, own[at])
		}
	}
	return best
}
