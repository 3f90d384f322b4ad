package main

import (
	"github.com/spf13/cobra"

	"skillbench/core/lint"
	"skillbench/tui/ui"
)

type rulesJSON struct {
	Rules []lint.Rule `json:"rules"`
}

func (a *app) listRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules [ID]",
		Short: "List the rules, or explain one or a family/*",
		Args:  cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
			for _, rule := range lint.Rules() {
				ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Summary))
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			rules, show := lint.Rules(), a.out.ruleTable
			if len(args) == 1 {
				if err := lint.CheckPattern(args[0]); err != nil {
					return usageError{err}
				}
				rules, show = lint.Matching(args[0]), a.out.ruleDetails
			}
			if a.format == formatJSON {
				return printJSON(rulesJSON{rules})
			}
			show(rules)
			return nil
		},
	}
}

func (p *printer) ruleTable(rules []lint.Rule) {
	var rows [][]string
	for _, rule := range rules {
		rows = append(rows, []string{rule.ID, p.paint(p.severityStyle(rule.Severity), string(rule.Severity)), rule.Summary})
	}
	p.columns(rows)
}

func (p *printer) ruleDetails(rules []lint.Rule) {
	const width = 78
	for i, rule := range rules {
		if i > 0 {
			p.line()
		}
		p.line(p.paint(p.Title, rule.ID), "  ", p.paint(p.severityStyle(rule.Severity), string(rule.Severity)))
		p.line(ui.WrapWords(rule.Summary+".\n\n"+rule.Why, width))
	}
}
