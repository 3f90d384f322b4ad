package lint

import (
	"strconv"

	"skillbench/core/drift"
	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/text"
)

func driftRules() []Rule {
	report := perFile(func(p *Pass) drift.Report { return drift.Check(p.Repo, p.Tasks(), contractOf(p), p.File.Paths) })
	return []Rule{{
		ID: "drift/dead-command", Severity: Error, On: inventory.Instruction,
		Summary: "A command names a task, package or file that does not exist",
		Why: "An agent runs what its instructions say. When that fails, it guesses at another command or skips the check. " +
			"Write the new name, or remove the line. `--fix` leaves it alone, since only you know which task was meant.",
		Check: func(p *Pass) {
			for _, dead := range report(p).Findings {
				reportDead(p, dead)
			}
		},
	}, {
		ID: "drift/broken-manifest", Severity: Error, On: inventory.Instruction,
		Summary: "A manifest that a stated command depends on cannot be read",
		Why: "It does not parse, or is past a limit, so the commands that use it were not checked, " +
			"and its own runner may fail on it too. Mend it at the line shown.",
		Check: func(p *Pass) {
			for _, problem := range report(p).Problems {
				p.At(problem.Source.File).ReportLine(problem.Source.Line, "%s", problem.Message).
					WithHelp("the commands that use it cannot be checked until it is mended")
			}
		},
	}, {
		ID: "drift/too-many-commands", Severity: Warning, On: inventory.Instruction,
		Summary: "A file states more commands than can be checked",
		Why:     "The search stops after 500 dead commands, or tens of thousands of live ones. Mend those found, or split the file.",
		Check: func(p *Pass) {
			if line := report(p).StoppedAt; line > 0 {
				p.ReportLine(line, "the commands from this line on were not checked: there are too many")
			}
		},
	}}
}

func reportDead(p *Pass, dead drift.Finding) {
	finding := p.Report(dead.Range, "%s", dead.Message)
	var quoted []string
	for _, name := range dead.Alternatives {
		quoted = append(quoted, strconv.Quote(name))
		if dead.Replaceable {
			finding.WithFix(p.Choice("change it to "+strconv.Quote(name), edit.Replace(dead.Range, name)))
		}
	}
	switch {
	case dead.Elsewhere == ".":
		finding.WithHelp("it works from the root, not from this file's folder: start it with a cd")
	case dead.Elsewhere != "":
		finding.WithHelp("it works in " + dead.Elsewhere + ": start it with a cd")
	case len(quoted) > 0:
		finding.WithHelp("did you mean " + text.Series(quoted, "or") + "?")
	default:
		finding.WithHelp("write the command that took its place, or remove it")
	}
}
