package lint

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"skillbench/core/config"
	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/instruction"
	"skillbench/core/inventory"
)

func instructionRules() []Rule {
	return []Rule{{
		ID: "instruction/claude-bridge", Severity: Warning, On: inventory.Instruction, Check: checkClaudeBridge,
		Summary: "A CLAUDE.md hides the AGENTS.md beside it from Claude Code",
		Why: "Claude Code loads AGENTS.md only where there is no CLAUDE.md. An `@AGENTS.md` line brings it back; a sentence or a link that points to it does not. " +
			"A symlink, a copy, and an AGENTS.md that only points to CLAUDE.md are fine.",
	}, {
		ID: "instruction/claude-nested", Severity: Note, On: inventory.Scope, Check: checkClaudeNested,
		Summary: "A CLAUDE.md further up hides a nested AGENTS.md from Claude Code",
		Why:     "One CLAUDE.md switches off every AGENTS.md below it. A CLAUDE.md beside the nested file that imports it brings it back.",
	}, {
		ID: "instruction/gemini-bridge", Severity: Warning, On: inventory.Instruction, Check: checkGeminiBridge,
		Summary: "The repository is set up for Gemini CLI, which does not see AGENTS.md",
		Why:     "Gemini CLI loads GEMINI.md alone. Import AGENTS.md there, or name it under `context.fileName` in `.gemini/settings.json`, which covers nested files too.",
	}, {
		ID: "instruction/two-guides", Severity: Note, On: inventory.Instruction, Check: checkTwoGuides,
		Summary: "CLAUDE.md or GEMINI.md is a whole guide that leaves out AGENTS.md",
		Why:     "Each host follows other instructions, and the two drift apart. Unless they are for different readers, keep what they share in AGENTS.md and import it.",
	}, {
		ID: "instruction/codex-cap", Severity: Warning, On: inventory.Scope, Check: checkCommandsCut,
		Summary: "Commands lie past the point where Codex stops reading",
		Why: "Codex reads 32 KiB of instructions, from the root's AGENTS.md down, and drops the rest without a word. " +
			"Move the commands up, shorten the files, or raise `project_doc_max_bytes` in `.codex/config.toml`.",
	}, {
		ID: "instruction/codex-cut", Severity: Note, On: inventory.Scope, Check: checkTextCut,
		Summary: "Codex reads the commands, but not the end of the file",
		Why:     "Nothing past its 32 KiB reaches the agent. Move detail to other files and link to them.",
	}, {
		ID: "instruction/broken-import", Severity: Warning, On: inventory.Instruction, Check: checkBrokenImports,
		Summary: "An @import names a file that does not exist",
		Why:     "The host goes on without it. An import is relative to the file in which it stands, and its letter case matters on Linux.",
	}, {
		ID: "instruction/accidental-import", Severity: Warning, On: inventory.Instruction, Check: checkAccidentalImports,
		Summary: "A host takes an @word for an import",
		Why: "Gemini CLI tries every @word outside code as a path, and puts an error in its place. " +
			"Claude Code loads one that names a file, even a file of secrets or a lockfile. A code span keeps it text.",
	}, {
		ID: "instruction/file-name", Severity: Warning, On: inventory.Instruction, Check: checkInstructionName,
		Summary: "An instruction file's name is in the wrong letter case",
		Why:     "Hosts look for the exact name, so the file loads on macOS and Windows and is missed on Linux.",
	}}
}

// claude and gemini are how each host loads this repository's instructions.
var (
	claude = instruction.Claude()
	gemini = perFile(func(p *Pass) instruction.Reader { return instruction.Gemini(p.Repo) })
)

// gap is a host's own file that stands in the way of the AGENTS.md beside it.
type gap struct {
	host              hosts.Set
	relation          instruction.Relation
	own, agents, line string
	patch             edit.Patch
}

var gaps = perFile(func(p *Pass) (found []gap) {
	for _, name := range p.File.Paths {
		reader, host := claude, hosts.Claude
		dir, owned := reader.Owns(name)
		if _, used := instruction.UsesGemini(p.Repo, path.Dir(name)); used && !owned {
			reader, host = gemini(p), hosts.Gemini
			dir, owned = reader.Owns(name)
		}
		if !owned || !p.Hosts.Has(host) || instruction.Shipped(p.Repo, dir) {
			continue
		}
		agents := instruction.Agents(p.Repo, dir)
		if !p.Repo.IsFile(agents) || p.Repo.Ignored(agents, false) {
			continue
		}
		// An import that misses AGENTS.md is the cause, and has its own finding.
		if patch, needed := reader.Bridge(p.Repo, dir); needed && patch.Path == name && !missesAgents(p) {
			found = append(found, gap{host, instruction.Relate(p.Repo, dir, name), name, agents, reader.ImportLine(name, agents), patch})
		}
	}
	return found
})

func reportGaps(p *Pass, of hosts.Set, relation instruction.Relation, kind FixKind) {
	for _, g := range gaps(p) {
		if !of.Has(g.host) || g.relation != relation {
			continue
		}
		help := "import it with the line " + g.line
		if p.Doc.Has(contract.FileName) {
			help += "; a mention or a link does not load it"
		}
		p.At(g.own).ReportFile("%s reads this file in place of %s, which it does not import", g.host, g.agents).
			WithHelp(help).WithFix(Fix{Kind: kind, Title: "import " + g.agents, Patch: g.patch})
	}
}

func checkClaudeBridge(p *Pass) { reportGaps(p, hosts.Claude, instruction.Hides, Safe) }

func checkTwoGuides(p *Pass) { reportGaps(p, hosts.All, instruction.Rivals, Choice) }

// newBridge makes a host's file that only imports the AGENTS.md in dir.
func newBridge(kind FixKind, reader instruction.Reader, dir string) Fix {
	name := path.Join(dir, reader.Files[0])
	line := edit.Insert(0, reader.ImportLine(name, path.Join(dir, contract.FileName))+"\n")
	return Fix{Kind: kind, Title: "add a " + name + " that imports it", Patch: edit.Patch{Path: name, Creates: true, Edits: []edit.Edit{line}}}
}

// unbridged reports whether the file is dir's AGENTS.md, which the host does not see, with no file of the host's beside it.
func unbridged(p *Pass, reader instruction.Reader, dir string) bool {
	if !slices.Contains(p.File.Paths, path.Join(dir, contract.FileName)) || len(bytes.TrimSpace(p.Doc.Body())) == 0 {
		return false
	}
	taken := slices.ContainsFunc(reader.Files, func(name string) bool {
		_, found := p.Repo.Spelling(path.Join(dir, name))
		return found
	})
	return !taken && !instruction.Shipped(p.Repo, dir) && !reader.Sees(p.Repo, dir)
}

func checkClaudeNested(p *Pass) {
	dir := path.Dir(p.File.Path)
	// A folder such as .codex is another host's own.
	if above := claude.Above(p.Repo, dir); p.Hosts.Has(hosts.Claude) && len(above) > 0 && dir[0] != '.' && unbridged(p, claude, dir) {
		p.ReportFile("Claude Code does not load this file, because of %s", above[0]).WithFix(newBridge(Choice, claude, dir))
	}
}

func checkGeminiBridge(p *Pass) {
	reportGaps(p, hosts.Gemini, instruction.Hides, Safe)
	sign, used := instruction.UsesGemini(p.Repo, ".")
	if !used && p.Hosts != hosts.All {
		sign, used = config.File, true
	}
	if used && p.Hosts.Has(hosts.Gemini) && unbridged(p, gemini(p), ".") {
		p.At(contract.FileName).ReportFile("Gemini CLI does not load this file, though the repository is set up for it in %s", sign).
			WithHelp("import it from " + gemini(p).Files[0]).WithFix(newBridge(Safe, gemini(p), "."))
	}
}

func checkInstructionName(p *Pass) {
	name := p.File.Path
	for _, exact := range []string{contract.FileName, "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md"} {
		if _, taken := p.Repo.Lookup(exact); taken || !strings.EqualFold(name, exact) || slices.Contains(gemini(p).Files, name) {
			continue
		}
		fix := p.Safe("rename it " + exact)
		fix.Patch.MoveTo = exact
		// A rename would break the import or symlink that now leads to it.
		if claude.Loads(p.Repo, ".")[name] || gemini(p).Loads(p.Repo, ".")[name] {
			fix.Kind = Choice
		}
		finding := p.ReportFile("hosts look for %s, and on Linux do not find %s", exact, name).WithHelp("rename it with git mv")
		if entry, _ := p.Repo.Lookup(name); !entry.IsSymlink() {
			finding.WithFix(fix)
		}
	}
}
