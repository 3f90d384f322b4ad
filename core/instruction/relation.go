package instruction

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/repo"
)

// Relation is how a host's own file stands to an AGENTS.md that it does not load.
type Relation uint8

const (
	// Hides is a file that keeps the host from instructions meant for it.
	Hides Relation = iota
	// Rivals is a whole guide in its own right. The two may be for different readers.
	Rivals
	// Covers is a file that leaves the host nothing to gain from an import.
	Covers
)

const (
	// maxPointerLines is the length of a file that is there to send its reader to another.
	maxPointerLines = 8
	// minGuide is the size of a whole guide. One that builds on another file names it within that many bytes.
	minGuide = 2 << 10
	// maxImport is the size past which a file that is pointed to is better read on demand.
	maxImport = 40 << 10
)

// Relate compares a host's own file with the AGENTS.md in dir.
func Relate(r *repo.Repo, dir, own string) Relation {
	agents, err := markdown.Read(r, Agents(r, dir))
	if err != nil {
		return Covers
	}
	source, _ := r.Read(own)
	guide, name := string(source), path.Base(own)
	total, missing := countLines(agents, guide, name)
	pointsBack := agents.Has(name) && total <= maxPointerLines && missing < total
	pointsOn := strings.Contains(guide[:min(len(guide), minGuide)], contract.FileName)
	nearCopy := missing*10 <= total
	switch {
	case missing == 0, pointsOn && len(agents.Source) > maxImport:
		return Covers
	case lacksCommands(agents, guide):
		return Hides
	case pointsBack, nearCopy:
		return Covers
	case len(guide) > minGuide && !pointsOn:
		return Rivals
	}
	return Hides
}

// countLines counts the lines of AGENTS.md that say something, and those that the guide lacks and that do not name it.
func countLines(agents *markdown.Doc, guide, name string) (total, missing int) {
	known := map[string]bool{}
	for line := range strings.Lines(guide) {
		known[neutral(line)] = true
	}
	for line := range strings.Lines(string(agents.Body())) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		total++
		if !known[neutral(line)] && !strings.Contains(line, name) {
			missing++
		}
	}
	return total, missing
}

var hostWords = strings.NewReplacer("claude code", "", "claude", "", "gemini cli", "", "gemini", "", "codex", "", "agents", "")

// neutral drops what differs between two hosts' copies of one line.
func neutral(line string) string { return hostWords.Replace(strings.ToLower(strings.TrimSpace(line))) }

func lacksCommands(agents *markdown.Doc, guide string) bool {
	return slices.ContainsFunc(contract.Parse(agents).Entries, func(e contract.Entry) bool { return !strings.Contains(guide, e.Command) })
}
