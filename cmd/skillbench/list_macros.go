package main

import (
	"strings"

	"github.com/spf13/cobra"

	"skillbench/core/macro"
	"skillbench/core/text"
)

type macrosJSON struct {
	Macros macro.Registry `json:"macros"`
}

func (a *app) listMacrosCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "macros",
		Short: "Show the prompt macros, and the hosts' own commands",
		Args:  cobra.NoArgs,
	}
	roots := a.rootsFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		s, err := a.snapshot()
		if err != nil {
			return err
		}
		registry, err := macro.Open(s, roots()...)
		if err != nil {
			return err
		}
		if a.format == formatJSON {
			return printJSON(macrosJSON{append(macro.Registry{}, registry...)})
		}
		a.out.macros(registry)
		return nil
	}
	return cmd
}

func (p *printer) macros(registry macro.Registry) {
	if len(registry) == 0 {
		p.line("No macros. Start one with: skillbench new macro NAME")
		return
	}
	var rows [][]string
	for _, m := range registry {
		rows = append(rows, []string{p.paint(p.Bold, m.Name), p.paint(p.Muted, m.Path), p.macroSummary(m)})
	}
	p.columns(rows)
}

func (p *printer) macroSummary(m *macro.Macro) string {
	const widest = 80
	if m.ShadowedBy != "" {
		return p.paint(p.Warning, "shadowed by "+m.ShadowedBy)
	}
	if len(m.Faults) > 0 {
		return p.paint(p.Error, "does not load: "+m.Faults[0].Message)
	}
	var params []string
	for _, param := range m.Params {
		params = append(params, param.Name)
		if !param.Required {
			params[len(params)-1] += "?"
		}
	}
	summary := p.paint(p.Text, text.Shorten(text.Squish(m.Description), widest))
	if len(params) > 0 {
		summary += " " + p.paint(p.Code, "("+text.Shorten(strings.Join(params, ", "), widest)+")")
	}
	return summary
}
