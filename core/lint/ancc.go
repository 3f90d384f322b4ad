package lint

import (
	"cmp"

	"skillbench/core/ancc"
	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
)

// anccAdvice gives each check's summary and reason. A check that fails validation is an error.
// One that only warns there is a note, unless it shows that the file misleads an agent.
var anccAdvice = map[string]Rule{
	"skill-md-install":         {Summary: "An ANCC file has no Install section", Why: "An agent that lacks the tool cannot get it."},
	"skill-md-commands":        {Summary: "An ANCC file documents no command", Why: "Each command is a `###` heading under `## Commands`; without one, an agent has nothing to call."},
	"skill-md-flags":           {Summary: "No command documents --format json", Why: "JSON is the interface for agents, and the convention fixes the flag that asks for it."},
	"skill-md-json-output":     {Summary: "No command shows its JSON output", Why: "An agent needs the keys before it can read the output."},
	"skill-md-exit-codes":      {Summary: "No command lists its exit codes", Why: "An agent cannot tell findings from a crash without them."},
	"skill-md-not-do":          {Summary: "An ANCC file has no What this does NOT do section", Why: "Stated limits keep an agent from using the tool for the wrong job."},
	"skill-md-parsing":         {Summary: "An ANCC file has no Parsing examples section", Why: "A worked command line shows an agent how to get a value out of the output."},
	"has-init-command":         {Summary: "No init command is documented", Why: "The convention requires one that writes a valid default configuration."},
	"has-doctor-command":       {Summary: "No doctor command is documented", Why: "It lets an agent check that the tool is ready before relying on it."},
	"has-binary-release":       {Summary: "No release configuration ships binaries", Why: "Installing the tool should mean copying one file."},
	"json-examples-valid":      {Severity: Warning, Summary: "A JSON output example does not parse", Why: "An agent takes the example as the real shape of the output."},
	"exit-codes-numeric":       {Severity: Warning, Summary: "Exit code 0 is not documented", Why: "An agent needs to know what success means for this tool."},
	"commands-not-placeholder": {Severity: Warning, Summary: "A template's stand-in name is still there", Why: "An agent would try to run it."},
	"install-has-command":      {Summary: "Install has no command to run", Why: "An agent can run a package-manager or download command, but cannot act on a description."},
	"not-do-min-items":         {Summary: "What this does NOT do has under three items", Why: "The convention requires three, so that the tool's edges are clear."},
	"not-do-specificity":       {Summary: "A limit is a catch-all", Why: "A phrase such as \"everything else\" rules nothing out."},
	"not-do-no-overlap":        {Severity: Warning, Summary: "A limit denies a documented command", Why: "An agent cannot tell which of the two statements to believe."},
	"not-do-boundary-verbs":    {Summary: "No limit has a verb of scope", Why: "Verbs such as manage, store and modify say what the tool leaves to others."},
	"scope-pressure":           {Summary: "A tool has over 10 top-level commands or 8 sections", Why: "The convention asks for one bounded job a tool."},
	"doctor-output-valid":      {Severity: Warning, Summary: "doctor's JSON lacks the standard shape", Why: "Agents read every tool's doctor the same way: `status`, and `checks` that each have `name` and `status`."},
	"handoff-section":          {Summary: "A tool of three commands or more has no Handoffs section", Why: "It tells an agent what to use next, and which questions the tool does not answer."},
	"provenance-documented":    {Summary: "JSON mixes observed and inferred values with no source", Why: "An agent cannot tell a measurement from a guess."},
	"deprecated-commands":      {Summary: "A deprecated command has no Deprecated section", Why: "The section tells an agent what to call in its place."},
	"failure-modes-documented": {Summary: "A large or networked tool has no Failure Modes section", Why: "It tells an agent which output to distrust when something is down."},
	"trigger-actionable":       {Summary: "A usage or trigger section is vague", Why: "A phrase such as \"as needed\" does not say when to run the tool."},
	"tool-references-valid":    {Summary: "An item in a list of tools names none", Why: "An agent looks each item up by its name."},
	"instructions-specific":    {Summary: "A section is vague", Why: "A phrase such as \"if necessary\" leaves the condition to a guess."},
	"skill-line-count":         {Summary: "An ANCC file has over 500 lines", Why: "An agent pays for every line before its first call."},
	"duplicate-skill-names":    {Summary: "Another SKILL.md has the tool's name", Why: "Two descriptions of one tool drift apart."},
	"changelog-exists":         {Summary: "A tool has no CHANGELOG.md", Why: "It is how an agent learns that the interface has changed."},
	"changelog-version-entry":  {Summary: "CHANGELOG.md has no entry for the latest version", Why: "What that release changed is not written down."},
}

func anccRules() []Rule {
	var rules []Rule
	for _, check := range ancc.Checks() {
		// The check that the file exists has no rule: most repositories hold no tool.
		rule, isRule := anccAdvice[check.Name]
		if !isRule {
			continue
		}
		if check.Unmet == ancc.Fail {
			rule.Severity = Error
		}
		rule.ID, rule.Severity, rule.On = "ancc/"+check.Name, cmp.Or(rule.Severity, Note), inventory.Tool
		rule.Check = func(p *Pass) { reportProblems(p, check) }
		rules = append(rules, rule)
	}
	return append(rules, Rule{
		ID: "ancc/breadcrumb", Severity: Note, On: inventory.Tool, Check: checkBreadcrumb,
		Summary: "An ANCC file lacks its closing breadcrumb",
		Why:     "The line tells a reader which convention the file follows, and how to validate it.",
	})
}

// toolManual is nil for a file that does not mean to follow the convention.
var toolManual = perFile(func(p *Pass) *ancc.Manual {
	if !ancc.Applies(p.Doc) {
		return nil
	}
	return ancc.Parse(p.Doc)
})

func reportProblems(p *Pass, check ancc.Check) {
	manual := toolManual(p)
	if manual == nil {
		return
	}
	for _, problem := range check.Run(ancc.Subject{Repo: p.Repo, Manual: manual}).Problems {
		switch {
		case p.full():
			return
		case problem.Echo:
		case problem.File != "" && problem.File != p.Doc.Path:
			p.At(problem.File).ReportLine(problem.Line, "%s", problem.Message).WithHelp(problem.Help)
		case problem.Line <= 1:
			p.ReportFile("%s", problem.Message).WithHelp(problem.Help).WithFix(partFixes(p, manual, problem)...)
		default:
			p.ReportLine(problem.Line, "%s", problem.Message).WithHelp(problem.Help).WithFix(partFixes(p, manual, problem)...)
		}
	}
}

func partFixes(p *Pass, manual *ancc.Manual, problem ancc.Problem) []Fix {
	if problem.Part == nil {
		return nil
	}
	part, name := *problem.Part, p.File.Path
	var fixes []Fix
	if problem.Misnamed {
		fixes = append(fixes, p.Choice(`make the heading "## `+part.Title+`"`, manual.Retitle(p.Lines().Range(problem.Line).Start, part)))
	}
	return append(fixes, p.Ask("write "+part.Title, part.Question, func(source []byte, words string) []edit.Edit {
		doc, err := markdown.Open(name, source)
		if err != nil {
			return nil
		}
		return []edit.Edit{ancc.Parse(doc).Write(part, words)}
	}))
}

func checkBreadcrumb(p *Pass) {
	if manual := toolManual(p); manual != nil && !manual.HasBreadcrumb() {
		p.ReportLine(p.Lines().Count(), "the file does not end with the ANCC breadcrumb").
			WithFix(p.Safe("add the breadcrumb", manual.AddBreadcrumb()))
	}
}
