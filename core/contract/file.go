package contract

import (
	"slices"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/text"
)

// File is one AGENTS.md, read as a contract.
type File struct {
	Doc *markdown.Doc
	// Section is nil where the file has no contract section.
	Section *markdown.Section
	// Entries are the section's keyed entries in order. A slot may have several.
	Entries []Entry

	groups []group
	// deciding holds the index of the entry that decides each slot.
	deciding map[Slot]int
}

// Entry is a table row, list item or bold-label line that names a slot.
type Entry struct {
	Slot Slot
	Binding
	Place text.Place
	// Label is where the slot is named, and Value the bytes that hold the binding, backticks included.
	Label, Value text.Range

	value value
	group group
}

// group is a run of entries in one form, which a new entry can join.
type group interface {
	// block is the table, list or paragraph.
	block() ast.Node
	add(slot Slot, b Binding) edit.Edit
	// replace puts written text in place of a range of one entry's value.
	replace(v value, span text.Range, written string) edit.Edit
}

// Parse finds a document's contract section and its entries.
func Parse(doc *markdown.Doc) *File {
	if !commandsWord().Match(doc.Body()) {
		return &File{Doc: doc}
	}
	sections := doc.Sections()
	for _, isContract := range []func(*markdown.Doc, markdown.Section) *File{headedCommands, aboutCommands} {
		for _, section := range sections {
			if file := isContract(doc, section); file != nil {
				return file
			}
		}
	}
	return &File{Doc: doc}
}

func readSection(doc *markdown.Doc, section markdown.Section) *File {
	f := &File{Doc: doc, Section: &section}
	for block := range blocksAboutWork(doc, section) {
		if paragraph, ok := block.(*ast.Paragraph); ok {
			f.readBoldLines(paragraph)
		}
		if block.Kind() == ast.KindBlockquote {
			continue
		}
		for node := range markdown.Nodes[ast.Node](block) {
			switch node := node.(type) {
			case *east.Table:
				f.readTable(node)
			case *ast.List:
				f.readList(node)
			}
		}
	}
	// "Format: two spaces" is an entry only among entries that state commands.
	f.Entries = slices.DeleteFunc(f.Entries, func(entry Entry) bool {
		g, inLines := entry.group.(*lines)
		return inLines && !g.hasModel()
	})
	slices.SortStableFunc(f.Entries, func(a, b Entry) int { return a.Label.Start - b.Label.Start })
	f.deciding = map[Slot]int{}
	for i, entry := range f.Entries {
		if first, named := f.deciding[entry.Slot]; !named || f.Entries[first].State == Unbound && entry.State != Unbound {
			f.deciding[entry.Slot] = i
		}
	}
	return f
}

func (f *File) addEntry(slot Slot, label text.Range, v value, g group) {
	f.Entries = append(f.Entries, Entry{slot, v.Binding, f.Doc.Place(v.core.Start), label, v.core, v, g})
}

// Entry returns the entry that decides a slot: the first that binds it, else the first that names it.
func (f *File) Entry(slot Slot) (Entry, bool) {
	if index, named := f.deciding[slot]; named {
		return f.Entries[index], true
	}
	return Entry{Slot: slot, Binding: Nothing()}, false
}
