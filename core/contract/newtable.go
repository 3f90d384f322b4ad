package contract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"skillbench/core/edit"
	"skillbench/core/markdown"
)

const (
	title   = "# AGENTS.md"
	heading = "## Commands"
	opening = "Skills refer to these commands by name; if an entry is missing, ask instead of guessing."
)

// addTable starts a table in the contract section, or a section if there is none.
func (e Editor) addTable(f *File, generated []generatedBlock) (*File, error) {
	added := []string{"| Name | Tier | Placeholder | Command |", "| --- | --- | --- | --- |"}
	if len(f.groups) == 0 {
		added = append([]string{opening, ""}, added...)
	}
	if len(f.groups) == 0 && !e.Nested {
		for _, slot := range RequiredSlots {
			added = append(added, fmt.Sprintf("| %s | %s | `{{%s}}` | TODO |", slot, Required, slot.Placeholder()))
		}
	}
	at := f.tableOffset(generated)
	if f.Section == nil {
		at, added = f.sectionOffset(generated), append([]string{heading, ""}, added...)
	}
	if strings.TrimSpace(string(f.Doc.Body())) == "" {
		added = append([]string{title, ""}, added...)
	}
	if block, inside := blockAt(generated, at-1); inside && (!block.closed || at < block.End) {
		if err := e.allow(f, generated, at-1); err != nil {
			return nil, err
		}
	}
	return f.edited(edit.InsertBlock(f.Doc.Source, at, added...))
}

// tableOffset is under the section's heading, or after the generated block that holds its commands.
func (f *File) tableOffset(generated []generatedBlock) int {
	if f.Section == nil {
		return 0
	}
	at := f.Doc.BlockEnd(f.Section.Heading)
	owned := f.Section.Start
	if len(f.groups) > 0 {
		owned = f.Doc.BlockStart(f.groups[0].block())
	}
	if block, inside := blockAt(generated, owned); inside && block.End <= f.Section.End {
		return block.End
	}
	return at
}

// sectionOffset is before the first ## section, since Codex stops reading at 32 KiB, and outside generated blocks.
func (f *File) sectionOffset(generated []generatedBlock) int {
	at := len(f.Doc.Source)
	sections := f.Doc.Sections()
	index := slices.IndexFunc(sections, func(s markdown.Section) bool { return s.Level == 2 })
	if index < 0 {
		index = slices.IndexFunc(sections, func(s markdown.Section) bool { return s.Level == 1 && s.Start > sections[0].Start })
	}
	if index >= 0 {
		at = sections[index].Start
		// An anchor or comment that touches the heading belongs to it, unless it closes a block.
		above := sections[index].Heading.PreviousSibling()
		if _, closes := blockAt(generated, at-1); above != nil && above.Kind() == ast.KindHTMLBlock && f.Doc.BlockEnd(above) == at && !closes {
			at = f.Doc.BlockStart(above)
		}
	}
	if block, inside := blockAt(generated, at); inside && block.closed {
		return block.Start
	}
	return at
}
