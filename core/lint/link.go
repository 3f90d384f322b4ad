package lint

import (
	"bytes"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/repo"
	"skillbench/core/text"
)

func linkRules() []Rule {
	return []Rule{{
		ID: "link/broken", Severity: Warning, On: inventory.Skill | inventory.Instruction, Check: checkBrokenLinks,
		Summary: "A link or a bundled file leads nowhere",
		Why: "An agent that is sent to a missing file loses a turn looking for it, then goes on without it. " +
			"A target may be relative to the file or to the repository's root. " +
			"Addresses, stand-ins, files that git ignores and skills that are installed from elsewhere are not checked.",
	}, {
		ID: "link/case", Severity: Warning, On: inventory.Skill | inventory.Instruction, Check: checkLinkCase,
		Summary: "A link differs from its file in letter case",
		Why:     "It works on macOS and Windows, and fails on Linux, where most agents in CI and in the cloud run.",
	}, {
		ID: "link/not-executable", Severity: Warning, On: inventory.Skill, Check: checkExecutable,
		Summary: "A skill runs a bundled script that has no execute bit",
		Why:     "The shell answers \"permission denied\". Set the bit and commit it, or name the interpreter, which also survives installers that drop file modes.",
	}}
}

// deadPath is a mention of a file that is not there as written.
type deadPath struct {
	at text.Range
	// target is the path as meant, and spelling as it is on disk, where only its case differs.
	target, spelling string
}

// deadPaths finds likely targets by their bytes, and parses the body only if one is missing.
var deadPaths = perFile(func(p *Pass) (dead []deadPath) {
	if p.File.Installed || p.File.Is(inventory.Skill) && isScaffold(skillOf(p)) {
		return nil
	}
	for at := range occurrences(p, "]") {
		rest, inline := bytes.CutPrefix(p.Source[at:], []byte("]("))
		rest, defined := bytes.CutPrefix(rest, []byte("]: "))
		if inline == defined || bytes.HasPrefix(rest, []byte("https:")) {
			continue
		}
		destination, file := destinationAt(p.Source, len(p.Source)-len(rest))
		target, err := url.PathUnescape(file.Of(p.Source))
		if err != nil || !isFilePath(target) {
			continue
		}
		if spelling, found := locate(p, target); !found && isLink(p, destination) && (spelling != "" || isPromised(p, file, target)) {
			dead = append(dead, deadPath{file, target, spelling})
		}
	}
	if p.File.Is(inventory.Skill) {
		dead = append(dead, deadBundledPaths(p)...)
	}
	slices.SortStableFunc(dead, func(a, b deadPath) int { return a.at.Start - b.at.Start })
	return slices.CompactFunc(dead, func(a, b deadPath) bool { return a.at.End == b.at.End })
})

// longestPath bounds the search for a destination's end.
const longestPath = 512

// destinationAt returns a link's destination, and the part of it before any fragment or query.
func destinationAt(source []byte, start int) (destination, file text.Range) {
	rest, ends := source[start:min(start+longestPath, len(source))], " \t\r\n)"
	if bytes.HasPrefix(rest, []byte("<")) {
		start, rest, ends = start+1, rest[1:], ">\n"
	}
	if end := bytes.IndexAny(rest, ends); end >= 0 {
		rest = rest[:end]
	}
	destination = text.Range{Start: start, End: start + len(rest)}
	if end := bytes.IndexAny(rest, "#?"); end >= 0 {
		rest = rest[:end]
	}
	return destination, text.Range{Start: start, End: start + len(rest)}
}

var standIn = text.Pattern(`(?i)\.\.\.|…|path/to|\b(?:your|my|foo|bar|xxx+|nnn+|yyyy|filename)(?:\b|_)|[-_]name\.|^www\.|^[\w.-]+\.(?:com|org|io|dev|net|ai)(?:/|$)`)

// isFilePath rules out addresses, absolute paths, patterns and a bare word such as "url".
func isFilePath(target string) bool {
	return strings.ContainsAny(target, "./") && !strings.ContainsAny(target[:1], "/~@") && !strings.ContainsAny(target, ":{}<>[]($*|\\\"'`")
}

// locate looks for a target from each folder that it could be relative to. Found is also
// set where there is no telling. If it is not, spelling is the target in the case that exists.
func locate(p *Pass, target string) (spelling string, found bool) {
	if p.Repo.Exists(path.Join(path.Dir(p.File.Path), target)) {
		return "", true
	}
	bases := linkBases(p)
	if slices.ContainsFunc(bases, func(base string) bool { return p.Repo.Exists(path.Join(base, target)) }) {
		return "", true
	}
	for _, base := range bases {
		if actual, exists := p.Repo.Spelling(path.Join(base, target)); exists {
			if spelling = respell(target, actual); spelling != target && p.Repo.Exists(path.Join(base, spelling)) {
				return spelling, false
			}
		}
	}
	// With no extension, it is as likely a route or a page of a wiki.
	isRoute := !strings.HasSuffix(target, "/") && path.Ext(target) == ""
	return "", isRoute || standIn().MatchString(target) || cannotTell(p.Repo, path.Join(bases[0], target))
}

// linkBases are the file's folder, those of its links, and every folder above it.
var linkBases = perFile(func(p *Pass) (bases []string) {
	for _, name := range p.File.Paths {
		bases = append(bases, path.Dir(name))
	}
	if onDisk, err := p.Repo.Resolve(p.File.Path); err == nil && onDisk != p.File.Path {
		bases = append(bases, path.Dir(onDisk))
	}
	return slices.AppendSeq(bases, repo.Upward(path.Dir(bases[0])))
})

// respell gives the last parts of target the spelling of the last parts of actual.
func respell(target, actual string) string {
	parts, onDisk := strings.Split(target, "/"), strings.Split(actual, "/")
	for i := len(parts) - 1; i >= 0 && len(onDisk) > 0 && parts[i] != ".."; i-- {
		if parts[i] != "" && parts[i] != "." {
			parts[i], onDisk = onDisk[len(onDisk)-1], onDisk[:len(onDisk)-1]
		}
	}
	return strings.Join(parts, "/")
}

// cannotTell reports whether a missing file lies outside the repository, is built or private, or is in a submodule that is not checked out.
func cannotTell(r *repo.Repo, name string) bool {
	if _, err := r.Resolve(name); !errors.Is(err, fs.ErrNotExist) || r.Ignored(name, false) || r.Ignored(name, true) {
		return true
	}
	for dir := range repo.Upward(path.Dir(name)) {
		if r.IsDir(dir) {
			modules, _ := r.Read(".gitmodules")
			return len(r.List(dir)) == 0 && bytes.Contains(modules, []byte(dir))
		}
	}
	return false
}

// Of one file's broken links, the first mostSearches get a search for the name that was
// meant. From manyLinks on, those into one missing folder are one finding.
const (
	mostSearches = 50
	manyLinks    = 3
)

func checkBrokenLinks(p *Pass) {
	var broken []deadPath
	seen, perFolder := map[string]bool{}, map[string]int{}
	for _, dead := range deadPaths(p) {
		if target := path.Clean(dead.target); dead.spelling == "" && !seen[target] {
			seen[target], broken = true, append(broken, dead)
			perFolder[path.Dir(target)]++
		}
	}
	broken = reportOtherLayout(p, broken)
	for i, dead := range broken {
		folder := path.Dir(path.Clean(dead.target))
		switch {
		case perFolder[folder] == 0:
		case perFolder[folder] >= manyLinks && !p.Repo.IsDir(path.Join(path.Dir(p.File.Path), folder)) && !p.Repo.IsDir(folder):
			p.Report(dead.at, "the folder %s does not exist, and %d files in it are named", folder, perFolder[folder]).causedBy(meantPath(p, folder))
			perFolder[folder] = 0
		default:
			finding := p.Report(dead.at, "%s does not exist", dead.target)
			if finding.causedBy(meantPath(p, dead.target)); i < mostSearches {
				suggestTarget(p, finding, dead)
			}
		}
	}
}

// climbsOut matches a link to above the folder of skills, or to a skill in a category.
var climbsOut = text.Pattern(`^\.\./\.\./|^\.\./[^/]+/[^/]+/SKILL\.md$`)

// reportOtherLayout reports, as one, the links of a published skill that climb out of its collection, and returns
// the rest. They were written for the tree that the skill was copied from, and so were those of the skills beside it.
func reportOtherLayout(p *Pass, broken []deadPath) (rest []deadPath) {
	if len(broken) == 0 || !isPublished(p) {
		return broken
	}
	var outward []deadPath
	for _, dead := range broken {
		if climbsOut().MatchString(dead.target) {
			outward = append(outward, dead)
		} else {
			rest = append(rest, dead)
		}
	}
	if len(outward) > 0 {
		p.Report(outward[0].at, "%s does not exist%s", outward[0].target, inAll(len(outward))).
			WithHelp("an installer copies only the skill's folder: bundle the file, or link to its address").causedBy(shelfOf(p.File.Path))
	}
	return rest
}

// meantPath is where a missing target would be, from the root.
func meantPath(p *Pass, target string) string {
	top, _, inFolder := strings.Cut(target, "/")
	if inFolder && top != "." && top != ".." && !hasEntry(p, top) && p.Repo.IsDir(top) && !slices.Contains(bundleFolders, top) {
		return path.Clean(target)
	}
	return path.Join(path.Dir(p.File.Path), target)
}

func suggestTarget(p *Pass, finding *Finding, dead deadPath) {
	dir, base := path.Split(dead.target)
	var siblings []string
	for _, entry := range p.Repo.List(path.Join(path.Dir(p.File.Path), dir)) {
		siblings = append(siblings, entry.Name)
	}
	if meant, ok := text.Nearest(base, siblings); ok && meant != base {
		finding.WithHelp("did you mean " + strconv.Quote(dir+meant) + "?").WithFix(p.Choice("link to "+dir+meant, retarget(p, dead, dir+meant)))
	}
}

func checkLinkCase(p *Pass) {
	edits := map[string][]edit.Edit{}
	for _, dead := range deadPaths(p) {
		if dead.spelling != "" {
			edits[dead.target] = append(edits[dead.target], retarget(p, dead, dead.spelling))
		}
	}
	for _, dead := range deadPaths(p) {
		if all := edits[dead.target]; len(all) > 0 && all[0].Range == dead.at {
			p.Report(dead.at, "%s is spelt %s on disk, so it is not found on Linux", dead.target, dead.spelling).
				WithFix(p.Safe("spell it "+dead.spelling, all...))
		}
	}
}

// retarget writes a new target, escaped if the old one was.
func retarget(p *Pass, dead deadPath, target string) edit.Edit {
	if dead.at.Of(p.Source) != dead.target || strings.Contains(target, " ") && !strings.Contains(dead.target, " ") {
		target = (&url.URL{Path: target}).EscapedPath()
	}
	return edit.Replace(dead.at, target)
}
