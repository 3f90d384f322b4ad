package lint

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"skillbench/core/contract"
	"skillbench/core/edit"
	"skillbench/core/hosts"
	"skillbench/core/inventory"
	"skillbench/core/markdown"
	"skillbench/core/snapshot"
	"skillbench/core/text"
)

// Pass is what the rules see of one file. They run on it one after another.
type Pass struct {
	*snapshot.Snapshot
	// Hosts are those that the repository is kept for.
	Hosts hosts.Set
	// File, Source and Doc are nil for a rule about the whole repository. Doc is nil for a file that is not Markdown.
	File   *inventory.File
	Source []byte
	Doc    *markdown.Doc

	rule     *Rule
	findings *[]*Finding
	shared   map[any]any
	lines    *text.Lines
	digest   func() edit.Digest
}

// At returns a pass that reports on another file, such as the manifest that a command depends on.
// Equal findings from several files count once.
func (p *Pass) At(name string) *Pass {
	other := &Pass{Snapshot: p.Snapshot, Hosts: p.Hosts, File: &inventory.File{Path: name, Paths: []string{name}}, rule: p.rule, findings: p.findings}
	// A file that cannot be read is still a place to report at.
	source, _ := p.Repo.Read(name)
	other.setSource(source)
	return other
}

func (p *Pass) setSource(source []byte) {
	p.Source, p.digest = source, sync.OnceValue(func() edit.Digest { return edit.DigestOf(source) })
}

// Lines converts between the file's offsets and lines.
func (p *Pass) Lines() *text.Lines {
	if p.lines == nil {
		p.lines = text.IndexLines(p.Source)
	}
	return p.lines
}

// ReportFile records a finding about the whole file.
func (p *Pass) ReportFile(format string, args ...any) *Finding {
	finding := &Finding{Rule: p.rule.ID, Severity: p.rule.Severity, File: p.File.Path, Line: 1, Column: 1, EndColumn: 1, Message: fmt.Sprintf(format, args...)}
	if !p.full() {
		*p.findings = append(*p.findings, finding)
	}
	return finding
}

// MaxRepeats is how many findings one rule reports in one file.
const MaxRepeats = 500

func (p *Pass) full() bool {
	earlier := len(*p.findings) - MaxRepeats
	return earlier >= 0 && (*p.findings)[earlier].Rule == p.rule.ID && (*p.findings)[earlier].File == p.File.Path
}

// ReportLine records a finding about a whole line.
func (p *Pass) ReportLine(line int, format string, args ...any) *Finding {
	return p.Report(p.Lines().Range(max(min(line, p.Lines().Count()), 1)), format, args...)
}

// Report records a finding about some bytes of the file. The message is in lower case, without a full stop.
func (p *Pass) Report(at text.Range, format string, args ...any) *Finding {
	if p.full() {
		return &Finding{}
	}
	finding := p.ReportFile(format, args...)
	finding.Line, finding.Column = p.Lines().Position(at.Start)
	line := p.Lines().Range(finding.Line)
	start := min(max(at.Start, line.Start), line.End)
	end := min(max(at.End, start), line.End)
	finding.EndColumn = finding.Column + utf8.RuneCount(p.Source[start:end])
	finding.Excerpt = Excerpt{Before: lastOf(p.Source[line.Start:start]), Fault: firstOf(p.Source[start:end]), After: firstOf(p.Source[end:line.End])}
	return finding
}

// excerptBytes bounds each of an excerpt's three parts.
const excerptBytes = 100

func firstOf(part []byte) string {
	if len(part) <= excerptBytes {
		return string(part)
	}
	return strings.ToValidUTF8(string(part[:excerptBytes]), "") + "…"
}

func lastOf(part []byte) string {
	if len(part) <= excerptBytes {
		return string(part)
	}
	return "…" + strings.ToValidUTF8(string(part[len(part)-excerptBytes:]), "")
}

// Safe makes a fix of this file that keeps the author's meaning.
func (p *Pass) Safe(title string, edits ...edit.Edit) Fix {
	return Fix{Kind: Safe, Title: title, Patch: edit.Patch{Path: p.File.Path, Base: p.digest(), Edits: edits}}
}

// Choice makes a fix of this file that a person must choose.
func (p *Pass) Choice(title string, edits ...edit.Edit) Fix {
	fix := p.Safe(title, edits...)
	fix.Kind = Choice
	return fix
}

// Ask makes a fix of this file that needs words. So that no file stays in memory, compose must not hold on to the pass.
func (p *Pass) Ask(title, prompt string, compose func(source []byte, words string) []edit.Edit) Fix {
	fix := p.Safe(title)
	fix.Kind, fix.Prompt, fix.Compose = Words, prompt, compose
	return fix
}

// Bind makes a fix that asks for a slot's command, in this file's scope.
func (p *Pass) Bind(slot contract.Slot) Fix {
	return Fix{Kind: Bind, Title: "bind " + string(slot), Slot: slot, Dir: path.Dir(p.File.Path)}
}

// perFile returns a function that computes a value once for each file, for several rules to share.
func perFile[T any](compute func(*Pass) T) func(*Pass) T {
	return func(p *Pass) T {
		value, known := p.shared[&compute]
		if !known {
			if p.shared == nil {
				p.shared = map[any]any{}
			}
			value = compute(p)
			p.shared[&compute] = value
		}
		result, _ := value.(T)
		return result
	}
}
