package lint

import (
	"bytes"
	"path"
	"runtime"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// bundleFolders are the specification's folders for a skill's own files.
var bundleFolders = []string{"scripts", "references", "assets"}

// skillFolderNames stand for the skill's own folder at the start of a path.
var skillFolderNames = []string{"${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "${SKILL_DIR}/", "$SKILL_DIR/", "{baseDir}/"}

// mostMentions bounds the work on a file that is full of paths.
const mostMentions = 2000

// bundledPath is a path under one of the bundle folders, outside a link.
type bundledPath struct {
	at     text.Range
	target string
	// explicit is set where the path starts with the skill's folder, and hasFolder where the skill has the bundle folder.
	explicit, hasFolder bool
}

var bundledPaths = perFile(func(p *Pass) (paths []bundledPath) {
	for slash := range occurrences(p, "/") {
		index := slices.IndexFunc(bundleFolders, func(folder string) bool { return bytes.HasSuffix(p.Source[:slash], []byte(folder)) })
		if index < 0 {
			continue
		}
		at := text.Range{Start: slash - len(bundleFolders[index]), End: pathEnd(p.Source, slash)}
		before, after := nearby(p.Source, at)
		explicit, relative := pathOpening(before)
		target := at.Of(p.Source)
		if !explicit && !relative || path.Ext(target) == "" || after != "" && strings.ContainsAny(after[:1], "{<[*$") {
			continue
		}
		// Without such a folder, a published skill speaks of whatever project it is used on.
		if hasFolder := hasEntry(p, bundleFolders[index]); explicit || hasFolder || !skillOf(p).Published() {
			if paths = append(paths, bundledPath{at, target, explicit, hasFolder}); len(paths) == mostMentions {
				break
			}
		}
	}
	return paths
})

// hasEntry reports whether a name, in any letter case, stands beside the file.
func hasEntry(p *Pass, name string) bool {
	return slices.ContainsFunc(p.Repo.List(path.Dir(p.File.Path)), func(entry repo.Entry) bool { return strings.EqualFold(entry.Name, name) })
}

func deadBundledPaths(p *Pass) (dead []deadPath) {
	judged := map[string]bool{}
	for _, mention := range bundledPaths(p) {
		if judged[mention.target] {
			continue
		}
		switch spelling, found := locate(p, mention.target); {
		case spelling != "":
			dead = append(dead, deadPath{mention.at, mention.target, spelling})
		case found || existsNearby(p, mention.target):
			judged[mention.target] = true
		case isClaim(p, mention):
			judged[mention.target], dead = true, append(dead, deadPath{mention.at, mention.target, ""})
		}
	}
	return dead
}

// commandStart is all that stands before a program's own path, on a line of shell.
var commandStart = text.Pattern(`^\s*(?:\$ )?"?(?:\./|\$?\{?\w+\}?/)?$`)

func checkExecutable(p *Pass) {
	if runtime.GOOS == "windows" || p.File.Installed {
		return
	}
	seen := map[string]bool{}
	for _, mention := range bundledPaths(p) {
		script := path.Join(path.Dir(p.File.Path), mention.target)
		if !mention.hasFolder || seen[script] || !p.Repo.IsFile(script) || p.Repo.IsExecutable(script) {
			continue
		}
		before, _ := nearby(p.Source, mention.at)
		if head, _ := p.Repo.Head(script, 2); string(head) != "#!" || !commandStart().MatchString(before) || p.Doc.Has("chmod ") {
			continue
		}
		if region, _ := codeAt(p, mention.at.Start); region.isShell() && region.language != "" && !isContinuation(p.Source, mention.at.Start-len(before)) {
			seen[script] = true
			p.Report(mention.at, "%s is run as a program, but is not executable", mention.target).WithHelp("chmod +x it, or name its interpreter")
		}
	}
}

func isContinuation(source []byte, lineStart int) bool {
	return bytes.HasSuffix(bytes.TrimRight(source[:lineStart], "\r\n"), []byte(`\`))
}

func pathEnd(source []byte, start int) int {
	end := start
	for end < min(len(source), start+longestPath) && (isWordByte(source[end]) || source[end] >= 0x80 && source[end] < 0xE2 || strings.IndexByte("./-", source[end]) >= 0) {
		end++
	}
	for source[end-1] == '.' {
		end--
	}
	return end
}

// pathOpening says whether the text before a bundle folder names the skill's folder, or starts a relative path that is no link.
func pathOpening(before string) (explicit, relative bool) {
	for _, name := range skillFolderNames {
		if strings.HasSuffix(before, name) {
			return true, false
		}
	}
	before = strings.TrimSuffix(before, "./")
	return false, before == "" || strings.ContainsAny(before[len(before)-1:], " \t`\"'*") && !strings.HasSuffix(before, "[`")
}
