package hosts

import (
	"path"
	"strings"
)

// The hosts that skip a skill for each fault. Unconfirmed behaviour is left out.
const (
	SkipBOM             = Codex | Gemini
	SkipNoFrontMatter   = Codex | Gemini | OpenCode
	SkipPaddedDelimiter = Gemini
	SkipBadYAML         = Codex | OpenCode
	SkipNoName          = Gemini | OpenCode
	SkipLongName        = Codex
	SkipNonASCIIName    = Copilot
	SkipReservedName    = Claude
	SkipNoDescription   = Codex | Gemini | OpenCode
	SkipLongDescription = Copilot
	SkipListHint        = Copilot
	SkipScalarMetadata  = Codex
	SkipLinkedFile      = Codex
)

// ReservedNames are the skill names that Claude Code keeps for itself.
var ReservedNames = []string{"synced", "anthropic-skills"}

// ListingLimit is how many characters of description and when_to_use Claude Code shows the model.
const ListingLimit = 1536

// Location is where a skill stands among the hosts' folders.
type Location struct {
	// Scope is the folder that holds the host's, such as "packages/web", and Folder the host's, such as ".claude/skills".
	Scope, Folder string
	// Category is the folders between Folder and the skill's own.
	Category string
	// Look is the hosts that search Folder, and Find those that search deep enough.
	Look, Find Set
}

// Locate places a skill's file. Outside every host's folder, the Location is zero.
func Locate(file string) Location {
	var at Location
	for _, host := range Table {
		for _, folder := range host.SkillFolders {
			scope, below, found := strings.Cut(file, folder)
			if !found || !strings.HasPrefix(below, "/") || scope != "" && !strings.HasSuffix(scope, "/") || at.Folder != "" && at.Folder != folder {
				continue
			}
			at.Scope, at.Folder, at.Category = path.Clean(scope), folder, path.Dir(path.Dir(below))[1:]
			if at.Look |= host.Set; strings.Count(below, "/")-1 <= host.Depth {
				at.Find |= host.Set
			}
		}
	}
	return at
}
