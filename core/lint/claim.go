package lint

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/inventory"
	"skillbench/core/repo"
	"skillbench/core/text"
)

var (
	// hedges are words that give an example, or say that the file is to be made or may be absent.
	hedges = []string{
		"e.g", "example", "examples", "such", "like", "if", "optional", "optionally", "no", "not", "never", "new", "own", "your", "project's", "❌", "✅", ">",
		"create", "creates", "created", "generated", "write", "written", "save", "saved", "add", "output", "--output", "-o", "touch", "cp", "mv", "chmod", "cd",
	}
	// invoked ends where a script's name would follow.
	invoked = text.Pattern("(?i)(?:(?:^|[^\\w.])(?:run|execute|call|use|read|see|python3?|node|bash|sh|bun|tsx|ruby|pwsh):? +[`\"]?(?:\\./)?|^\\s*\\./)$")
	// notYet says that a linked file is still to come, or may be absent.
	notYet = []string{"planned", "coming soon", "to be created", "to be written", "to be added", "if it exists", "if present", "if available", "if installed", "when available"}
)

func isPublished(p *Pass) bool { return p.File.Is(inventory.Skill) && skillOf(p).Published() }

// isPromised reports whether a link says that this repository has the file.
func isPromised(p *Pass, at text.Range, target string) bool {
	before, after := nearby(p.Source, at)
	line := strings.ToLower(before + after)
	if slices.ContainsFunc(notYet, func(words string) bool { return strings.Contains(line, words) }) || isMade(p, target) {
		return false
	}
	top, below, inFolder := strings.Cut(path.Clean(target), "/")
	switch {
	case !inFolder || !isPublished(p):
		return true
	case top == "..":
		// Installing a catalogue puts the skills of all its categories side by side.
		return !skillOf(p).Catalogued() || !existsBelow(p, path.Dir(path.Dir(path.Dir(p.File.Path))), below)
	}
	// Configuration and source are those of the project that the skill is used on.
	return top != "src" && top[0] != '.' || hasEntry(p, top)
}

// Only so much of a file, and so many mentions in it, are searched again for each missing path.
const (
	searchedBytes    = 64 << 10
	searchedMentions = 20
)

// isMade reports whether the text has a step that writes the file.
func isMade(p *Pass, target string) bool {
	if target = strings.TrimLeft(path.Clean(target), "./"); target == "" || len(p.Source) > searchedBytes {
		return false
	}
	seen := 0
	for at := range occurrences(p, target) {
		before, _ := nearby(p.Source, text.Range{Start: at, End: at})
		if endsInMaking(before) {
			return true
		}
		if seen++; seen == searchedMentions {
			break
		}
	}
	return false
}

// endsInMaking reports whether the name of a file to write would follow the text.
func endsInMaking(before string) bool {
	rest, last := cutLastWord(strings.TrimRight(strings.ToLower(before), "`\"./"))
	for text.Among(last, "to as it") {
		rest, last = cutLastWord(rest)
	}
	// At the start of a line, > opens a quotation.
	return last == ">" && strings.Trim(rest, " >") != "" || text.Among(last, "create creates generate generates touch write writes save saves")
}

func cutLastWord(s string) (rest, last string) {
	s = strings.TrimRight(s, " ")
	start := strings.LastIndexByte(s, ' ') + 1
	return s[:start], s[start:]
}

// isClaim reports whether the text says that the skill has a file, rather than giving an example.
func isClaim(p *Pass, mention bundledPath) bool {
	before, after := nearby(p.Source, mention.at)
	used := mention.explicit || invoked().MatchString(before)
	// A skill about skills is full of made-up bundles.
	aboutSkills := strings.Contains(skillOf(p).Folder(), "skill") || strings.Contains(skillOf(p).Text("description"), "skills")
	// Any project has a scripts folder, so a script that a published skill does not run is its own only where it heads an item of a list.
	inScripts := strings.HasPrefix(mention.target, "scripts/") && isPublished(p)
	if !used && (!mention.hasFolder || aboutSkills || inScripts && !opensItem(before)) || isHedged(before+" "+after) {
		return false
	}
	// Below a folder that it does not have, a published skill speaks of a copy in the user's project.
	if !mention.explicit && inScripts && !p.Repo.IsDir(path.Join(path.Dir(p.File.Path), path.Dir(mention.target))) {
		return false
	}
	region, _ := codeAt(p, mention.at.Start)
	return (!region.fence || used && region.isShell()) && !isMade(p, mention.target)
}

func opensItem(before string) bool {
	return strings.ContainsAny(before, "-*|#") && strings.Trim(before, "-*|#` \t./") == ""
}

func isHedged(line string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(line)) {
		if slices.Contains(hedges, strings.Trim(word, "()*_.,:;")) {
			return true
		}
	}
	return false
}

// mostNeighbours bounds the search beside a skill.
const mostNeighbours = 200

// existsNearby reports whether a path is in a sibling skill or a top-level folder, which the prose may have named.
func existsNearby(p *Pass, target string) bool {
	return existsBelow(p, path.Dir(path.Dir(p.File.Path)), target) || existsBelow(p, ".", target)
}

// existsBelow reports whether a path is in one of the folders in dir.
func existsBelow(p *Pass, dir, target string) bool {
	entries := p.Repo.List(dir)
	return len(entries) <= mostNeighbours && !strings.HasPrefix(target, "../") && slices.ContainsFunc(entries, func(entry repo.Entry) bool {
		return p.Repo.Exists(path.Join(dir, entry.Name, target))
	})
}
