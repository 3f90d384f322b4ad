package tool

import (
	"path"
	"slices"
	"strings"
)

// goalRunner is a build tool that takes any number of goals in one run.
type goalRunner struct {
	// goals are tried in order, and their names are patterns split at spaces.
	goals []goal
	// skipTests are the flags that leave the tests out.
	skipTests, valued, filters string
}

type goal struct {
	names      string
	does, also Jobs
	writes     bool
	hazard     Hazard
}

var goalRunners = map[string]goalRunner{
	"mvn": {
		skipTests: "-DskipTests* -Dmaven.test.skip*", valued: "-P= --activate-profiles= -s= --settings= -T=", filters: "-pl= --projects= -Dtest= -f= --file=",
		goals: []goal{
			{names: "clean validate javadoc:* jacoco:* site"},
			{names: "test integration-test", does: Test},
			{names: "verify", does: Gate | Test, also: Build},
			{names: "package", does: Build, also: Test},
			{names: "compile test-compile", does: Build},
			{names: "install", does: Build, hazard: Installs},
			{names: "deploy release:* *:deploy *:publish jib:build", hazard: Ships},
			{names: "*:run *:dev", hazard: Waits},
			{names: "spotless:apply *format:apply *:format", does: Format, writes: true},
			{names: "spotless:check *format*:validate fmt:check", does: Format},
			{names: "checkstyle:check pmd:check spotbugs:check ktlint:check detekt:check", does: Lint},
			{names: "dependency:resolve dependency:go-offline", does: Install},
		},
	},
	"gradle": {
		valued: "-x= --exclude-task= --console= --warning-mode=", filters: "--tests= -p= --project-dir=",
		goals: []goal{
			{names: "clean javadoc dokka* jacoco* kover*"},
			{names: "publish*ToMavenLocal install installDebug installRelease", hazard: Installs},
			{names: "publish* release deploy* upload* closeAndRelease* jib", hazard: Ships},
			{names: "run bootRun quarkusDev", hazard: Waits},
			{names: "spotless*Apply ktlintFormat ktfmtFormat formatKotlin googleJavaFormat format", does: Format, writes: true},
			{names: "spotless*Check ktfmtCheck checkFormat verifyGoogleJavaFormat", does: Format, also: Lint},
			{names: "checkstyle* detekt* ktlintCheck lintKotlin lint lintDebug pmd* spotbugs*", does: Lint},
			{names: "test allTests jvmTest test*UnitTest", does: Test},
			{names: "check", does: Gate | Test, also: Lint},
			{names: "build", does: Build, also: Gate | Test},
			{names: "assemble assembleDebug classes jar shadowJar compileJava compileKotlin", does: Build},
			{names: "jmh benchmark", does: Benchmark},
		},
	},
	"sbt": {
		filters: "testOnly* project*",
		goals: []goal{
			{names: "clean doc coverage*"},
			{names: "publishLocal publishM2", hazard: Installs},
			{names: "publish* ci-release release tlCiRelease", hazard: Ships},
			{names: "~* run console shell", hazard: Waits},
			{names: "scalafmtCheck* scalafmtSbtCheck", does: Format},
			{names: "scalafmt scalafmtAll scalafmtSbt", does: Format, writes: true},
			{names: "scalafix*--check scalastyle", does: Lint},
			{names: "scalafix*", does: Lint, writes: true},
			{names: "test", does: Test},
			{names: "compile test:compile package assembly", does: Build},
			{names: "update", does: Install},
		},
	},
}

func (r goalRunner) judge(program string, args []string) Use {
	use := Use{Language: JVM}
	use.sort(args, r.skipTests+" "+r.valued, r.filters)
	// No flag of these tools takes a goal for its value, so sort's guesses at values are taken back.
	words := slices.DeleteFunc(slices.Clone(args), isFlag)
	use.Operands = nil
	for _, word := range words {
		at := slices.Index(args, word)
		if _, isValue := listed(r.valued+" "+r.filters, args[max(at-1, 0)]); isValue {
			use.Unusual = append(use.Unusual, word)
			continue
		}
		// A goal of one subproject, such as :app:test or core/test, is a part.
		if cut := strings.LastIndexAny(word, ":/"); cut > 0 && program != "mvn" && !strings.HasPrefix(strings.ToLower(word), "test") {
			use.Filter, word = word, word[cut+1:]
		}
		use.add(program, r.goals, strings.TrimPrefix(word, ":"))
	}
	if skipped := slices.Index(args, "-x"); hasAny(args, r.skipTests) || skipped >= 0 && slices.Contains(args[skipped:], "test") {
		use.Does, use.Also = use.Does&^(Test|Gate), use.Also&^(Test|Gate)
	}
	return use
}

func (u *Use) add(program string, goals []goal, word string) {
	for _, g := range goals {
		for pattern := range strings.FieldsSeq(g.names) {
			if matched, _ := path.Match(pattern, word); !matched {
				continue
			}
			if g.does != 0 && u.Does == 0 {
				first, _, _ := strings.Cut(g.names, " ")
				u.Tool, u.Name = program+" "+first, program+" "+word
			} else if word != "clean" {
				u.Unusual = append(u.Unusual, word)
			}
			u.Does, u.Also, u.Writes, u.Hazard = u.Does|g.does, u.Also|g.also, u.Writes || g.writes, max(u.Hazard, g.hazard)
			return
		}
	}
	u.Unusual = append(u.Unusual, word)
}
