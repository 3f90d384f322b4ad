package lint

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/text"
)

// bundleFolders are the specification's folders for a skill's own files.
var bundleFolders = []string{"scripts/", "references/", "assets/"}

// skillFolderNames stand for the skill's own folder at the start of a path.
var skillFolderNames = []string{"${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "${SKILL_DIR}/", "$SKILL_DIR/", "{baseDir}/"}

var (
	// hedged is a line that gives an example, or says that the file is to be made or may be absent.
	hedged = text.Pattern(`(?i)\b(?:e\.g|examples?|such as|like|if|creat\w+|generat\w+|writ\w+|sav\w+|add\w*|output\w*|new|optional\w*|no|not|never|touch|mkdir|cp|mv)\b|❌|✅|> *$`)
	// invoked ends where a script's name would follow.
	invoked = text.Pattern("(?i)(?:\\b(?:run|execute|call|read|see|python3?|node|bash|sh|bun|tsx|ruby|pwsh):? +[`\"]?(?:\\./)?|^\\s*\\./)$")
)

// deadBundledPaths finds missing files under the skill's own folders that are named outside links.
func deadBundledPaths(p *Pass) (dead []deadPath) {
	for _, folder := range bundleFolders {
		for start := range occurrences(p, folder) {
			at := text.Range{Start: start, End: pathEnd(p.Source, start)}
			target := at.Of(p.Source)
			before, after := nearby(p.Source, at)
			explicit, relative := pathOpening(before)
			if !explicit && !relative || path.Ext(target) == "" || after != "" && strings.ContainsAny(after[:1], "{<[*$") {
				continue
			}
			spelling, found := locate(p, target)
			if !found && (spelling != "" || isClaim(p, at, explicit) && !existsNearby(p, target)) {
				dead = append(dead, deadPath{at, target, spelling})
			}
		}
	}
	return dead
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

// isClaim reports whether the text says that the skill has a file. It could instead
// be an example, or a path in whatever project the skill is used on.
func isClaim(p *Pass, at text.Range, explicit bool) bool {
	before, after := nearby(p.Source, at)
	folder, _, _ := strings.Cut(at.Of(p.Source), "/")
	hasFolder := p.Repo.IsDir(repo.Join(path.Dir(p.File.Path), folder))
	if !explicit && !hasFolder && skillOf(p).Published() {
		return false
	}
	used := explicit || invoked().MatchString(before)
	// A skill about skills is full of made-up bundles.
	aboutSkills := strings.Contains(skillOf(p).Folder(), "skill")
	if !used && (!hasFolder || aboutSkills) || hedged().MatchString(before+" "+after) {
		return false
	}
	region, _ := codeAt(p, at.Start)
	return !region.fence || used && region.isShell()
}

// mostNeighbours bounds the search beside a skill.
const mostNeighbours = 200

// existsNearby reports whether a path is in a sibling skill or a top-level folder, which the prose may have named.
func existsNearby(p *Pass, target string) bool {
	for _, dir := range []string{path.Dir(path.Dir(p.File.Path)), "."} {
		if entries := p.Repo.List(dir); len(entries) <= mostNeighbours && slices.ContainsFunc(entries, func(entry repo.Entry) bool {
			return p.Repo.Exists(path.Join(dir, entry.Name, target))
		}) {
			return true
		}
	}
	return false
}
