package inventory

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/hosts"
	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// foreignFolders hold other people's code, or made-up repositories for tests.
var foreignFolders = []string{
	"node_modules", "bower_components", "vendor", "vendored", "_vendor", "third_party", "third-party", "thirdparty", "3rdparty",
	".venv", "venv", "site-packages", "pods", ".yarn", ".terraform",
	"testdata", "test_data", "test-data", "fixture", "fixtures", "__fixtures__", "__snapshots__", "__mocks__", "golden", "goldens",
}

var fixtureSuffixes = []string{"-fixtures", "_fixtures", "-fixture", "_fixture"}

// sampleFolders, inside a skill, hold files for it to copy or show.
var sampleFolders = []string{"assets", "templates", "examples"}

// testFolders can have instructions of their own, but a skill, macro or spec in one is a fixture.
var testFolders = []string{"test", "tests", "__tests__", "e2e", "evals"}

// translationFolders hold copies for people to read, one folder for each locale.
var (
	translationFolders = []string{"docs", "i18n", "translations", "locales"}
	locale             = text.Pattern(`^[a-z]{2}[-_][A-Za-z]{2,4}$|^(?:de|es|fr|it|ja|ko|pt|ru|th|tr|vi|zh)$`)
)

// isForeign judges a folder by its own name, not those above it.
func (s *scan) isForeign(dir string) bool {
	name := strings.ToLower(path.Base(dir))
	if slices.Contains(foreignFolders, name) || slices.ContainsFunc(fixtureSuffixes, func(end string) bool { return strings.HasSuffix(name, end) }) {
		// A skill may be about fixtures, and be called so.
		return path.Base(path.Dir(dir)) != "skills" || !s.has(dir, SkillFile)
	}
	if slices.Contains(sampleFolders, name) && path.Base(path.Dir(dir)) != "docs" && path.Dir(dir) != "." && s.has(path.Dir(dir), SkillFile) {
		return true
	}
	// A submodule or nested checkout is another repository, unless it is installed as a skill.
	return s.inGit && s.has(dir, ".git") && !under(dir, "skills")
}

// lockFile is where the skills installer records what it has copied into the hosts' folders.
const lockFile = "skills-lock.json"

func (s *scan) markInstalled() {
	lock, _ := tree.Read(s.repo, lockFile)
	installed := map[string]bool{}
	for _, entry := range lock.Get("skills").Members() {
		installed[entry.Key] = entry.Get("sourceType").Text() != "local"
	}
	for _, file := range s.Files {
		file.Installed = installed[path.Base(path.Dir(file.Path))] && file.Is(Skill) && hosts.Locate(file.Path).Look != 0
	}
}

func (s *scan) has(dir, base string) bool {
	_, found := slices.BinarySearchFunc(s.repo.List(dir), base, func(e repo.Entry, base string) int { return strings.Compare(e.Name, base) })
	return found
}

// isFixture reports whether a file, by its folder from the start of the walk, is made up for a test or is a translation.
func isFixture(dir string, kind Kind) bool {
	if kind&Instruction != 0 {
		return false
	}
	above := ""
	for part := range strings.SplitSeq(dir, "/") {
		if slices.Contains(testFolders, part) && !slices.Contains([]string{"skills", "commands", "specs", "templates"}, above) {
			return part != path.Base(dir) || kind != Skill
		}
		if slices.Contains(translationFolders, above) && locale().MatchString(part) {
			return true
		}
		above = part
	}
	return false
}
