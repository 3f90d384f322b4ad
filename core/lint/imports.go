package lint

import (
	"maps"
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/instruction"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
)

// atWord is an @word in the file of a pass, or in a file that it imports.
type atWord struct {
	instruction.Import
	file string
	// target is the path that it names, and found says that something is there.
	target        string
	inside, found bool
}

// atWords leaves out files that no host expands, and follows imports into files that have no pass of their own.
var atWords = perFile(func(p *Pass) (all []atWord) {
	expands := p.Hosts.Has(hosts.Claude|hosts.Gemini|hosts.Copilot) && !strings.HasSuffix(p.File.Path, ".instructions.md")
	if !expands || !p.Doc.Has("@") {
		return nil
	}
	resolved, _ := p.Repo.Resolve(p.File.Path)
	all = atWordsIn(p, p.Doc, append([]string{resolved}, p.File.Paths...))
	if !slices.ContainsFunc(all, func(m atWord) bool { return m.found }) {
		return all
	}
	for _, name := range slices.Sorted(maps.Keys(instruction.Loads(p.Repo, claude.Hops-1, p.File.Path))) {
		if name == resolved || path.Ext(name) != ".md" || isInstructionName(name) || p.Repo.Ignored(name, false) {
			continue
		}
		if doc, err := markdown.Read(p.Repo, name); err == nil {
			// Such a file may be written for people too, so only a line that is all import counts.
			all = append(all, slices.DeleteFunc(atWordsIn(p, doc, []string{name}), func(m atWord) bool { return !m.Alone })...)
		}
	}
	return all
})

func isInstructionName(name string) bool {
	return slices.Contains([]string{contract.FileName, "CLAUDE.md", "GEMINI.md", "copilot-instructions.md"}, path.Base(name))
}

func atWordsIn(p *Pass, doc *markdown.Doc, paths []string) []atWord {
	var all []atWord
	for _, imported := range instruction.Imports(doc) {
		m := atWord{Import: imported, file: doc.Path}
		m.target, m.inside = imported.Target(paths[0])
		m.found = slices.ContainsFunc(paths, func(from string) bool {
			target, inside := imported.Target(from)
			return inside && p.Repo.Exists(target)
		})
		all = append(all, m)
	}
	return all
}

var documentName = text.Pattern(`(?i)[^/]\.(md|mdx|mdc|txt|rst)$`)

// meantAsImport tells a file's path from a package, a person or a decorator.
func (m atWord) meantAsImport() bool {
	hasExtension := len(path.Ext(m.Path)) > 1
	return documentName().MatchString(m.Path) || hasExtension && (strings.HasPrefix(m.Path, "./") || strings.HasPrefix(m.Path, "../") || m.Alone && m.isData())
}

func (m atWord) isData() bool {
	return slices.Contains([]string{".json", ".yaml", ".yml", ".toml"}, path.Ext(m.Path))
}

// brokenImport is an import of nothing. Meant is the file that the author must have had in mind, if there is one.
type brokenImport struct {
	atWord
	meant string
}

var brokenImports = perFile(func(p *Pass) (broken []brokenImport) {
	for _, m := range atWords(p) {
		if m.found || !m.inside || !m.meantAsImport() || cannotTell(p.Repo, m.target) {
			continue
		}
		b := brokenImport{atWord: m}
		for _, candidate := range []string{m.target, path.Clean(m.Path)} {
			if actual, exists := p.Repo.Spelling(candidate); exists && b.meant == "" {
				b.meant = actual
			}
		}
		// Hosts with no imports read AGENTS.md too, and there a path from the root in a sentence is a fair pointer.
		isPointer := b.meant == path.Clean(m.Path) && !m.Alone && path.Base(m.file) == contract.FileName
		if !isPointer && (b.meant != "" || !standIn().MatchString(m.Path) && !p.Repo.Ignored(path.Clean(m.Path), false)) {
			broken = append(broken, b)
		}
	}
	return broken
})

func missesAgents(p *Pass) bool {
	return slices.ContainsFunc(brokenImports(p), func(b brokenImport) bool { return path.Base(b.meant) == contract.FileName })
}

// outermostMissing is the cause of every broken import at or below it.
func outermostMissing(r *repo.Repo, name string) string {
	for !r.Exists(path.Dir(name)) {
		name = path.Dir(name)
	}
	return name
}

func checkBrokenImports(p *Pass) {
	reported := map[string]bool{}
	for _, b := range brokenImports(p) {
		// Where the file's name is what is wrong, that has its own finding.
		if !strings.Contains(b.meant, "/") && strings.EqualFold(b.meant, b.target) && isInstructionName(b.target) {
			continue
		}
		gone := outermostMissing(p.Repo, b.target)
		if b.meant == "" && reported[gone] {
			continue
		}
		reported[gone] = b.meant == ""
		at := p
		if b.file != p.File.Path {
			at = p.At(b.file)
		}
		finding := at.Report(b.Range, "@%s imports %s, which does not exist", b.Path, b.target)
		resolved, _ := p.Repo.Resolve(b.file)
		if b.meant == "" || b.meant == resolved {
			help := "correct the path, or put it in a code span if it is not meant as an import"
			if gone != b.target {
				help = "there is no folder " + gone + "; correct every import from it"
			}
			finding.WithHelp(help)
			continue
		}
		line := claude.ImportLine(resolved, b.meant)
		if strings.HasPrefix(b.Path, "./") {
			line = gemini(p).ImportLine(resolved, b.meant)
		}
		finding.WithHelp("write " + line).WithFix(at.Safe("import "+b.meant, edit.Replace(b.Range, line)))
	}
}

var (
	secretsFile = text.Pattern(`(?:^|/)(?:\.env(?:\.(?:local|production|development))?|\.npmrc|\.netrc|[^/]+\.(?:pem|key))$`)
	lockfile    = text.Pattern(`(?:\.lockb?|-lock\.(?:json|yaml)|(?:^|/)go\.sum)$`)
)

func checkAccidentalImports(p *Pass) {
	var words []atWord
	for _, m := range atWords(p) {
		switch {
		case m.file != p.File.Path:
		case m.inside && !m.Alone && secretsFile().MatchString(m.Path):
			p.Report(m.Range, "@%s loads that file, and any secrets in it, into every session", m.Path).WithFix(asCode(p, Choice, m))
		case m.found && !m.Alone && lockfile().MatchString(m.Path):
			p.Report(m.Range, "@%s loads the whole lockfile into every session", m.Path).WithFix(asCode(p, Choice, m))
		case !m.found && !m.meantAsImport() && geminiWord().Match(p.Source[max(m.Start-1, p.Doc.BodyStart):m.End]):
			words = append(words, m)
		}
	}
	if len(words) == 0 || !readByGemini(p) {
		return
	}
	first := "@" + words[0].Path
	if len(words) > 1 {
		first += " and " + text.Count(len(words)-1, "other @word")
	}
	p.Report(words[0].Range, "Gemini CLI tries to import %s, and leaves an error in place of the text", first).
		WithHelp("put it in a code span").WithFix(asCode(p, Safe, words...))
}

var geminiWord = text.Pattern(`^\s?@[A-Za-z./]`)

func readByGemini(p *Pass) bool {
	resolved, _ := p.Repo.Resolve(p.File.Path)
	return p.Hosts.Has(hosts.Gemini) && slices.ContainsFunc(p.File.Paths, func(name string) bool { return gemini(p).Loads(p.Repo, path.Dir(name))[resolved] })
}

func asCode(p *Pass, kind FixKind, words ...atWord) Fix {
	var edits []edit.Edit
	for _, word := range words {
		edits = append(edits, edit.Replace(word.Range, markdown.CodeSpan(word.Of(p.Source))))
	}
	fix := p.Safe("put it in a code span", edits...)
	fix.Kind = kind
	return fix
}
