package detect

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// surveyBudget is about how many folders a survey lists, however large the tree.
const (
	surveyBudget = 200
	surveyDepth  = 14
)

var languageOf = map[string]tool.Language{
	".js": tool.JavaScript, ".jsx": tool.JavaScript, ".ts": tool.JavaScript, ".tsx": tool.JavaScript, ".mjs": tool.JavaScript, ".mts": tool.JavaScript,
	".cjs": tool.JavaScript, ".vue": tool.JavaScript, ".svelte": tool.JavaScript, ".astro": tool.JavaScript,
	".py": tool.Python, ".go": tool.Go, ".rs": tool.Rust, ".rb": tool.Ruby, ".php": tool.PHP, ".ex": tool.Elixir, ".exs": tool.Elixir,
	".java": tool.JVM, ".kt": tool.JVM, ".scala": tool.JVM, ".groovy": tool.JVM, ".cs": tool.DotNet, ".fs": tool.DotNet, ".vb": tool.DotNet,
	".c": tool.C, ".cc": tool.C, ".cpp": tool.C, ".cxx": tool.C, ".hpp": tool.C, ".swift": tool.Swift, ".dart": tool.Dart, ".zig": tool.Zig,
}

// sideFolders hold what is not the project's own code.
const sideFolders = "node_modules vendor vendored third_party third-party thirdparty external deps subprojects testdata fixtures __fixtures__ snapshots " +
	"docs_src example examples sample samples demo demos playground docs doc website site www book templates static public assets dist target venv"

// survey estimates where a scope's source files are, from a sample of its folders.
type survey struct {
	repo *repo.Repo
	// byLanguage and byFolder count source files. A folder's count includes those below it.
	byLanguage map[tool.Language]float64
	byFolder   map[string]float64
	total      float64
	// files are the source files that were seen, and sampled is set where some folders were passed over.
	files   []string
	sampled bool
}

func takeSurvey(r *repo.Repo, dir string) *survey {
	s := &survey{repo: r, byLanguage: map[tool.Language]float64{}, byFolder: map[string]float64{}}
	s.visit(dir, surveyBudget, 0, 1)
	s.total = s.byFolder[dir]
	return s
}

// visit counts dir, where each file stands for weight files, and returns how many folders it listed.
func (s *survey) visit(dir string, budget, depth int, weight float64) (listed int) {
	if _, nested := s.repo.Lookup(repo.Join(dir, ".git")); nested && depth > 0 {
		return 1
	}
	var folders []string
	for _, entry := range s.repo.List(dir) {
		if entry.Name[0] == '.' {
			continue
		}
		if entry.IsDir() {
			if name := repo.Join(dir, entry.Name); !text.Among(strings.ToLower(entry.Name), sideFolders) && depth < surveyDepth && !s.repo.Ignored(name, true) {
				folders = append(folders, name)
			}
		} else if language, ok := languageOf[path.Ext(entry.Name)]; ok && !strings.Contains(entry.Name, ".config.") {
			s.byLanguage[language] += weight
			s.byFolder[dir] += weight
			s.files = append(s.files, repo.Join(dir, entry.Name))
		}
	}
	// Each folder that is entered needs a few more listings to reach its files.
	count := min(len(folders), max(budget/3, 1))
	s.sampled = s.sampled || count < len(folders)
	for i := range count {
		child := folders[(2*i+1)*len(folders)/(2*count)]
		listed += s.visit(child, (budget-listed)/(count-i), depth+1, weight*float64(len(folders))/float64(count))
		s.byFolder[dir] += s.byFolder[child]
	}
	return listed + 1
}

// share is the part of all source files that a count is.
func (s *survey) share(count float64) float64 { return count / max(s.total, 1) }

// find returns the first source file seen that matches.
func (s *survey) find(matches func(file string) bool) (string, bool) {
	if at := slices.IndexFunc(s.files, matches); at >= 0 {
		return s.files[at], true
	}
	return "", false
}

// mainLanguage is the language of most of the files seen under a folder.
func (s *survey) mainLanguage(folder string) tool.Language {
	counts := map[tool.Language]int{}
	main := tool.Other
	for _, file := range s.files {
		if language := languageOf[path.Ext(file)]; repo.Within(folder, file) {
			if counts[language]++; counts[language] > counts[main] {
				main = language
			}
		}
	}
	return main
}

// isBulk reports whether a folder holds much of the code, or is a top-level Python package.
func (s *survey) isBulk(folder string) bool {
	isPackage := func(dir string) bool { return s.repo.IsFile(repo.Join(dir, "__init__.py")) }
	return s.share(s.byFolder[folder]) >= mainShare || isPackage(folder) && !isPackage(path.Dir(folder))
}
