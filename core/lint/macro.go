package lint

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/macro"
	"skillbench/core/skill"
	"skillbench/core/text"
)

func macroRules() []Rule {
	return []Rule{{
		ID: "macro/syntax", Severity: Error, On: inventory.Macro, Check: faultsOf(reportSyntax, macro.BadSyntax, macro.BadField),
		Summary: "A macro's front matter or TOML does not load",
		Why: "skillbench, opencode and Gemini CLI refuse the file. Claude Code runs it without its description, model or allowed tools. " +
			"In a host's own folder, YAML that the host mends by itself is not reported.",
	}, {
		ID: "macro/name", Severity: Error, On: inventory.Macro, Check: faultsOf(reportMacroName, macro.BadName),
		Summary: "A macro's name is not valid",
		Why:     "A name has up to 64 lower-case letters and digits, with single hyphens inside. It is the file's name unless the front matter gives one.",
	}, {
		ID: "macro/description", Severity: Error, On: inventory.Macro, Check: faultsOf(reportMacroDescription, macro.BadDescription),
		Summary: "A macro has no description, or too long a one",
		Why:     "A macro needs a description of up to 1,024 characters, and does not render without it.",
	}, {
		ID: "macro/template", Severity: Error, On: inventory.Macro, Check: faultsOf(reportFault, macro.BadTemplate),
		Summary: "A macro's body does not parse",
		Why:     "It cannot be rendered with any arguments. Put braces that are meant as text between `{% raw %}` and `{% endraw %}`.",
	}, {
		ID: "macro/argument", Severity: Warning, On: inventory.Macro, Check: checkMacroArguments,
		Summary: "A macro's arguments do not reach its prompt",
		Why: "Each dialect has its own form: `{{ name }}` in Liquid, `$ARGUMENTS` and `$0` in Claude Code, `$ARGUMENTS` and `$1` in opencode, " +
			"and exactly `{{args}}` in Gemini CLI. Any other goes to the model as it is. In Liquid, the hint and the body must spell a name alike.",
	}}
}

var macroOf = perFile(func(p *Pass) *macro.Macro {
	if p.Doc == nil {
		return macro.FromSource(p.File.Path, p.File.Dialect, p.Source)
	}
	m := macro.Parse(p.Doc, p.File.Dialect)
	if isBorrowed(p, m) {
		return macro.Parse(p.Doc, inventory.Claude)
	}
	return m
})

// faultsOf makes the check that reports a macro's faults of some kinds.
// It passes over a host that the repository is not kept for, and leaves a plain prompt to macro/front-matter.
func faultsOf(report func(*Pass, macro.Fault), kinds ...macro.FaultKind) func(*Pass) {
	return func(p *Pass) {
		m := macroOf(p)
		for _, fault := range m.Faults {
			if slices.Contains(kinds, fault.Kind) && !m.IsPlain() && (m.Dialect == macro.Liquid || p.Hosts.Has(m.Host())) {
				report(p, fault)
			}
		}
	}
}

func reportFault(p *Pass, fault macro.Fault) { p.ReportLine(fault.Line, "%s", fault.Message) }

func reportSyntax(p *Pass, fault macro.Fault) {
	switch bom := text.BOMLength(p.Source); {
	case p.Doc == nil && bom > 0 && fault.Kind == macro.BadSyntax && macroOf(p).Fields != nil:
		p.ReportFile("%s", fault.Message).WithFix(p.Safe("drop the byte order mark", edit.Replace(text.Range{End: bom}, "")))
	case p.Doc == nil && fault.Kind == macro.BadSyntax:
		finding := p.ReportLine(fault.Line, "the file is not valid TOML: %s", fault.Message)
		if strings.Contains(p.Lines().Text(finding.Line), `\`) {
			finding.WithHelp("double the backslash, or put the text between ''' marks")
		}
	case fault.Key != "":
		p.ReportLine(fault.Line, "%s", fault.Message).WithHelp("put it in quotes").WithFix(quoteValue(p, fault.Key)...)
	case fault.Kind == macro.BadField || frontMatterSyntax(p):
		reportFault(p, fault)
	}
}

func reportMacroName(p *Pass, fault macro.Fault) {
	m := macroOf(p)
	finding := reportField(p, "name", "%s", fault.Message)
	offer := skill.Slug(cmp.Or(m.Fields.Get("name").Text(), m.Name))
	switch {
	case macro.CheckName(offer) != nil:
	case fault.Key != "":
		finding.WithHelp("use " + offer).WithFix(p.Choice("name it "+offer, setField(p, "name")(p.Source, offer)...))
	default:
		rename := p.Choice("rename the file to " + offer + ".md")
		rename.Patch.MoveTo = path.Join(path.Dir(p.File.Path), offer+".md")
		finding.WithHelp(rename.Title).WithFix(rename)
	}
}

func reportMacroDescription(p *Pass, fault macro.Fault) {
	reportField(p, "description", "%s", fault.Message).WithFix(describeMacro(p, p.Doc.Front != nil))
}

func describeMacro(p *Pass, hasFrontMatter bool) Fix {
	compose := func(source []byte, words string) []edit.Edit {
		field := "description: " + skill.Scalar(words, text.LineEnding(source))
		return []edit.Edit{edit.InsertLines(source, text.BOMLength(source), "---", field, "---", "")}
	}
	if hasFrontMatter {
		compose = setField(p, "description")
	}
	return p.Ask("write a description", "What the macro asks the agent to do", compose)
}

var (
	geminiArguments = text.Pattern(`\{\{ *args *\}\}`)
	// slipForGemini is another host's form, or Gemini's own with blanks.
	slipForGemini = text.Pattern(`\$ARGUMENTS\b|\$\{ARGUMENTS\}|\{\{ +args *\}\}|\{\{args +\}\}`)
)

func checkMacroArguments(p *Pass) {
	switch m := macroOf(p); {
	case m.Dialect == macro.Liquid:
		checkHint(p, m)
	case !p.Hosts.Has(m.Host()) || m.Dialect != p.File.Dialect || strings.EqualFold(path.Base(p.File.Path), "README.md"):
	case m.Dialect == inventory.Gemini:
		if slipForGemini().MatchString(m.Body) && !strings.Contains(m.Body, "{{args}}") {
			reportForeignForm(p, slipForGemini(), "{{args}}")
		}
	case !p.Doc.Has("$ARGUMENTS") && p.Doc.Has("args") && !p.Doc.Has(".toml"):
		reportForeignForm(p, geminiArguments(), "$ARGUMENTS")
	}
	forClaude(checkArgumentIndex)(p)
}

func reportForeignForm(p *Pass, form *regexp.Regexp, own string) {
	var edits []edit.Edit
	for _, at := range form.FindAllIndex(p.Source, -1) {
		if p.Doc == nil || at[0] >= p.Doc.BodyStart && !inFence(p, at[0]) {
			edits = append(edits, edit.Replace(text.Range{Start: at[0], End: at[1]}, own))
		}
	}
	if len(edits) > 0 {
		p.Report(edits[0].Range, "%s does not fill %s%s", macroOf(p).Host(), edits[0].Of(p.Source), inAll(len(edits))).
			WithHelp("write "+own).WithFix(p.Choice("write "+own, edits...)).habitOf(path.Dir(p.File.Path)+edits[0].Of(p.Source), 0)
	}
}

// checkHint finds a name that the hint and the body spell differently.
func checkHint(p *Pass, m *macro.Macro) {
	var unused []string
	for _, param := range m.Params {
		if !param.Used {
			unused = append(unused, param.Name)
		}
	}
	for _, param := range m.Params {
		if param.Hinted {
			continue
		}
		if meant, near := text.Nearest(param.Name, unused); near {
			p.Report(wordOnLine(p, param.Line, param.Name), "the hint has no argument %s, and nothing uses %s", param.Name, meant).WithHelp("did you mean " + meant + "?")
		}
	}
}

// wordOnLine returns where a word stands after a line's first brace, or else the whole line.
func wordOnLine(p *Pass, number int, word string) text.Range {
	line := p.Lines().Range(number)
	from := line.Start + bytes.IndexByte(p.Source[line.Start:line.End], '{') + 1
	if at := bytes.Index(p.Source[from:line.End], []byte(word)); at >= 0 {
		return text.Range{Start: from + at, End: from + at + len(word)}
	}
	return line
}
