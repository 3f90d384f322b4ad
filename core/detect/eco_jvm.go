package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// plugin is a build plugin, known by a sign in the build files, and the goal that it gives a job.
type plugin struct {
	job        tool.Jobs
	sign, goal string
}

var (
	mavenPlugins = []plugin{
		{tool.Format, "spotless-maven-plugin", "spotless:apply"}, {tool.Format, "spring-javaformat-maven-plugin", "spring-javaformat:apply"},
		{tool.Format, "fmt-maven-plugin", "fmt:format"}, {tool.Format, ">formatter-maven-plugin", "formatter:format"}, {tool.Format, "ktlint-maven-plugin", "ktlint:format"},
		{tool.Lint, "maven-checkstyle-plugin", "checkstyle:check"}, {tool.Lint, "maven-pmd-plugin", "pmd:check"}, {tool.Lint, "spotbugs-maven-plugin", "spotbugs:check"},
	}
	gradlePlugins = []plugin{
		{tool.Format, "spotless", "spotlessApply"}, {tool.Format, "kotlinter", "formatKotlin"}, {tool.Format, "ktlint", "ktlintFormat"},
		{tool.Format, "ktfmt", "ktfmtFormat"}, {tool.Format, "io.spring.javaformat", "format"},
		{tool.Lint, "detekt", "detekt"}, {tool.Lint, "checkstyle", "checkstyleMain checkstyleTest"}, {tool.Lint, "kotlinter", "lintKotlin"},
		{tool.Lint, "gradle.ktlint", "ktlintCheck"}, {tool.Lint, "plugins.ktlint", "ktlintCheck"}, {tool.Lint, "android.application", "lint"},
		{tool.Benchmark, "champeau.jmh", "jmh"},
	}
	sbtPlugins = []plugin{{tool.Lint, "sbt-scalafix", `"scalafixAll --check"`}}
)

// offerPlugins proposes, for each job, the first plugin that the build files show.
func (s *scope) offerPlugins(p *project, program string, plugins []plugin, files []text.Place) {
	var offered tool.Jobs
	for _, plugin := range plugins {
		if place := s.firstMention(files, plugin.sign); exists(place) && !offered.Has(plugin.job) {
			offered |= plugin.job
			p.offer(plugin.job, program+" "+plugin.goal, Evidence{place, "applies " + strings.Trim(plugin.sign, ">.")})
		}
	}
}

func (s *scope) firstMention(files []text.Place, sign string) text.Place {
	for _, file := range files {
		if place := s.mentions(file, sign); exists(place) {
			return place
		}
	}
	return text.Place{}
}

// maxBuildFiles bounds the build files that one pattern gives.
const maxBuildFiles = 30

// buildFiles returns the files that match the patterns from a folder.
func (s *scope) buildFiles(dir string, patterns ...string) []text.Place {
	var files []text.Place
	for _, pattern := range patterns {
		found := s.repo.Glob(dir, pattern)
		for _, file := range found[:min(len(found), maxBuildFiles)] {
			files = append(files, text.Place{File: file, Line: 1})
		}
	}
	return files
}

// jvmProject starts a project that is built through a wrapper, if there is one here or above.
func (s *scope) jvmProject(program, wrapper string) (*project, string) {
	if found := s.nearest(wrapper); exists(found) {
		program = s.relativeTo(found.File)
	}
	return &project{
		language: tool.JVM,
		absent:   map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: compilerTypes, tool.Install: buildFetches},
		launch: func(line string, a action) string {
			if _, goals, _ := strings.Cut(line, " "); tool.Program(a.Args[0]) == tool.Program(program) {
				return program + " " + goals
			}
			return line
		},
	}, program
}

func mavenProject(s *scope) *project {
	pom := s.file("pom.xml")
	if !exists(pom) {
		return nil
	}
	p, mvn := s.jvmProject("mvn", "mvnw")
	why := Evidence{pom, "a Maven project"}
	poms := s.buildFiles(s.dir, "pom.xml", "*parent*/pom.xml")
	for dir := range repo.Upward(s.dir) {
		poms = append(poms, s.fileIn(dir, "pom.xml"))
	}
	// A module's tests may need another's packaged jar, which shows as nothing ever stopping at the test phase.
	test := " test"
	if exists(s.mentions(pom, "<module>")) && len(s.runs("mvn verify")) > 0 && !slices.ContainsFunc(s.runs("mvn test"), isUnfiltered) {
		test = " verify"
	}
	p.offer(tool.Test, mvn+test, why)
	p.offer(tool.Build, mvn+" package -DskipTests", why)
	p.offer(tool.Gate, mvn+" verify", why).rate(toolchainGate, true)
	s.offerPlugins(p, mvn, mavenPlugins, poms)
	return p
}

func gradleProject(s *scope) *project {
	build := s.file("build.gradle.kts build.gradle settings.gradle.kts settings.gradle")
	if !exists(build) || exists(s.file("pom.xml")) && len(s.runs("mvn test"))+len(s.runs("mvn verify")) > 0 {
		return nil
	}
	p, gradle := s.jvmProject("gradle", "gradlew")
	why := Evidence{build, "a Gradle project"}
	root := path.Dir(cmp.Or(s.nearest("settings.gradle.kts settings.gradle"), build).File)
	files := slices.Concat(s.buildFiles(s.dir, "build.gradle*", "*/build.gradle*"),
		s.buildFiles(root, "build.gradle*", "gradle/*.gradle*", "buildSrc/**/*.gradle*", "build-logic/**/*.gradle*", "gradle/plugins/**/*.gradle*"))
	// Kotlin Multiplatform has no tests under the task called test.
	if multiplatform := s.multiplatform(files); exists(multiplatform) {
		d := p.offer(tool.Test, gradle+" allTests", Evidence{multiplatform, "a Kotlin Multiplatform build"})
		d.insist("allTests jvmTest check")
		d.sure = false
	} else {
		p.offer(tool.Test, gradle+" test", why)
	}
	p.offer(tool.Build, gradle+" build", why)
	p.offer(tool.Gate, gradle+" check", why).rate(toolchainGate, true)
	s.offerPlugins(p, gradle, gradlePlugins, files)
	return p
}

// multiplatform returns the sign of a Kotlin Multiplatform build, if there is one.
func (s *scope) multiplatform(files []text.Place) text.Place {
	signs := []text.Place{s.firstMention(files, `kotlin("multiplatform")`), s.firstMention(files, "otlin.multiplatform"), s.firstMention(files, "otlinMultiplatform")}
	for _, common := range s.buildFiles(s.dir, "src/commonMain", "*/src/commonMain") {
		signs = append(signs, s.fileIn(path.Join(common.File, "../.."), "build.gradle*"))
	}
	return cmp.Or(signs...)
}

func sbtProject(s *scope) *project {
	build := s.file("build.sbt")
	if !exists(build) {
		return nil
	}
	p, sbt := s.jvmProject("sbt", "sbt")
	why := Evidence{build, "an sbt project"}
	p.offer(tool.Test, sbt+" test", why)
	p.offer(tool.Build, sbt+" compile", why)
	// The formatter's plugin often comes inside a bundle, so its configuration is the surer sign.
	if config := s.file(".scalafmt.conf"); exists(config) {
		p.offer(tool.Format, sbt+" scalafmtAll", Evidence{config, "sets up scalafmt"})
	}
	if exists(s.file(".scalafix.conf")) {
		s.offerPlugins(p, sbt, sbtPlugins, s.buildFiles(s.dir, "project/*.sbt"))
	}
	return p
}

func isUnfiltered(a action) bool { return a.Filter == "" }
