package drift

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// folder is a place, besides the trail's, in which a file may mean a command to run.
type folder struct {
	dir string
	// named is set where the command's own line or label points to it.
	named bool
}

// otherFolders yields the folders above the file, then those that its words point to. If anywhere
// says so, every package will do. Each step costs more than the last, so none is taken before it is needed.
func (c *checker) otherFolders(m mention.Mention, anywhere func() bool) iter.Seq[folder] {
	return func(yield func(folder) bool) {
		own := strings.Join([]string{m.Before, m.After, m.Label, m.Comment, m.Column}, "\n")
		saysRoot := strings.Contains(strings.ToLower(own), "root")
		for _, dir := range slices.Concat(slices.Collect(repo.Upward(c.home)), c.homes, c.trail.visited, c.trail.stayedIn) {
			if !yield(folder{dir, dir == c.home || dir == "." && saysRoot}) {
				return
			}
		}
		for _, dir := range c.pointedTo(own, false) {
			if !yield(folder{dir, true}) {
				return
			}
		}
		// A title names the project and not a part of it, unless the file has nothing else to go by.
		headings := slices.Concat(c.belowTitle(m.Headings), last(m.Headings, 1))
		section := strings.Join(append(headings, m.Intro, c.prose(m)), "\n")
		for _, dir := range c.pointedTo(section, anywhere()) {
			if !yield(folder{dir, false}) {
				return
			}
		}
	}
}

const unit = `package|app|module|service|workspace`

var (
	// anyPackage is a hint that names no folder: "from the package's directory", "in each service".
	anyPackage = text.Pattern(`(?i)\b(?:in|from|inside|within|into|under|per|(?:to|for) (?:an?|the|one))[ -]` +
		`(?:(?:the|an?|each|every|any|that|its|your|one) )?(?:\S+ ){0,2}` +
		`(?:(?:` + unit + `|sub-?project|crate|example|plugin|component)s?|(?:sub-?)?(?:director(?:y|ies)|folders?|dirs?))\b|` +
		`\b(?:` + unit + `)[ -](?:level|specific|local|scripts|commands)\b|\b(?:each|every|individual) (?:` + unit + `|example)`)
	// wholeProject looks like such a hint, but speaks of the root.
	wholeProject = text.Pattern(`(?i)\b(?:from|at|in) (?:the )?(?:\w+ )?root\b(?: (?:directory|folder|dir))?|\b(?:in|from) all\b`)
)

// pointedTo returns the folders that prose names: by path, by a word of their name, or by their language.
func (c *checker) pointedTo(prose string, anywhere bool) []string {
	words := strings.FieldsFunc(prose, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-@", r)
	})
	if len(words) == 0 && !anywhere {
		return nil
	}
	folders, named := c.foldersOf(words), vocabulary(words)
	anywhere = anywhere || anyPackage().MatchString(wholeProject().ReplaceAllString(prose, ""))
	c.work += len(prose)/4 + len(c.index.TaskFolders())/10
	manifests := c.languageManifests(named)
	var rest []string
	for _, dir := range c.index.TaskFolders() {
		if _, inLanguage := c.repo.First(dir, manifests...); inLanguage || c.isNamed(dir, named) {
			folders = append(folders, dir)
		} else if anywhere && repo.Within(c.home, dir) {
			rest = append(rest, dir)
		}
	}
	return append(folders, rest...)
}

// foldersOf returns the folders that words lead to or into as paths.
func (c *checker) foldersOf(words []string) []string {
	var folders []string
	for _, word := range words {
		for _, from := range []string{c.home, "."} {
			for part := range strings.SplitSeq(strings.TrimRight(word, "./"), "/") {
				if from = path.Join(from, part); !c.repo.IsDir(from) {
					break
				} else if !slices.Contains(folders, from) {
					folders = append(folders, from)
				}
			}
		}
	}
	return folders
}

// vocabulary returns words in lower case, with the end of each path, the other words for each side,
// and each pair run together: "VS Code" names vscode.
func vocabulary(words []string) map[string]bool {
	named, previous := map[string]bool{}, ""
	for _, word := range words {
		word = strings.ToLower(strings.TrimRight(word, "./"))
		named[word], named[path.Base(word)], named[previous+word], previous = true, true, true, word
	}
	for _, side := range sides {
		if slices.ContainsFunc(side, func(word string) bool { return named[word] }) {
			for _, word := range side {
				named[word] = true
			}
		}
	}
	return named
}

// sides are words for one part of a project, any of which may be its folder's name.
var sides = [][]string{
	{"frontend", "front-end", "web", "ui", "client", "webapp", "www", "app", "dashboard"},
	{"backend", "back-end", "server", "api"},
	{"docs", "doc", "documentation", "website", "site"},
}

// languages gives the manifest that marks a folder as being in a language.
var languages = map[string]string{
	"go": "go.mod", "rust": "Cargo.toml", "python": "pyproject.toml", "ruby": "Gemfile", "php": "composer.json", "elixir": "mix.exs",
	"typescript": "package.json", "javascript": "package.json",
}

// languageManifests returns the manifests of the languages among words, but for those of the file's own folder.
func (c *checker) languageManifests(words map[string]bool) []string {
	var manifests []string
	for language, manifest := range languages {
		if words[language] && !c.repo.IsFile(repo.Join(c.home, manifest)) {
			manifests = append(manifests, manifest)
		}
	}
	return manifests
}

// jobWords say what a command does, even where a folder has one in its name.
const jobWords = "test tests testing lint build format check types dev code run"

// isNamed reports whether words hold part of a folder's name, or its package's name.
func (c *checker) isNamed(dir string, words map[string]bool) bool {
	base := strings.ToLower(path.Base(dir))
	for part := range strings.FieldsFuncSeq(base, func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		if words[part] && !text.Among(part, jobWords) {
			return true
		}
	}
	p := c.index.Node(dir)
	return words[base] || p != nil && p.Name != "" && words[p.Name]
}

// maxProse is how far back, in bytes, a file is read for a sentence that says where to run.
const maxProse = 4000

// prose returns the paragraphs between a command and the heading above it, its own line, and the file's front matter.
func (c *checker) prose(m mention.Mention) string {
	lines, offset := c.doc.Lines(), m.Offset(0)
	kept := []string{string(c.doc.Source[:min(c.doc.BodyStart, maxProse)])}
	for number := m.Place.Line; number > 0 && offset-lines.Range(number).Start < maxProse; number-- {
		line := strings.TrimSpace(lines.Text(number))
		if isOwnHeading(m, line) {
			break
		}
		// Another row or item speaks only of its own command, unless it says where to run.
		if number == m.Place.Line && m.Fence == nil || !isItem().MatchString(line) || saysWhere().MatchString(line) {
			kept = append(kept, strings.Replace(line, m.Text, "", 1))
		}
	}
	return strings.Join(kept, "\n")
}

// isOwnHeading tells the heading above a command from a comment in a fence, which starts the same way.
func isOwnHeading(m mention.Mention, line string) bool {
	return len(m.Headings) > 0 && strings.HasPrefix(line, "#") &&
		strings.Contains(strings.NewReplacer("`", "", "*", "").Replace(line), m.Headings[len(m.Headings)-1])
}

var (
	isItem    = text.Pattern("^(?:[-*+|]|\\d+\\.) |^[a-z(./]")
	saysWhere = text.Pattern(`(?i)\b(?:from|inside|within|directory|folder|location|located|lives?|path)\b|:\**$`)
)
