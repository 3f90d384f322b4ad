package skill

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"skillbench/core/contract"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/repo"
)

// Summary is what a list shows of a skill. It holds none of the file.
type Summary struct {
	Name        string `json:"name"`
	Path        string `json:"file"`
	Description string `json:"description"`
	// Hosts load the skill from where it stands. A Published one is in no host's folder, and loads once installed.
	Hosts     hosts.Set `json:"hosts"`
	Published bool      `json:"published"`
	// Tokens estimates the whole file, read when the skill is used. ListingTokens is its name and description, in every conversation.
	Tokens        int             `json:"tokens"`
	ListingTokens int             `json:"listing_tokens"`
	Slots         []contract.Slot `json:"slots"`
	// Problem says why the file or its front matter could not be read.
	Problem string `json:"problem,omitempty"`
}

// Summarize reads a skill.
func Summarize(r *repo.Repo, file *inventory.File) Summary {
	doc, err := markdown.Read(r, file.Path)
	if err != nil {
		summary := unread(file)
		summary.Problem = err.Error()
		return summary
	}
	return SummarizeDoc(r, file, doc)
}

// unread is what a skill's path alone says of it.
func unread(file *inventory.File) Summary {
	return Summary{Name: cmp.Or(FolderName(file.Path), file.Path), Path: file.Path, Slots: []contract.Slot{}}
}

// SummarizeDoc is Summarize for a skill that has been read.
func SummarizeDoc(r *repo.Repo, file *inventory.File, doc *markdown.Doc) Summary {
	summary := unread(file)
	if _, err := doc.Front.Fields(); err != nil {
		summary.Problem = "the front matter is not valid YAML: " + err.Error()
	}
	s := New(file, doc)
	summary.Name, summary.Description = cmp.Or(s.Text("name"), summary.Name), s.Text("description")
	summary.Hosts = s.Loaders(r)
	summary.Published = !slices.ContainsFunc(s.Locations, func(at hosts.Location) bool { return at.Look != 0 })
	summary.Tokens, summary.ListingTokens = Tokens(doc.Source), Tokens([]byte(summary.Name+" "+summary.Description))
	for _, ref := range References(doc) {
		summary.Slots = append(summary.Slots, ref.Slot)
	}
	slices.SortFunc(summary.Slots, contract.Slot.Compare)
	summary.Slots = slices.Compact(summary.Slots)
	return summary
}

// References returns the slots that a skill's body names. "Commands > Export" is taken for a menu path.
func References(doc *markdown.Doc) []contract.Reference {
	return slices.DeleteFunc(contract.References(doc.Source, doc.BodyStart), func(ref contract.Reference) bool {
		_, misspelt := ref.Slot.Misspelt()
		return ref.Form == contract.Short && ref.Slot.Tier() == contract.Custom && !misspelt
	})
}

// Tokens estimates what text costs a model: a token for four ASCII characters, and one for each other character.
func Tokens(source []byte) int {
	ascii, other := 0, 0
	for _, b := range source {
		switch {
		case b == '\r':
		case b < utf8.RuneSelf:
			ascii++
		case utf8.RuneStart(b):
			other++
		}
	}
	return (ascii+3)/4 + other
}
