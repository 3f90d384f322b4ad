package detect

import "skillbench/core/detect/tool"

// documentTools are the checks that belong to no ecosystem, with the files that call for each.
var documentTools = []struct {
	job            tool.Jobs
	command, files string
	score          int
}{
	{tool.MarkdownLint, `npx markdownlint-cli2 "**/*.md" "#node_modules"`, ".markdownlint-cli2.* .markdownlint.* .markdownlintrc", configuredTool},
	{tool.LinkCheck, "lychee .", "lychee.toml .lychee.toml .lycheeignore", configuredTool},
	{tool.CitationCheck, "cffconvert --validate", "CITATION.cff", guessedTool},
}

func (s *scope) documentDefaults(job tool.Jobs) []proposal {
	for _, t := range documentTools {
		if file := s.file(t.files); t.job == job && exists(file) {
			return []proposal{{job: job, command: t.command, score: t.score, Evidence: Evidence{file, "calls for this check"}}}
		}
	}
	return nil
}
