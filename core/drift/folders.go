package drift

import (
	"iter"
	"path"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// trail is where the earlier commands of a section have led.
type trail struct {
	heading string
	fence   *markdown.Fence
	// dir is the working folder. It is lost once a line has left the repository or made a folder to work in.
	dir  string
	lost bool
	// settled is set while the lines follow straight on from a cd, under the same comment.
	settled bool
	label   string
	// visited holds the folders that the section's commands have gone into, and lines those commands.
	visited, lines []string
}

// maxTrail is how many earlier commands and folders of a section are remembered.
const maxTrail = 30

// enter starts a new trail with each section, and goes home with each block.
func (c *checker) enter(m mention.Mention) {
	t := &c.trail
	if heading := strings.Join(m.Headings, "\n"); heading != t.heading {
		*t = trail{heading: heading}
	}
	if m.Fence == nil || m.Fence != t.fence {
		t.fence, t.dir, t.settled = m.Fence, c.home, false
		// Steps that go on in another project may be spread over the section.
		t.lost = t.lost && slices.ContainsFunc(t.lines, startsProject().MatchString)
	}
	t.settled, t.label = t.settled && m.Label == t.label, m.Label
}

var startsProject = text.Pattern(`\b(?:git clone|mkdir|mktemp|create[ -]|new |init )`)

// follow moves the trail past a command.
func (c *checker) follow(m mention.Mention, line string) {
	t := &c.trail
	t.lines = append(t.lines[max(len(t.lines)-maxTrail, 0):], line)
	if !strings.Contains(line, "cd ") && !strings.Contains(line, "pushd ") && !strings.Contains(line, "popd") {
		return
	}
	// People write each cd from wherever suits them: where they are, the file's folder, or the root.
	for _, from := range []string{t.dir, c.home, "."} {
		commands, err := shell.Commands(line+"\n:", shell.Context{Dir: from})
		if err != nil || len(commands) == 0 {
			break
		}
		if end := commands[len(commands)-1]; !end.Lost && c.repo.IsDir(end.Dir) {
			if end.Dir != from || len(commands) == 2 {
				t.dir, t.lost, t.settled = end.Dir, false, len(commands) == 2 && m.Fence != nil
				t.visited = append(t.visited[max(len(t.visited)-maxTrail, 0):], end.Dir)
			}
			return
		}
	}
	t.lost = true
}

// madeEarlier reports whether a missing path is named by an earlier command of the section, which may have made it.
func (c *checker) madeEarlier(line string, dead tasks.Dead) bool {
	if dead.Kind != tasks.MissingFile && dead.Kind != tasks.MissingFolder {
		return false
	}
	parts := strings.Split(path.Clean(strings.Trim(line[dead.Word.Start:dead.Word.End], `"'`)), "/")
	// "cd project/web" is written from above the checkout.
	if len(parts) > 1 && strings.HasPrefix(line, "cd ") && c.repo.IsDir(path.Join(parts[1:]...)) && !c.repo.Exists(parts[0]) {
		return true
	}
	return slices.ContainsFunc(c.trail.lines, func(earlier string) bool {
		return makesFiles().MatchString(earlier) && (strings.Contains(earlier, parts[len(parts)-1]) || !c.repo.Exists(parts[0]) && strings.Contains(earlier, parts[0]))
	})
}

var makesFiles = text.Pattern(`\b(?:clone|mkdir|touch|cp|mv|ln|curl|wget|tee|unzip|tar|create|new|init|worktree)\b|>| -o | -B `)

// otherFolders yields the folders, besides the trail's, in which the file may mean a command to run.
func (c *checker) otherFolders(m mention.Mention) iter.Seq[string] {
	return func(yield func(string) bool) {
		if c.trail.settled {
			return
		}
		folders := slices.Concat(slices.Collect(repo.Upward(c.home)), c.homes, c.trail.visited)
		for _, dir := range folders {
			if !yield(dir) {
				return
			}
		}
		for _, dir := range c.hinted(m) {
			if !yield(dir) {
				return
			}
		}
	}
}

// anyPackage is a hint that names no folder: "from the package's directory", "in each service".
var anyPackage = text.Pattern(`(?i)\b(?:in|from|inside|within|into|under|to|for|per)[ -](?:(?:the|a|an|each|every|any|that|its|your|one) )?(?:\S+ ){0,2}(?:packages?|workspaces?|sub-?(?:projects?|director(?:y|ies)|folders?)|modules?|services?|apps?|crates?|examples?|plugins?|components?|director(?:y|ies)|folders?|dirs?)\b|\b(?:package|app|module|service|workspace)[ -](?:level|specific|local|scripts|commands)\b|\b(?:each|every|individual) (?:package|app|module|service|workspace|example)`)

var fromRoot = text.Pattern(`(?i)\b(?:from|at|in) (?:the )?(?:\w+ )?root\b(?: (?:directory|folder|dir))?`)

// maxHinted is how many folders one command is tried in.
const maxHinted = 300

// hinted returns the folders that the words around a command point to.
func (c *checker) hinted(m mention.Mention) []string {
	near := strings.Join([]string{m.Before, m.After, m.Label, m.Comment, m.Column, m.Intro}, "\n")
	around := strings.Join(slices.Concat([]string{near, c.prose(m)}, m.Headings), "\n")
	words := strings.FieldsFunc(around, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/._-@", r)
	})
	var folders []string
	named := map[string]bool{}
	for _, word := range words {
		word = strings.TrimRight(word, "./")
		named[strings.ToLower(word)], named[strings.ToLower(path.Base(word))] = true, true
		for _, from := range []string{c.home, "."} {
			// A path points to the folder of the file that it names, and to those above.
			for dir := range repo.Upward(path.Join(from, word)) {
				if dir != from && c.repo.IsDir(dir) && !slices.Contains(folders, dir) {
					folders = append(folders, dir)
				}
			}
		}
	}
	anywhere := anyPackage().MatchString(fromRoot().ReplaceAllString(around, "")) || len(c.index.Tasks(c.home)) == 0
	for _, dir := range c.index.TaskFolders() {
		if anywhere && repo.Within(c.home, dir) || c.isNamed(dir, named) {
			folders = append(folders, dir)
		}
	}
	return folders[:min(len(folders), maxHinted)]
}

// sides are words for one half of a project, and the folders that each may mean.
var sides = [][]string{
	{"frontend", "front-end", "web", "ui", "client", "webapp", "www", "app", "dashboard"},
	{"backend", "back-end", "server", "api"},
	{"docs", "doc", "documentation", "website", "site"},
}

// isNamed reports whether a word of a folder's path or its package's name is among words.
func (c *checker) isNamed(dir string, words map[string]bool) bool {
	names := strings.FieldsFunc(strings.ToLower(path.Base(dir)), func(r rune) bool { return strings.ContainsRune("-_.", r) })
	names = append(names, strings.ToLower(path.Base(dir)))
	if p := c.index.Node(dir); p != nil {
		names = append(names, p.Manifest.Get("name").Text())
	}
	for _, side := range sides {
		if slices.ContainsFunc(names, func(name string) bool { return slices.Contains(side, name) }) {
			names = append(names, side...)
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return words[name] })
}

// maxProse is how far back, in bytes, a file is read for a sentence that says where to run.
const maxProse = 4000

// prose returns the paragraphs between a command and the heading above it, its own line, and the file's front matter.
func (c *checker) prose(m mention.Mention) string {
	lines, offset := c.doc.Lines(), m.Offset(0)
	kept := []string{string(c.doc.Source[:min(c.doc.BodyStart, maxProse)])}
	for number := m.Place.Line; number > 0 && offset-lines.Range(number).Start < maxProse; number-- {
		line := strings.TrimSpace(lines.Text(number))
		if len(m.Headings) > 0 && strings.HasPrefix(line, "#") && strings.Contains(strings.NewReplacer("`", "", "*", "").Replace(line), m.Headings[len(m.Headings)-1]) {
			break
		}
		// Another row or item speaks only of its own command, unless it says where to run.
		if number == m.Place.Line && m.Fence == nil || !isItem().MatchString(line) || saysWhere().MatchString(line) {
			kept = append(kept, strings.Replace(line, m.Text, "", 1))
		}
	}
	return strings.Join(kept, "\n")
}

var (
	isItem    = text.Pattern("^(?:[-*+|]|\\d+\\.) |^[a-z(./]")
	saysWhere = text.Pattern(`(?i)\b(?:from|inside|within|directory|folder|location|located|lives?|path)\b|:\**$`)
)
