package skill

import (
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// textKeys hold text, even where it is written with brackets.
var textKeys = []string{"name", "description", "argument-hint", "when_to_use", "compatibility", "license", "short-description"}

// Quote makes an entry's value a string of exactly the words that were written.
func Quote(source []byte, entry Entry) edit.Edit {
	return SetValue(source, entry, quoted(entry.Value.Of(source), entry.Indent, text.LineEnding(source)))
}

// SetValue replaces an entry's value with YAML.
func SetValue(source []byte, entry Entry, yaml string) edit.Edit {
	if source[entry.Value.Start-1] == ':' {
		yaml = " " + yaml
	}
	return edit.Replace(entry.Value, yaml)
}

// Scalar writes words on one line as a YAML string, plain where that reads back the same.
func Scalar(words, ending string) string {
	words = text.Squish(words)
	if node, _ := tree.YAML([]byte("key: " + words)); node.Get("key").Is(tree.String) && node.Get("key").Value == words {
		return words
	}
	return quoted(words, 0, ending)
}

// quoted picks the form that needs no escapes, so the author's text stays searchable.
func quoted(words string, indent int, ending string) string {
	switch {
	case strings.Contains(words, "\n"):
	case !strings.ContainsAny(words, `"\`):
		return `"` + words + `"`
	case !strings.Contains(words, "'"):
		return "'" + words + "'"
	}
	lines := strings.Split(words, "\n")
	for i := range lines {
		if lines[i] = strings.TrimSpace(lines[i]); lines[i] != "" {
			lines[i] = strings.Repeat(" ", indent+2) + lines[i]
		}
	}
	return ">-" + ending + strings.Join(lines, ending)
}

// Repair is how to make broken front matter valid by quoting values.
type Repair struct {
	// Entries are those that do not parse, each with its edit.
	Entries []Entry
	Edits   []edit.Edit
}

// Repairs finds the values that break the front matter. It fails unless quoting them mends it all.
func Repairs(doc *markdown.Doc) (Repair, bool) {
	var repair Repair
	for _, entry := range Entries(doc) {
		value := entry.Value.Of(doc.Source)
		if value == "" || parses(doc.Source, entry) || isAlias(doc, value) {
			continue
		}
		if !meantAsText(entry.Key, value) {
			return Repair{}, false
		}
		repair.Entries = append(repair.Entries, entry)
		repair.Edits = append(repair.Edits, SetValue(doc.Source, entry, quoted(unwrap(value), entry.Indent, text.LineEnding(doc.Source))))
	}
	if len(repair.Edits) == 0 {
		return Repair{}, false
	}
	mended, err := markdown.Open(doc.Path, edit.Splice(doc.Source[:doc.Front.End], repair.Edits...))
	if err != nil {
		return Repair{}, false
	}
	fields, _ := mended.Front.Fields()
	return repair, fields.Is(tree.Map)
}

func parses(source []byte, entry Entry) bool {
	_, err := tree.YAML(source[entry.Name.Start-entry.Indent : entry.Value.End])
	return err == nil
}

func isAlias(doc *markdown.Doc, value string) bool {
	return value[0] == '*' && len(value) > 1 && strings.Contains(doc.Front.YAML.Of(doc.Source), "&"+value[1:])
}

var (
	blockHeader = text.Pattern(`^[|>][-+0-9]*\s*\n`)
	strayKey    = text.Pattern(`\n\s*([\w-]+)\s*[:：=]`)
)

// meantAsText rules out a broken list or block, and a value that has swallowed a badly written key.
func meantAsText(key, value string) bool {
	for _, stray := range strayKey().FindAllStringSubmatch(value, -1) {
		if slices.Contains(Keys(), stray[1]) {
			return false
		}
	}
	return !blockHeader().MatchString(value) && (slices.Contains(textKeys, key) || !strings.ContainsAny(value[:1], "[{") && !strings.Contains(value, "\n"))
}

// unwrap drops quotes that were meant to enclose the whole value, as in 'it's here', but not those of "a" or "b".
func unwrap(value string) string {
	quote := value[:1]
	if len(value) < 2 || quote != `"` && quote != "'" || !strings.HasSuffix(value, quote) {
		return value
	}
	inner := value[1 : len(value)-1]
	if first := strings.Index(inner, quote); first > 0 && inner[first-1] != ' ' && inner[first-1] != '\\' && strings.Count(inner, quote)%2 == 0 && strings.IndexAny(inner[first+1:], " ,") == 0 {
		return value
	}
	if quote == "'" {
		return strings.ReplaceAll(inner, "''", "'")
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}
