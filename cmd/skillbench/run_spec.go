package main

import (
	"context"
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"

	"skillbench/core"
	"skillbench/core/contract"
	"skillbench/core/runner"
	"skillbench/core/spec"
	"skillbench/core/text"
)

type specJSON struct {
	File     string        `json:"file"`
	ExitCode exitCode      `json:"exit_code"`
	Clauses  spec.Proofs   `json:"clauses"`
	Summary  verdictCounts `json:"summary"`
}

type verdictCounts struct {
	Blocked    int `json:"blocked"`
	Fail       int `json:"fail"`
	Pass       int `json:"pass"`
	Pending    int `json:"pending"`
	Unverified int `json:"unverified"`
}

var verdicts = []spec.Verdict{spec.Pass, spec.Fail, spec.Blocked, spec.Unverified, spec.Pending}

func (a *app) runSpec(ctx context.Context, file string, dryRun bool) error {
	s, err := a.snapshot()
	if err != nil {
		return err
	}
	doc, err := core.ReadNamed(s, a.path(file))
	if err != nil {
		return err
	}
	proofs, err := spec.Plan(s, doc)
	if err == nil && !dryRun {
		ctx, stop := runner.Interruptible(ctx)
		defer stop()
		err = proofs.Run(ctx, func(entry contract.Entry) (runner.Status, error) {
			return a.runJob(s, core.Job{Slot: entry.Slot, Binding: entry.Binding, Dir: entry.Dir()})
		})
	}
	if err != nil {
		return err
	}
	return a.printProofs(doc.Path, proofs)
}

func (a *app) printProofs(file string, proofs spec.Proofs) error {
	count := proofs.Count
	summary := verdictCounts{
		Blocked: count(spec.Blocked), Fail: count(spec.Fail), Pass: count(spec.Pass),
		Pending: count(spec.Pending), Unverified: count(spec.Unverified),
	}
	report := specJSON{File: file, Clauses: proofs, Summary: summary}
	if summary.Fail > 0 {
		report.ExitCode = exitFailed
	} else if summary.Blocked > 0 {
		report.ExitCode = exitBlocked
	}
	if len(proofs) == 0 {
		a.errors.warn(file + " has no line that starts with VERIFY BY, so nothing was verified")
	}
	if a.format == formatJSON {
		if err := printJSON(report); err != nil {
			return err
		}
	} else if len(proofs) > 0 {
		a.out.proofs(file, proofs)
	}
	return report.ExitCode
}

func (p *printer) proofs(file string, proofs spec.Proofs) {
	styles := map[spec.Verdict]lipgloss.Style{spec.Pass: p.Success, spec.Fail: p.Error, spec.Blocked: p.Warning}
	var rows [][]string
	for _, proof := range proofs {
		detail := p.paint(p.Text, proof.Reference)
		if proof.Verdict == spec.Pending {
			detail += p.paint(p.Muted, "  (would run "+proof.Command+")")
		} else if proof.Reason != "" {
			detail += p.paint(p.Muted, "  ("+proof.Reason+")")
		}
		place := text.Place{File: file, Line: proof.Line}
		rows = append(rows, []string{p.paint(styles[proof.Verdict], string(proof.Verdict)), p.paint(p.Muted, place.String()), detail})
	}
	p.columns(rows)
	var counts []string
	for _, verdict := range verdicts {
		if count := proofs.Count(verdict); count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", strings.ToLower(string(verdict))))
		}
	}
	p.line(text.Count(len(proofs), "clause"), ": ", strings.Join(counts, ", "))
}
