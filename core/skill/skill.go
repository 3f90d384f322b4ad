// Package skill reads an Agent Skill, and says which hosts load it.
package skill

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// The specification's limits, in characters.
const (
	MaxName          = 64
	MaxDescription   = 1024
	MaxCompatibility = 500
)

// The specification's advice on size.
const (
	AdvisedLines  = 500
	AdvisedTokens = 5000
)

// Keys returns the front matter keys that the specification or a host documents. Do not change the result.
func Keys() []string { return documentedKeys() }

var documentedKeys = sync.OnceValue(func() []string {
	keys := []string{"name", "description", "license", "compatibility", "metadata", "allowed-tools"}
	for _, host := range hosts.Table {
		keys = append(keys, host.SkillKeys...)
	}
	return keys
})

// Skill is one SKILL.md.
type Skill struct {
	*inventory.File
	Doc *markdown.Doc
	// Fields is nil unless the front matter is a map.
	Fields *tree.Node
	// Locations has one entry for each of Paths.
	Locations []hosts.Location
}

// New reads a skill's front matter.
func New(file *inventory.File, doc *markdown.Doc) *Skill {
	s := &Skill{File: file, Doc: doc}
	if fields, _ := doc.Front.Fields(); fields.Is(tree.Map) {
		s.Fields = fields
	}
	for _, name := range file.Paths {
		s.Locations = append(s.Locations, hosts.Locate(name))
	}
	return s
}

// Text returns a field's trimmed text, or "".
func (s *Skill) Text(key string) string { return strings.TrimSpace(s.Fields.Get(key).Text()) }

// Length returns how many characters a field's text has.
func (s *Skill) Length(key string) int { return utf8.RuneCountInString(s.Text(key)) }

// IsCollection reports whether a field is a list or a map.
func (s *Skill) IsCollection(key string) bool {
	return s.Fields.Get(key).Is(tree.List) || s.Fields.Get(key).Is(tree.Map)
}

// Folder is the name that the skill's place gives it, or "" for one that stands for its whole repository.
func (s *Skill) Folder() string { return FolderName(s.Path) }

// FolderName is the name that a skill has by its place: its folder's, or a loose file's own.
func FolderName(file string) string {
	switch dir, base := path.Dir(file), path.Base(file); {
	case !strings.EqualFold(base, inventory.SkillFile):
		return strings.TrimSuffix(base, path.Ext(base))
	case dir == "." || dir == "skills" || path.Base(dir) == "docs" && path.Base(path.Dir(dir)) != "skills":
		return ""
	default:
		return path.Base(dir)
	}
}

// NamedAsFolder reports whether the name is that of a folder through which the skill is seen.
func (s *Skill) NamedAsFolder() bool {
	name := norm.NFKC.String(s.Text("name"))
	return slices.ContainsFunc(s.Paths, func(file string) bool { return norm.NFKC.String(FolderName(file)) == name })
}

// Published reports whether the skill is kept for others to install, rather than in a host's folder.
func (s *Skill) Published() bool { return s.Locations[0].Look == 0 }

// Catalogued reports whether a published skill is filed under a category, rather than in a skills folder or at the top.
func (s *Skill) Catalogued() bool {
	above := path.Dir(path.Dir(s.Path))
	return s.Published() && above != "." && !strings.HasSuffix(above, "skills")
}

// Audience is the hosts that could load the skill: those that search its folders, or all for a published one.
func (s *Skill) Audience() hosts.Set {
	if s.Published() {
		return hosts.All
	}
	var audience hosts.Set
	for _, at := range s.Locations {
		audience |= at.Look
	}
	return audience
}

// Loaders is the hosts that find the skill where it stands, and do not skip it.
func (s *Skill) Loaders(r *repo.Repo) hosts.Set {
	var found hosts.Set
	for i, name := range s.Paths {
		switch entry, _ := r.Lookup(name); {
		case path.Base(name) != inventory.SkillFile:
		case entry.IsSymlink():
			found |= s.Locations[i].Find &^ hosts.SkipLinkedFile
		default:
			found |= s.Locations[i].Find
		}
	}
	return found &^ s.skippers()
}

func (s *Skill) skippers() (skip hosts.Set) {
	when := func(fault bool, by hosts.Set) {
		if fault {
			skip |= by
		}
	}
	when(text.BOMLength(s.Doc.Source) > 0, hosts.SkipBOM)
	when(s.Doc.Front == nil, hosts.SkipNoFrontMatter)
	when(s.DelimiterPadding() != text.Range{}, hosts.SkipPaddedDelimiter)
	if _, err := s.Doc.Front.Fields(); err != nil {
		return skip | hosts.SkipBadYAML
	}
	when(s.Text("name") == "", hosts.SkipNoName)
	when(s.Length("name") > MaxName, hosts.SkipLongName)
	when(!IsASCII(s.Text("name")), hosts.SkipNonASCIIName)
	when(slices.Contains(hosts.ReservedNames, s.Text("name")), hosts.SkipReservedName)
	when(s.Text("description") == "", hosts.SkipNoDescription)
	when(s.Length("description") > MaxDescription, hosts.SkipLongDescription)
	when(s.IsCollection("argument-hint"), hosts.SkipListHint)
	when(s.Text("metadata") != "", hosts.SkipScalarMetadata)
	return skip
}

// DelimiterPadding returns the blanks after the front matter's opening hyphens, or the zero Range.
func (s *Skill) DelimiterPadding() text.Range {
	if s.Doc.Front == nil {
		return text.Range{}
	}
	start := text.BOMLength(s.Doc.Source) + len("---")
	if end := len(bytes.TrimRight(s.Doc.Source[:s.Doc.Front.YAML.Start], "\r\n")); end > start {
		return text.Range{Start: start, End: end}
	}
	return text.Range{}
}

// IsASCII reports whether s has only ASCII characters.
func IsASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// NameFault says how a name breaks the specification, to follow "the name", or returns "".
func NameFault(name string) string {
	name = norm.NFKC.String(name)
	switch {
	case name == "":
		return "is empty"
	case utf8.RuneCountInString(name) > MaxName:
		return "is over 64 characters"
	case strings.ContainsFunc(name, func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }):
		return "may hold only lower-case letters, digits and hyphens"
	case strings.ToLower(name) != name:
		return "has capital letters"
	case strings.HasPrefix(name, "-") || strings.HasSuffix(name, "-") || strings.Contains(name, "--"):
		return "has a hyphen at an end, or two together"
	}
	return ""
}

// Slug turns words into a name: "PDF Tools" is "pdf-tools".
func Slug(words string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}
