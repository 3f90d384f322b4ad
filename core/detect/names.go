package detect

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"skillbench/core/detect/tool"
	"skillbench/core/text"
)

// fit says how well a task's name announces a job.
type fit uint8

const (
	// contrary names announce something else: build-docs, lint:install.
	contrary fit = iota
	// silent names say nothing of the job.
	silent
	// variant names add a word of unknown meaning: fmt_nightly, test-mysql.
	variant
	// implied names are those of checks in general: check, test:code.
	implied
	// qualified names add a harmless word, or are a tool's: test:all, mypy.
	qualified
	exact
)

// vocabulary lists, for each job, the words that name it and the words that may stand beside those.
var vocabulary = map[tool.Jobs]struct{ names, harmless string }{
	tool.Test:          {"test tests spec unittest unittests", "unit units once lib fast short local"},
	tool.Format:        {"format fmt formatting formatter reformat prettify autoformat", "check write apply fix style nightly"},
	tool.Lint:          {"lint linter linters linting lints", "check fix style static analyze analyse quality"},
	tool.Typecheck:     {"typecheck typechecks typechecking types type typing typings", "check checks checking static analyze analyse analysis"},
	tool.Build:         {"build compile", "packages libs lib prod production debug package dist bin binary local"},
	tool.Install:       {"install setup deps dependencies bootstrap sync restore init develop venv env requirements", "dev development download get local"},
	tool.Benchmark:     {"bench benches benchmark benchmarks", "test tests perf"},
	tool.ValidateDeps:  {"arch architecture boundaries layers circular cycles", "deps dependencies imports import validate"},
	tool.MarkdownLint:  {"mdlint markdownlint", "md markdown docs"},
	tool.LinkCheck:     {"links link linkcheck", "docs md markdown verify validate"},
	tool.CitationCheck: {"citation citations cff", "validate verify"},
	tool.Gate: {"check checks validate validation verify ci qa quality precommit prepush preflight presubmit pr ok gate all default static",
		"analysis pre commit push test tests lint local full everything"},
}

const (
	// fillers say nothing in any name.
	fillers = "run all code ci src source project workspace repo root full only do"
	// checkWords open the names of checks of every kind, as in test:types and lint:format.
	checkWords = "test tests check checks lint validate verify fix style static"
	// partWords name a part of the work.
	partWords = "e2e integration smoke acceptance functional browser ui visual system changed staged affected diff quick backend frontend server client web api " +
		"linux macos mac darwin windows win ios android wasm arm arm64 amd64"
	// asideWords name work that is no slot's.
	asideWords = "docs doc documentation docker image images container release publish deploy upload push watch serve start dev preview clean " +
		"update upgrade bump record snapshot snapshots generate gen codegen example examples demo website www site storybook hooks hook tools install uninstall " +
		"setup help one single file fuzz profile changelog version migrate db open report baseline commit commits commitlint license licenses man proto"
	// hazardWords give a task away whatever its body seems to do.
	hazardWords = "release publish deploy ship watch"
)

var languageWords = map[string]tool.Language{
	"js": tool.JavaScript, "ts": tool.JavaScript, "node": tool.JavaScript, "es": tool.JavaScript, "py": tool.Python, "python": tool.Python,
	"go": tool.Go, "rs": tool.Rust, "rust": tool.Rust, "cargo": tool.Rust, "rb": tool.Ruby, "ruby": tool.Ruby, "php": tool.PHP, "swift": tool.Swift, "dart": tool.Dart,
}

// nameWords splits a name at punctuation and at the humps of camel case.
func nameWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// readName says how well a name announces a job, and which part of the work it names, if any.
func (s *scope) readName(name string, job tool.Jobs) (result fit, part string) {
	words := nameWords(name)
	if whole := strings.Join(words, ""); text.Among(whole, vocabulary[job].names) {
		return exact, ""
	}
	if name == "run" {
		return contrary, ""
	}
	var named, odd bool
	for _, word := range words {
		language, isLanguage := languageWords[word]
		switch {
		case text.Among(word, vocabulary[job].names) || !namesJob(word) && !text.Among(word, checkWords) && tool.Named(word).Has(job):
			named = true
		case text.Among(word, vocabulary[job].harmless) || text.Among(word, fillers) || isLanguage && s.speaks(language):
		case text.Among(word, checkWords) && job&(tool.Build|tool.Install) == 0 && (job != tool.Test || !namesJob(word)):
		case text.Among(word, asideWords) || namesJob(word):
			return contrary, ""
		case text.Among(word, partWords):
			odd, part = true, word
		default:
			odd = true
		}
	}
	switch {
	case named && odd:
		return variant, part
	case named:
		return qualified, ""
	case odd:
		return silent, part
	}
	return implied, ""
}

// jobNamed returns the job, other than a gate, of which word is a name.
func jobNamed(word string) tool.Jobs { return jobsByName()[word] }

func namesJob(word string) bool { return jobNamed(word) != 0 }

// namesWork reports whether a word speaks of any job or check.
func namesWork(word string) bool {
	return namesJob(word) || text.Among(word, checkWords) || text.Among(word, vocabulary[tool.Gate].names) || tool.Named(word) != 0
}

var jobsByName = sync.OnceValue(func() map[string]tool.Jobs {
	jobs := map[string]tool.Jobs{}
	for job, words := range vocabulary {
		for name := range strings.FieldsSeq(words.names) {
			if job != tool.Gate {
				jobs[name] = job
			}
		}
	}
	return jobs
})

func isHazardName(name string) bool {
	return slices.ContainsFunc(nameWords(name), func(word string) bool { return text.Among(word, hazardWords) })
}
