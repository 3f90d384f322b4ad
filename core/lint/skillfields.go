package lint

import (
	"slices"
	"strconv"
	"strings"

	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/skill"
	"skillbench/core/text"
	"skillbench/core/tree"
)

const descriptionPrompt = "What does the skill do, and when should an agent use it?"

func skillFieldRules() []Rule {
	return []Rule{{
		ID: "skill/name", Severity: Error, On: inventory.Skill, Check: withFields(checkName),
		Summary: "A skill's name is missing or not valid",
		Why: "The specification wants 1 to 64 lower-case letters and digits, with single hyphens between them. " +
			"Gemini CLI skips a skill that has no name, and VS Code one whose name has other characters, both without a word.",
	}, {
		ID: "skill/name-folder", Severity: Warning, On: inventory.Skill, Check: withFields(checkNameFolder(false)),
		Summary: "A skill's name is not its folder's",
		Why:     "The specification wants them equal. Some hosts call the skill by its folder and some by its name, so one instruction cannot name it for all, and validators refuse it.",
	}, {
		ID: "skill/catalogue-name", Severity: Note, On: inventory.Skill, Check: withFields(checkNameFolder(true)),
		Summary: "A skill in a catalogue is not named as its folder",
		Why: "This is `skill/name-folder` for a published skill that is filed under a category or inside another skill, where folders are often named for browsing, " +
			"for one named PLUGIN-FOLDER, and for one that is installed from elsewhere. It matters if an installer copies the folder as it is.",
	}, {
		ID: "skill/name-host", Severity: Warning, On: inventory.Skill, Check: withFields(checkNameHost),
		Summary: "A host refuses a name that the specification allows",
		Why:     "Copilot refuses a name that is not ASCII, and Claude Code keeps `synced` and `anthropic-skills` for itself.",
	}, {
		ID: "skill/description", Severity: Error, On: inventory.Skill, Check: withFields(checkDescription),
		Summary: "A skill's description is missing or too long",
		Why: "A model picks a skill by its description. Codex and Gemini CLI skip a skill that has none, " +
			"and Copilot one whose description is over 1,024 characters.",
	}, {
		ID: "skill/truncated", Severity: Warning, On: inventory.Skill, Check: withFields(checkTruncated),
		Summary: "Part of a description never reaches the model",
		Why: "In a value without quotes, a space and a `#` start a YAML comment, and the rest is dropped with no error. " +
			"Claude Code also cuts `description` and `when_to_use` together at 1,536 characters.",
	}, {
		ID: "skill/argument-hint", Severity: Warning, On: inventory.Skill, Check: withFields(checkArgumentHint),
		Summary: "An argument hint in brackets is a YAML list",
		Why:     "`argument-hint: [file]` looks like text but parses as a list, and Copilot CLI refuses the skill. Quotes make it text.",
	}, {
		ID: "skill/field", Severity: Error, On: inventory.Skill, Check: withFields(checkOtherFields),
		Summary: "An optional field breaks the specification",
		Why:     "`metadata` is a map, and Codex skips a skill where it is not. `compatibility` is text of 1 to 500 characters.",
	}, {
		ID: "skill/metadata-value", Severity: Note, On: inventory.Skill, Check: withFields(checkMetadataValues),
		Summary: "A value under `metadata` is not text",
		Why:     "The specification wants text values. No host refuses a list or a map there, and some installers ask for one.",
	}, {
		ID: "skill/misspelt-key", Severity: Warning, On: inventory.Skill, Check: withFields(checkMisspeltKeys),
		Summary: "A front matter key is nearly one that a host knows",
		Why:     "Hosts pass over keys that they do not know, so `allowed_tools` or `user-invokable` has no effect and gives no error.",
	}, {
		ID: "skill/unknown-key", Severity: Note, On: inventory.Skill, Check: withFields(checkUnknownKeys),
		Summary: "No host documents a front matter key",
		Why:     "Hosts pass over it, but the reference validator and uploads to claude.ai refuse it. The specification keeps `metadata` for such values.",
	}}
}

// withFields skips a skill whose front matter did not parse, since that is one cause.
func withFields(check func(*Pass, *skill.Skill)) func(*Pass) {
	return func(p *Pass) {
		if fields, err := p.Doc.Front.Fields(); p.Doc.Front != nil && err == nil && (fields == nil || fields.Is(tree.Map)) {
			check(p, skillOf(p))
		}
	}
}

// requiredText reports a required field that is not text or stands under a misspelt key, and returns whether it did.
func requiredText(p *Pass, s *skill.Skill, key string) bool {
	if s.IsCollection(key) {
		reportField(p, key, "the %s is %s in YAML, not text", key, s.Fields.Get(key).Kind).WithHelp("put it in quotes").WithFix(quoteValue(p, key)...)
		return true
	}
	for _, member := range s.Fields.Members() {
		if meantKey(s, member.Key) == key {
			reportKey(p, member, key, p.Safe, "the skill has no %s: the key is spelt %q", key, member.Key)
			return true
		}
	}
	return false
}

func checkDescription(p *Pass, s *skill.Skill) {
	switch length := s.Length("description"); {
	case length > skill.MaxDescription:
		shorten := p.Ask("write a shorter description", descriptionPrompt, setField(p, "description"))
		shorten.Draft = s.Text("description")
		reportField(p, "description", "the description has %d characters, over the limit of %d", length, skill.MaxDescription).
			WithHelp("keep what it does and when to use it, and move the rest to the body").
			WithFix(shorten)
	case length == 0 && !requiredText(p, s, "description"):
		if entry, found := skill.FindEntry(p.Doc, "description"); found && strings.HasPrefix(entry.Value.Of(p.Source), "#") {
			p.Report(entry.Value, "the description starts with #, so YAML reads it as a comment").WithHelp("put it in quotes").
				WithFix(p.Choice("quote the description", skill.Quote(p.Source, entry)))
			return
		}
		reportField(p, "description", "the skill has no description").WithHelp("say what it does, and when to use it").
			WithFix(p.Ask("write a description", descriptionPrompt, setField(p, "description")))
	}
}

var (
	commentStart = text.Pattern(`[ \t]#`)
	// meantComment is a comment after a full sentence, or one for a tool.
	meantComment = text.Pattern(`[.!?。][ \t]+# |[ \t]{2}# |[ \t]# ?(?:yamllint|noqa|pragma|cspell|markdownlint|prettier|TODO\b|x-release)`)
)

func checkTruncated(p *Pass, s *skill.Skill) {
	for _, key := range []string{"description", "when_to_use", "argument-hint"} {
		if node := s.Fields.Get(key); node.Is(tree.String) && node.Plain && strings.Contains(p.Doc.Front.YAML.Of(p.Source), "#") {
			checkComment(p, key)
		}
	}
	if length := s.Length("description") + s.Length("when_to_use"); length > hosts.ListingLimit && s.Length("description") <= skill.MaxDescription && affected(p, hosts.Claude) != 0 {
		reportField(p, "when_to_use", "description and when_to_use have %d characters, and %s shows the first %d", length, hosts.Claude, hosts.ListingLimit)
	}
}

func checkComment(p *Pass, key string) {
	entry, _ := skill.FindEntry(p.Doc, key)
	value := entry.Value.Of(p.Source)
	cut := commentStart().FindStringIndex(value)
	if cut == nil || meantComment().MatchString(value) || strings.HasSuffix(strings.TrimRight(value[:cut[0]], " \t"), "\n") {
		return
	}
	fix := p.Safe
	if strings.HasPrefix(value[cut[1]:], " ") {
		fix = p.Choice
	}
	p.Report(text.Range{Start: entry.Value.Start + cut[1] - 1, End: entry.Value.End}, "the %s ends at this #, which starts a YAML comment", key).
		WithHelp("put the value in quotes").WithFix(fix("quote the value of "+key, skill.Quote(p.Source, entry)))
}

func checkArgumentHint(p *Pass, s *skill.Skill) {
	const key = "argument-hint"
	if s.IsCollection(key) && affected(p, hosts.SkipListHint) != 0 {
		reportField(p, key, "argument-hint is %s in YAML, so %s refuses the skill", s.Fields.Get(key).Kind, hosts.SkipListHint).
			WithHelp("put it in quotes").WithFix(quoteValue(p, key)...)
	}
}

func checkOtherFields(p *Pass, s *skill.Skill) {
	if metadata := s.Fields.Get("metadata"); s.Text("metadata") != "" || metadata.Is(tree.List) && len(metadata.Children) > 0 {
		reportField(p, "metadata", "metadata is %s, not a mapping, so %s skips the skill", metadata.Kind, hosts.SkipScalarMetadata).
			WithHelp("write it as indented \"key: value\" lines")
	}
	const key = "compatibility"
	switch length := s.Length(key); {
	case length > skill.MaxCompatibility:
		reportField(p, key, "compatibility has %d characters, over the limit of %d", length, skill.MaxCompatibility)
	case s.IsCollection(key):
		reportField(p, key, "compatibility is %s, not text", s.Fields.Get(key).Kind).WithHelp("write it as a sentence").habitOf(shelfOf(s.Path), 0)
	case length == 0 && s.Fields.Get(key) != nil:
		reportField(p, key, "compatibility is empty").WithHelp("say what the skill needs, or drop the key")
	}
}

func checkMetadataValues(p *Pass, s *skill.Skill) {
	for _, member := range s.Fields.Get("metadata").Members() {
		if member.Is(tree.List) || member.Is(tree.Map) {
			p.ReportLine(member.KeyLine, "metadata's %s is %s, not text", member.Key, member.Kind)
			return
		}
	}
}

// meantKey returns the absent, documented key that key is a slip for, or "". Short keys
// must match but for case and separators, since "models" and "path" are words of their own.
func meantKey(s *skill.Skill, key string) string {
	known := skill.Keys()
	if slices.Contains(known, key) {
		return ""
	}
	for _, candidate := range known {
		word, meant := bareKey(key), bareKey(candidate)
		_, near := text.Nearest(word, []string{meant})
		ownWord := len(meant) < 7 || strings.HasPrefix(word, meant) && len(meant) < 10 || word[:min(len(word), 1)] != meant[:1]
		if (word == meant || near && !ownWord) && s.Fields.Get(candidate) == nil {
			return candidate
		}
	}
	return ""
}

func bareKey(key string) string { return strings.ReplaceAll(skill.Slug(key), "-", "") }

func reportKey(p *Pass, member *tree.Node, meant string, fix func(string, ...edit.Edit) Fix, format string, args ...any) {
	entry, found := skill.FindEntry(p.Doc, member.Key)
	if !found {
		p.ReportLine(member.KeyLine, format, args...)
		return
	}
	p.Report(entry.Name, format, args...).WithHelp("did you mean " + strconv.Quote(meant) + "?").
		WithFix(fix("rename the key to "+meant, edit.Replace(entry.Name, meant)))
}

func checkMisspeltKeys(p *Pass, s *skill.Skill) {
	for _, member := range s.Fields.Members() {
		// The key takes effect once it is spelt right, so a person should choose.
		if meant := meantKey(s, member.Key); meant != "" && meant != "name" && meant != "description" {
			reportKey(p, member, meant, p.Choice, "no host knows the key %q, so it has no effect", member.Key)
		}
	}
}

func checkUnknownKeys(p *Pass, s *skill.Skill) {
	unknown := slices.DeleteFunc(s.Fields.Keys(), func(key string) bool { return slices.Contains(skill.Keys(), key) || meantKey(s, key) != "" })
	if len(unknown) > 0 {
		p.ReportLine(s.Fields.Get(unknown[0]).KeyLine, "no host documents %s", text.Shorten(text.Series(unknown, "or"), 100)).WithHelp("move such values under metadata")
	}
}
