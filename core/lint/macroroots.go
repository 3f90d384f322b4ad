package lint

import (
	"path"
	"slices"

	"skillbench/core/config"
	"skillbench/core/launch"
	"skillbench/core/macro"
)

// macroRootRules are about macros taken together.
func macroRootRules() []Rule {
	return []Rule{{
		ID: "macro/front-matter", Severity: Error, Check: checkPlainMacros,
		Summary: "A macro has no front matter",
		Why: "It has no description, so it does not render. Other tools keep plain prompts in `.agents/commands` too: " +
			"a folder with several of them, no Liquid and no launch agent is taken for one of theirs, and not reported.",
	}, {
		ID: "macro/duplicate-name", Severity: Warning, Check: checkDuplicateMacros,
		Summary: "Two macros in one root have the same name",
		Why:     "The first by file name wins, and the other can never be named. Across roots, shadowing is how a local macro replaces a shared one, and is not reported.",
	}, {
		ID: "macro/launch-step", Severity: Error, Check: checkLaunchSteps,
		Summary: "A launch step names something missing or off the allowlist",
		Why:     "Every launch of that agent stops before it starts.",
	}}
}

// ownMacros is empty where a root cannot be read, which is a finding already.
var ownMacros = perFile(func(p *Pass) macro.Registry {
	registry, _ := macro.Load(p.Snapshot)
	return registry
})

// hostCommandFolders are where a repository links or copies prompts that it keeps in one place for several hosts.
var hostCommandFolders = []string{".claude/commands", ".cursor/commands", ".opencode/commands", ".opencode/command", ".codex/prompts"}

// isBorrowed reports whether a file in a macro root is really a host's command: a host has it too, and nothing says that it is ours.
func isBorrowed(p *Pass, m *macro.Macro) bool {
	cfg, _ := p.Config()
	return m.Dialect == macro.Liquid && len(cfg.Agents) == 0 && !m.LooksLiquid() &&
		slices.ContainsFunc(hostCommandFolders, func(folder string) bool { return p.Repo.IsFile(path.Join(folder, path.Base(m.Path))) })
}

func checkPlainMacros(p *Pass) {
	cfg, _ := p.Config()
	registry := ownMacros(p)
	plain := slices.DeleteFunc(slices.Clone(registry), func(m *macro.Macro) bool { return !m.IsPlain() || isBorrowed(p, m) })
	isOurs := len(cfg.Agents) > 0 || !slices.Equal(cfg.MacroRoots, config.Default().MacroRoots) || slices.ContainsFunc(registry, (*macro.Macro).LooksLiquid)
	// One file can be an oversight. Several are a convention.
	if len(plain) > 1 && !isOurs {
		return
	}
	for _, m := range plain {
		file := p.At(m.Path)
		file.ReportFile("the macro has no front matter, and so no description").
			WithHelp("add one between two --- lines; if the folder is another tool's, set macros.roots = [] in " + config.File).
			WithFix(describeMacro(file, false))
	}
}

func checkDuplicateMacros(p *Pass) {
	for _, m := range ownMacros(p) {
		if m.ShadowedBy != "" && path.Dir(m.ShadowedBy) == path.Dir(m.Path) && len(m.Faults) == 0 {
			line := 1
			if field := m.Fields.Get("name"); field != nil {
				line = field.KeyLine
			}
			p.At(m.Path).ReportLine(line, "%s has the name %s too, and wins", m.ShadowedBy, m.Name).WithHelp("rename one")
		}
	}
}

func checkLaunchSteps(p *Pass) {
	cfg, _ := p.Config()
	for _, fault := range launch.Faults(p.Snapshot, cfg.Agents...) {
		p.At(config.File).ReportLine(fault.Line, "%v", fault.Cause)
	}
}
