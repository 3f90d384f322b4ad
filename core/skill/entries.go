package skill

import (
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// Entry is a "key: value" of the front matter as it is written, which need not be valid YAML.
type Entry struct {
	Key    string
	Indent int
	// Name is the key's bytes. Value runs from after the colon's blanks to the end of its last line.
	Name, Value text.Range
}

var keyLine = text.Pattern(`^( *)([A-Za-z_][\w./-]*) *:(?:[ \t]+|$)`)

// Entries splits front matter by lines. A key with no text of its own is followed by the entries below it.
func Entries(doc *markdown.Doc) []Entry {
	if doc.Front == nil {
		return nil
	}
	var entries []Entry
	open := false
	for at := doc.Front.YAML.Start; at < doc.Front.YAML.End; at = text.NextLine(doc.Source, at) {
		line := strings.TrimRight(text.LineAt(doc.Source, at).Of(doc.Source), " \t")
		content := strings.TrimLeft(line, " \t")
		indent, key := len(line)-len(content), keyLine().FindStringSubmatchIndex(line)
		if content == "" {
			continue
		}
		if open {
			last := &entries[len(entries)-1]
			empty := last.Value.Start == last.Value.End
			if empty && key == nil && indent > last.Indent && !strings.ContainsAny(content[:1], "-#[{") {
				last.Value = text.Range{Start: at + indent, End: at + len(line)}
				continue
			}
			if !empty && (indent > last.Indent || key == nil && last.Indent == 0 && content[0] != '#') {
				last.Value.End = at + len(line)
				continue
			}
		}
		if open = key != nil; open {
			entries = append(entries, Entry{line[key[4]:key[5]], indent, text.Range{Start: at + key[4], End: at + key[5]}, text.Range{Start: at + key[1], End: at + len(line)}})
		}
	}
	return entries
}

// FindEntry returns the last entry with a key at the top level, since that is the one that counts.
func FindEntry(doc *markdown.Doc, key string) (found Entry, ok bool) {
	entries := Entries(doc)
	for _, entry := range entries {
		if entry.Key == key && entry.Indent == entries[0].Indent {
			found, ok = entry, true
		}
	}
	return found, ok
}
