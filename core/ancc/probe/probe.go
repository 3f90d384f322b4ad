package probe

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"skillbench/core/ancc"
	"skillbench/core/ancc/usage"
	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// Report is the verdict on a tool's behaviour, and what was run to reach it.
type Report struct {
	ancc.Report
	Ran []string `json:"ran"`
}

type prober struct {
	*session
	manual *ancc.Manual
	source string
	root   *usage.Page
	// check names the results that are being recorded.
	check   string
	results []ancc.Result
}

// Probe tests a tool against the repository's SKILL.md. It runs --help, init, doctor, and each of tries once.
func (t Tool) Probe(ctx context.Context, r *repo.Repo, tries [][]string) (Report, error) {
	manual, err := ancc.Load(r, t.Name())
	if err != nil {
		return Report{}, err
	}
	s := t.open(ctx)
	defer s.close()
	p := &prober{session: s, manual: manual, source: string(manual.Source)}
	p.selfContained()
	if p.helpWorks() {
		p.compareInterface()
		p.initWorks()
		p.doctorWorks()
		for _, args := range tries {
			p.try(args)
		}
	}
	p.nothingWaits()
	report := Report{Report: ancc.NewReport(r, p.results)}
	for _, finished := range s.runs {
		report.Ran = append(report.Ran, finished.line)
	}
	return report, s.err
}

// Arguments splits what the user wrote after --try as a shell would. Nothing is expanded, and no shell is started.
func Arguments(line string) ([]string, error) {
	commands, err := shell.Commands("tool "+line, shell.Context{Dir: "."})
	if err != nil {
		return nil, fmt.Errorf("--try %q: %w", line, err)
	}
	if len(commands) == 1 {
		words := commands[0].Words
		whole := words[len(words)-1].Range.End == len(strings.TrimSpace("tool "+line))
		if whole && !slices.ContainsFunc(words, func(w shell.Word) bool { return !w.Exact }) {
			return shell.Texts(words[1:]), nil
		}
	}
	return nil, fmt.Errorf("--try %q: give arguments alone, and quote any pipe, redirection, variable or wildcard", line)
}

func (p *prober) record(status ancc.Status, at int, format string, args ...any) {
	p.results = append(p.results, ancc.Result{Name: p.check, Status: status, Message: fmt.Sprintf(format, args...), Place: p.manual.Place(at)})
}

// fault is one way in which the tool differs from the line at an offset.
type fault struct {
	at      int
	message string
}

// judge records a failure that names each fault, or else a pass.
func (p *prober) judge(faults []fault, at int, passed string) {
	if len(faults) == 0 {
		p.record(ancc.Pass, at, "%s", passed)
		return
	}
	messages := make([]string, len(faults))
	for i, f := range faults {
		messages[i] = f.message
	}
	p.record(ancc.Fail, faults[0].at, "%s", strings.Join(messages, "; "))
}

func (p *prober) selfContained() {
	p.check = "self-contained"
	install, _ := p.manual.Section(ancc.Install)
	switch needed, err := needs(p.Path); {
	case err != nil:
		p.record(ancc.Warn, install.Start, "cannot read which libraries %s links: %v", p.Name(), err)
	case len(needed) > 0:
		p.record(ancc.Fail, install.Start, "%s needs %s", p.Name(), text.Series(needed, "and"))
	default:
		p.record(ancc.Pass, install.Start, "%s needs nothing but the system", p.Name())
	}
}

func (p *prober) helpWorks() bool {
	p.check = "help-works"
	root, err := p.explore()
	if err != nil {
		p.record(ancc.Fail, 0, "%v, so nothing else was run", err)
		return false
	}
	p.root = root
	p.record(ancc.Pass, 0, "--help lists %s and %s", text.Count(len(root.Commands), "command"), text.Count(len(root.Flags), "flag"))
	return true
}

// question matches output that ends in a prompt: a closed stdin answered it at once, but a pipe would not have.
var question = text.Pattern(`(?i)(?:[\[(]y(?:es)?/no?[\])][^\n]*\n?|\w[?:>] )$`)

// asked leaves out help, which may well end in a colon or show a prompt.
func (r run) asked() bool {
	return !strings.HasSuffix(r.line, " --help") && (question().MatchString(r.stdout) || question().MatchString(r.stderr))
}

func (p *prober) nothingWaits() {
	p.check = "no-input-needed"
	var faults []fault
	for _, finished := range p.runs {
		if finished.timedOut {
			faults = append(faults, fault{0, fmt.Sprintf("%s did not end within %s", finished.line, p.Timeout)})
		} else if finished.asked() {
			faults = append(faults, fault{0, finished.line + " asked a question"})
		}
	}
	p.judge(slices.Compact(faults), 0, "every run ended by itself with stdin closed")
}
