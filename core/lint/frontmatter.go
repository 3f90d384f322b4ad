package lint

import (
	"errors"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/skill"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// frontMatterSyntax reports front matter that is not valid YAML, under the current rule. It returns whether all is well.
func frontMatterSyntax(p *Pass) bool {
	fields, err := p.Doc.Front.Fields()
	syntax, broken := errors.AsType[*tree.SyntaxError](err)
	if !broken {
		return !repeatedKey(p, fields)
	}
	if syntax.OverLimit {
		p.ReportLine(syntax.Line, "the front matter was not read: %s", syntax.Message)
	} else if repair, ok := skill.Repairs(p.Doc); ok {
		first := repair.Entries[0]
		p.Report(first.Value, "the value of %s is not valid YAML: %s", first.Key, yamlCause(first.Value.Of(p.Source), syntax)).
			WithHelp("put it in quotes").WithFix(p.Safe("quote the value of "+first.Key, repair.Edits...))
	} else {
		at := p.Lines().Offset(syntax.Line, syntax.Column)
		p.Report(text.Range{Start: at, End: text.LineAt(p.Source, at).End}, "the front matter is not valid YAML: %s", syntax.Message)
	}
	return false
}

// yamlCause says in plain words what the parser stumbled on.
func yamlCause(value string, syntax *tree.SyntaxError) string {
	switch {
	case strings.ContainsAny(value[:1], `"'`):
		return "its quotes or backslashes do not make one string"
	case strings.ContainsAny(value[:1], "[{*&!@`%|>"):
		return "it starts with " + value[:1]
	case strings.Contains(text.Squish(value)+" ", ": "):
		return "a colon before a space starts a new key"
	}
	return syntax.Message
}

func repeatedKey(p *Pass, node *tree.Node) bool {
	lines := map[string]int{}
	for _, member := range node.Members() {
		if first, seen := lines[member.Key]; seen {
			p.ReportLine(member.KeyLine, "the key %s is also on line %d, which strict YAML parsers refuse", member.Key, first).WithHelp("keep one")
			return true
		}
		if lines[member.Key] = member.KeyLine; member.Is(tree.Map) && repeatedKey(p, member) {
			return true
		}
	}
	return false
}

// quoteValue returns the safe fix that turns a value in brackets into the text that it looks like, if it is one.
func quoteValue(p *Pass, key string) []Fix {
	fields, _ := p.Doc.Front.Fields()
	entry, found := skill.FindEntry(p.Doc, key)
	if node := fields.Get(key); !found || node == nil || !node.Flow || entry.Value.Start == entry.Value.End {
		return nil
	}
	// A comment after the closing bracket stays a comment.
	if value := entry.Value.Of(p.Source); !strings.ContainsAny(value[len(value)-1:], "]}") {
		entry.Value.End = entry.Value.Start + strings.LastIndexAny(value, "]}") + 1
	}
	return []Fix{p.Safe("quote the value of "+key, skill.Quote(p.Source, entry))}
}

// reportField records a finding at a top-level key's value, or at line 1 without the key.
func reportField(p *Pass, key, format string, args ...any) *Finding {
	if entry, found := skill.FindEntry(p.Doc, key); found && entry.Value.Start < entry.Value.End && p.Lines().Line(entry.Value.Start) == p.Lines().Line(entry.Name.Start) {
		return p.Report(entry.Value, format, args...)
	}
	if fields, _ := p.Doc.Front.Fields(); fields.Get(key) != nil {
		return p.ReportLine(fields.Get(key).KeyLine, format, args...)
	}
	return p.ReportFile(format, args...)
}

// setField returns a function that makes the edit which gives a top-level key some words. It does not hold the file.
func setField(p *Pass, key string) func(source []byte, words string) []edit.Edit {
	entry, found := skill.FindEntry(p.Doc, key)
	at := p.Doc.Front.YAML.End
	if key == "name" {
		at = p.Doc.Front.YAML.Start
	}
	return func(source []byte, words string) []edit.Edit {
		value := skill.Scalar(words, text.LineEnding(source))
		if found {
			return []edit.Edit{skill.SetValue(source, entry, value)}
		}
		return []edit.Edit{edit.InsertLines(source, at, key+": "+value)}
	}
}
