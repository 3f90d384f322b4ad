package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"skillbench/core"
	"skillbench/core/hosts"
	"skillbench/core/skill"
	"skillbench/core/text"
)

type skillsJSON struct {
	Skills []skill.Summary `json:"skills"`
}

func (a *app) listSkillsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "skills",
		Short: "Show each skill, which hosts load it and what it costs in tokens",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := a.snapshot()
			if err != nil {
				return err
			}
			skills, err := core.Skills(cmd.Context(), s)
			if err != nil {
				return err
			}
			if a.format == formatJSON {
				return printJSON(skillsJSON{skills})
			}
			a.out.skills(skills)
			return nil
		},
	}
}

func (p *printer) skills(skills []skill.Summary) {
	if len(skills) == 0 {
		p.line("No skills. Start one with skillbench new skill NAME.")
		return
	}
	rows := [][]string{{p.paint(p.Muted, "NAME"), p.paint(p.Muted, "TOKENS"), p.paint(p.Muted, "HOSTS"), p.paint(p.Muted, "FILE")}}
	listing := 0
	for _, s := range skills {
		listing += s.ListingTokens
		name, tokens := text.Shorten(s.Name, skill.MaxName), fmt.Sprintf("%*s", len("TOKENS"), "~"+strconv.Itoa(s.Tokens))
		rows = append(rows, []string{p.paint(p.Bold, name), tokens, p.loaders(s), p.paint(p.Muted, s.Path)})
	}
	p.columns(rows)
	p.line(fmt.Sprintf("\n%s. Names and descriptions add about %d tokens to every conversation.", text.Count(len(skills), "skill"), listing))
}

func (p *printer) loaders(s skill.Summary) string {
	switch missing := (hosts.All &^ s.Hosts).IDs(); {
	case s.Published:
		return p.paint(p.Muted, "once installed")
	case s.Hosts == 0:
		return p.paint(p.Error, "none")
	case len(missing) == 0:
		return "all"
	case len(missing) <= 2:
		return "all but " + strings.Join(missing, ", ")
	}
	return strings.Join(s.Hosts.IDs(), ", ")
}
