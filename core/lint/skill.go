package lint

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"skillbench/core/ancc"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/text"
	"skillbench/core/tree"
)

var skillOf = perFile(func(p *Pass) *skill.Skill { return skill.New(p.File, p.Doc) })

// affected returns those of the hosts that the repository is kept for and that could load this skill.
func affected(p *Pass, by hosts.Set) hosts.Set { return by & p.Hosts & skillOf(p).Audience() }

// skillRules are about a skill's file as a whole.
func skillRules() []Rule {
	return []Rule{{
		ID: "skill/bom", Severity: Error, On: inventory.Skill, Check: checkBOM,
		Summary: "A skill starts with a byte order mark",
		Why:     "Codex and Gemini CLI look for the front matter at the very first byte, and skip the skill. Some Windows editors add the mark unasked.",
	}, {
		ID: "skill/front-matter", Severity: Error, On: inventory.Skill, Check: checkFrontMatter,
		Summary: "A skill has no front matter, or it is not at the top",
		Why: "The name and description, between two lines of three hyphens, are all that a model sees until it picks the skill. " +
			"Without them Codex, Gemini CLI and opencode skip it. Nothing may come before the first line, not even a blank line or a comment.",
	}, {
		ID: "skill/delimiter", Severity: Warning, On: inventory.Skill, Check: checkDelimiter,
		Summary: "Blanks follow the hyphens that open the front matter",
		Why:     "Gemini CLI and some installers want a line break straight after the three hyphens, and otherwise see no front matter.",
	}, {
		ID: "skill/yaml", Severity: Error, On: inventory.Skill, Check: func(p *Pass) { frontMatterSyntax(p) },
		Summary: "A skill's front matter is not valid YAML",
		Why: "Hosts differ: one repairs it, another skips the skill, and Claude Code can load the body with every field lost. " +
			"The usual cause is a colon and a space in a description that has no quotes.",
	}, {
		ID: "skill/size", Severity: Note, On: inventory.Skill, Check: checkSize,
		Summary: "A skill is longer than the specification advises",
		Why:     "The whole file is read whenever the skill is used, and Claude Code keeps only 5,000 tokens of it after compaction. Move detail to files under `references`.",
	}}
}

func checkBOM(p *Pass) {
	if length := text.BOMLength(p.Source); length > 0 && p.Hosts.Has(hosts.SkipBOM) {
		p.ReportFile("the file starts with a byte order mark, so %s cannot find its front matter", p.Hosts&hosts.SkipBOM).
			WithHelp("save it as UTF-8 without the mark").
			WithFix(p.Safe("drop the byte order mark", edit.Replace(text.Range{End: length}, "")))
	}
}

func checkDelimiter(p *Pass) {
	if padding := skillOf(p).DelimiterPadding(); padding != (text.Range{}) && p.Hosts.Has(hosts.SkipPaddedDelimiter) {
		p.Report(padding, "blanks after the opening --- hide the front matter from %s", hosts.SkipPaddedDelimiter).
			WithFix(p.Safe("drop the blanks", edit.Replace(padding, "")))
	}
}

var (
	// lateFrontMatter is front matter below other text. Its groups are that text and the front matter.
	lateFrontMatter = text.Pattern(`(?sm)\A(.*?)^(---[ \t]*\r?\n(?:[^\n]+\n)*?(?:name|description):.*?\n---[ \t]*\r?\n)`)
	onlyComments    = text.Pattern(`(?s)\A\s*(?:<!--.*?-->\s*)+\z`)
)

func checkFrontMatter(p *Pass) {
	if p.Doc.Front != nil {
		if fields, err := p.Doc.Front.Fields(); err == nil && fields != nil && !fields.Is(tree.Map) {
			p.ReportLine(fields.Line, "the front matter is not a set of \"key: value\" lines").WithHelp("put a space after each key's colon")
		}
		return
	}
	// A package's own description of its command-line tool is another format of the same file name.
	if skillOf(p).Published() && ancc.Applies(p.Doc) {
		return
	}
	const searched = 4 << 10
	start, body := p.Doc.BodyStart, p.Doc.Body()
	late := lateFrontMatter().FindSubmatch(body[:min(len(body), searched)])
	switch {
	case bytes.HasPrefix(body, []byte("---")):
		p.ReportLine(1, "the front matter does not stand between two lines of exactly ---")
	case bytes.HasPrefix(body, []byte("../")) && len(bytes.Fields(body[:min(len(body), searched)])) == 1:
		p.ReportLine(1, "the file holds only a path, which is how git checks out a symlink where it cannot make one").
			WithHelp("turn on core.symlinks and check it out again, or commit a real file")
	case late != nil && bytes.Count(late[1], []byte("\n")) <= 20:
		p.ReportLine(1, "the front matter starts on line %d, and hosts look for it only on line 1", p.Lines().Line(start+len(late[1]))).
			WithFix(raiseFrontMatter(p, text.Range{Start: start, End: start + len(late[1])}, start+len(late[0])))
	case skillOf(p).Catalogued() && !strings.Contains(p.File.Path, "skills/") && p.Inventory().Find(p.File.Path) != nil:
		// Unless the user named it, nothing but its name says that this file is meant for a host.
	default:
		name := cmp.Or(skill.Slug(skillOf(p).Folder()), "skill")
		finding := p.ReportFile("the skill has no front matter").WithHelp("start the file with a name and a description between two --- lines").
			WithFix(p.Ask("add front matter", descriptionPrompt, func(source []byte, words string) []edit.Edit {
				return []edit.Edit{edit.InsertLines(source, start, append(skill.FrontMatter(name, words, text.LineEnding(source)), "")...)}
			}))
		// A shelf of such files is written for another loader.
		if shelf := path.Dir(path.Dir(p.File.Path)); skillOf(p).Published() {
			finding.habitOf(shelf, len(p.Repo.List(shelf)))
		}
	}
}

// raiseFrontMatter moves the text above the front matter to where that ends.
func raiseFrontMatter(p *Pass, above text.Range, end int) Fix {
	words := above.Of(p.Source)
	switch drop := edit.Replace(above, ""); {
	case strings.TrimSpace(words) == "":
		return p.Safe("drop the blank lines above the front matter", drop)
	case onlyComments().MatchString(words):
		return p.Safe("move the comment below the front matter", drop, edit.Insert(end, words))
	default:
		return p.Choice("move the text below the front matter", drop, edit.Insert(end, words))
	}
}

func checkSize(p *Pass) {
	if lines, tokens := p.Lines().Count(), skill.Tokens(p.Source); lines > skill.AdvisedLines || tokens > skill.AdvisedTokens {
		p.ReportFile("the skill has %d lines and about %d tokens; the advice is under %d and %d", lines, tokens, skill.AdvisedLines, skill.AdvisedTokens)
	}
}
