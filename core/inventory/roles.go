package inventory

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/repo"
)

// SkillFile is the exact name that hosts look for.
const SkillFile = "SKILL.md"

var instructionNames = []string{"CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"}

// dialectFolders hold other hosts' macros, at any depth.
var dialectFolders = []struct {
	folder, extension string
	dialect           Dialect
}{
	{".claude/commands", ".md", Claude},
	{".opencode/commands", ".md", OpenCode},
	{".opencode/command", ".md", OpenCode},
	{".gemini/commands", ".toml", Gemini},
}

// under reports whether dir is, or lies below, a folder whose path ends in tail.
func under(dir, tail string) bool {
	for rest := dir; ; {
		if repo.Within(tail, rest) {
			return true
		}
		var more bool
		if _, rest, more = strings.Cut(rest, "/"); !more {
			return false
		}
	}
}

// roles says what a file is from where it stands.
func (s *scan) roles(dir, base string) (Kind, Dialect) {
	extension := path.Ext(base)
	if !strings.EqualFold(extension, ".md") && extension != ".toml" {
		return 0, ""
	}
	if dialect := s.dialect(dir, base, extension); dialect != "" && base != SkillFile {
		return Macro, dialect
	}
	switch {
	case extension == ".toml":
		return 0, ""
	case under(dir, ".agents/templates"), base == "task-template.md" && path.Base(dir) == "references":
		return Template, ""
	case strings.EqualFold(base, SkillFile):
		return s.skillRoles(dir, base), ""
	case base == contract.FileName, base == contract.OverrideName, dir == "." && strings.EqualFold(base, contract.FileName):
		return Scope | Instruction, ""
	case isInstruction(dir, base):
		return Instruction, ""
	case base == "spec.md", strings.HasSuffix(base, ".sol.md"), under(dir, "specs"):
		return Spec, ""
	case s.isLooseSkill(dir, base):
		return Skill, ""
	}
	return 0, ""
}

// IsMacroName reports whether a file of this name, directly under a macro root, is a macro.
func IsMacroName(base string) bool {
	return path.Ext(base) == ".md" && base[0] != '.' && base[0] != '_'
}

func (s *scan) dialect(dir, base, extension string) Dialect {
	if slices.Contains(s.config.MacroRoots, dir) && IsMacroName(base) {
		return Liquid
	}
	if !strings.Contains(dir, "/command") {
		return ""
	}
	for _, place := range dialectFolders {
		if extension == place.extension && under(dir, place.folder) {
			return place.dialect
		}
	}
	return ""
}

func isInstruction(dir, base string) bool {
	return slices.Contains(instructionNames, base) ||
		dir == "." && slices.ContainsFunc(instructionNames, func(name string) bool { return strings.EqualFold(name, base) }) ||
		base == "copilot-instructions.md" && path.Base(dir) == ".github" ||
		strings.HasSuffix(base, ".instructions.md") && under(dir, ".github/instructions")
}

func (s *scan) skillRoles(dir, base string) Kind {
	name := repo.Join(dir, base)
	if base != SkillFile {
		// Elsewhere, skill.md is usually a page about skills.
		if _, shadowed := s.repo.Lookup(repo.Join(dir, SkillFile)); shadowed || path.Base(path.Dir(dir)) != "skills" || under(dir, "docs") {
			return 0
		}
		return Skill
	}
	if dir != "." && dir != "docs" {
		return Skill
	}
	// In ANCC's two places, only front matter says that the file is meant as an Agent Skill as well.
	if doc, err := markdown.Read(s.repo, name); err == nil && doc.Front != nil {
		return Skill | Tool
	}
	return Tool
}

// isLooseSkill finds a skill that was saved straight in one of the two main skills folders.
func (s *scan) isLooseSkill(dir, base string) bool {
	if path.Base(dir) != "skills" || !under(dir, ".claude/skills") && !under(dir, ".agents/skills") || strings.EqualFold(base, "README.md") {
		return false
	}
	doc, err := markdown.Read(s.repo, repo.Join(dir, base))
	if err != nil {
		return false
	}
	fields, _ := doc.Front.Fields()
	return fields.Get("description") != nil
}
