package instruction

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// Reader is a host that reads files of its own in place of AGENTS.md.
type Reader struct {
	// Files are the host's instruction files in a folder. The first that exists takes the import.
	Files []string
	// Hops is how deep the host follows imports.
	Hops int

	// rules matches further files that the host loads from a folder.
	rules string
	// settings may hold hooks, which can print AGENTS.md into a session.
	settings string
	// prefix opens the import of a file in the same folder.
	prefix string
}

const geminiSettings = ".gemini/settings.json"

// Claude returns how Claude Code loads instructions.
func Claude() Reader {
	return Reader{
		Files: []string{"CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"}, Hops: 4,
		rules: ".claude/rules/**/*.md", settings: ".claude/settings.json",
	}
}

// Gemini returns how Gemini CLI loads instructions, under the file names that the repository's settings give it.
func Gemini(r *repo.Repo) Reader {
	settings, _ := tree.Read(r, geminiSettings)
	names := slices.Concat(settings.Get("context", "fileName").Strings(), settings.Get("contextFileName").Strings())
	if len(names) == 0 {
		names = []string{"GEMINI.md"}
	}
	return Reader{Files: names, Hops: 5, settings: geminiSettings, prefix: "./"}
}

// UsesGemini returns a file or folder of Gemini CLI's in dir. Other files under .gemini belong to a review bot.
// An extension's files are what it ships, and not how it is worked on.
func UsesGemini(r *repo.Repo, dir string) (string, bool) {
	if r.IsFile(path.Join(dir, "gemini-extension.json")) {
		return "", false
	}
	for _, name := range []string{"GEMINI.md", geminiSettings, ".gemini/commands", ".gemini/skills"} {
		if name = path.Join(dir, name); r.Exists(name) && !r.Ignored(name, r.IsDir(name)) {
			return name, true
		}
	}
	return "", false
}

var shippedFolder = text.Pattern(`(?:^|/)(?:templates?|assets|scaffolds?|i18n|locales?|translations|docs/[a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:/|$)`)

// Shipped reports whether the instruction files in dir are for use elsewhere: templates, translations or a skill's references.
func Shipped(r *repo.Repo, dir string) bool {
	return dir != "." && (shippedFolder().MatchString(dir) || dir != "docs" && r.IsFile(path.Join(dir, "SKILL.md")))
}

// Owns reports whether name is one of the host's own files, and returns the folder that it speaks for.
func (h Reader) Owns(name string) (dir string, owned bool) {
	for _, own := range slices.Backward(h.Files) {
		if dir, owned = strings.CutSuffix("./"+name, "/"+own); owned {
			return path.Clean(dir), true
		}
	}
	return "", false
}

// Above returns the host's own files in dir and in each folder above it, nearest first.
// A local one that git ignores is a person's own, and not the repository's.
func (h Reader) Above(r *repo.Repo, dir string) []string {
	var own []string
	for folder := range repo.Upward(dir) {
		for _, name := range h.Files {
			if name = path.Join(folder, name); r.IsFile(name) && (!strings.HasSuffix(name, ".local.md") || !r.Ignored(name, false)) {
				own = append(own, name)
			}
		}
	}
	return own
}

// Loads returns the real path of each file that the host reads when it starts in dir.
func (h Reader) Loads(r *repo.Repo, dir string) map[string]bool {
	files := h.Above(r, dir)
	if h.rules != "" {
		files = append(files, r.Glob(dir, h.rules)...)
	}
	return Loads(r, h.Hops, files...)
}

// Sees reports whether the host gets the text of dir's AGENTS.md: by an import, a link, a copy or a hook.
func (h Reader) Sees(r *repo.Repo, dir string) bool {
	return h.follows(r, dir) || h.ownFileIs(r, dir, copyOf)
}

// follows is Sees by any way but a copy, which the next edit of AGENTS.md leaves behind.
func (h Reader) follows(r *repo.Repo, dir string) bool {
	settings, _ := tree.Read(r, h.settings)
	return h.Loads(r, dir)[realPath(r, Agents(r, dir))] || namesAgents(settings.Get("hooks", "SessionStart")) || h.ownFileIs(r, dir, linkedAsText)
}

func (h Reader) ownFileIs(r *repo.Repo, dir string, related func(r *repo.Repo, own, agents string) bool) bool {
	return slices.ContainsFunc(h.Above(r, dir), func(own string) bool { return repo.Within(dir, own) && related(r, own, Agents(r, dir)) })
}

func namesAgents(node *tree.Node) bool {
	return node != nil && (strings.Contains(node.Value, contract.FileName) || slices.ContainsFunc(node.Children, namesAgents))
}

// Agents returns the path of dir's AGENTS.md, which need not exist, as it is spelt on disk.
func Agents(r *repo.Repo, dir string) string {
	name := path.Join(dir, contract.FileName)
	if spelt, found := r.Spelling(name); found && dir == "." {
		return spelt
	}
	return name
}

// ImportLine is the line by which the file from imports target.
func (h Reader) ImportLine(from, target string) string {
	relative, _ := filepath.Rel(path.Dir(from), target)
	relative = strings.ReplaceAll(filepath.ToSlash(relative), " ", `\ `)
	if strings.HasPrefix(relative, "../") {
		return "@" + relative
	}
	return "@" + h.prefix + relative
}
