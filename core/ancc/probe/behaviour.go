package probe

import (
	"fmt"
	"slices"
	"strings"

	"skillbench/core/ancc"
	"skillbench/core/ancc/usage"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// runnable returns a top-level command's section, which may be empty, if the tool has the command.
// An unknown word must not be passed: a tool with no commands would take it as its input.
func (p *prober) runnable(name string) (ancc.Command, bool) {
	section := p.sectionFor([]string{name})
	if !slices.Equal(section.Path, []string{name}) {
		return ancc.Command{}, p.root.Command(name) != nil
	}
	_, exists := p.pagesOf(section.Path)
	return section, exists
}

// sectionFor returns the documented command that matches the most of args.
func (p *prober) sectionFor(args []string) ancc.Command {
	var best ancc.Command
	for _, command := range p.manual.Commands {
		if len(command.Path) <= len(args) && slices.Equal(command.Path, args[:len(command.Path)]) && len(command.Path) >= len(best.Path) {
			best = command
		}
	}
	return best
}

func (p *prober) initWorks() {
	p.check = "init-works"
	section, exists := p.runnable("init")
	if !exists {
		p.record(ancc.Fail, section.Start, "%s has no init command", p.Name())
		return
	}
	// A tool that ignores --help has run init once already.
	p.startAfresh()
	result := p.run("init")
	written, printed := p.files(), strings.TrimSpace(result.stdout)
	const mostNamed = 3
	switch {
	case result.timedOut:
		p.record(ancc.Fail, section.Start, "%s did not end", result.line)
	case result.status != 0:
		p.record(ancc.Fail, section.Start, "%s", result.failure())
	case len(written) > mostNamed:
		p.record(ancc.Pass, section.Start, "%s wrote %d files", result.line, len(written))
	case len(written) > 0:
		p.record(ancc.Pass, section.Start, "%s wrote %s", result.line, text.Series(written, "and"))
	case printed != "":
		p.record(ancc.Pass, section.Start, "%s wrote no file, and printed %s", result.line, text.Count(strings.Count(printed, "\n")+1, "line"))
	default:
		p.record(ancc.Warn, section.Start, "%s wrote no file and printed nothing", result.line)
	}
}

func (p *prober) doctorWorks() {
	p.check = "doctor-shape"
	section, exists := p.runnable("doctor")
	if !exists {
		p.record(ancc.Warn, section.Start, "%s has no doctor command", p.Name())
		return
	}
	first := p.run("doctor", "--format", "json")
	if first.timedOut {
		p.record(ancc.Fail, section.Start, "%s did not end", first.line)
		return
	}
	report, faults := outputFaults(section, first)
	if departure, _ := ancc.DoctorFault(report); departure != "" && report != nil {
		faults = []fault{{section.Start, "the output of " + first.line + " " + departure}}
	}
	p.judge(faults, section.Start, "doctor's output has the documented shape")

	p.check = "doctor-exit-code"
	faults = exitCodeFaults(section, first)
	if status := report.Get("status").Text(); len(faults) == 0 && contradicts(section, status, first.status) {
		faults = []fault{{section.Start, fmt.Sprintf("%s reports %q, yet exited with %d", first.line, status, first.status)}}
	}
	p.judge(faults, section.Start, fmt.Sprintf("doctor exited with %d", first.status))

	p.check = "doctor-deterministic"
	p.judge(difference(section, first, p.run("doctor", "--format", "json")), section.Start, "doctor gave the same output twice")
}

// contradicts reports a healthy status with a failing exit code, or the reverse where the file promises a code for failure.
func contradicts(section ancc.Command, status string, code int) bool {
	switch strings.ToLower(status) {
	case "pass", "ok", "healthy", "ready":
		return code != 0
	case "fail", "failed", "error", "unhealthy", "critical":
		return code == 0 && slices.ContainsFunc(section.ExitCodes, func(c ancc.ExitCode) bool { return c.Code != 0 })
	}
	return false
}

func difference(section ancc.Command, first, second run) []fault {
	if first.status != second.status {
		return []fault{{section.Start, fmt.Sprintf("%s exited with %d, then with %d", first.line, first.status, second.status)}}
	}
	if first.stdout == second.stdout {
		return nil
	}
	at := 0
	for at < min(len(first.stdout), len(second.stdout)) && first.stdout[at] == second.stdout[at] {
		at++
	}
	return []fault{{section.Start, fmt.Sprintf("the second run of %s gave other output, near %s", first.line, around(first.stdout, at))}}
}

// around returns the last few characters of a line up to an offset. What follows would differ from one probe to the next.
func around(output string, at int) string {
	line := output[text.LineAt([]byte(output), at).Start:at]
	if key := lastKey().FindAllString(line, -1); key != nil {
		return strings.TrimRight(key[len(key)-1], " :")
	}
	return fmt.Sprintf("line %d", strings.Count(output[:at], "\n")+1)
}

var lastKey = text.Pattern(`"[^"]{1,60}"\s*:`)

func (p *prober) try(args []string) {
	p.check = "try"
	section, result := p.sectionFor(args), p.run(args...)
	if result.timedOut {
		p.record(ancc.Fail, section.Start, "%s did not end", result.line)
		return
	}
	faults := exitCodeFaults(section, result)
	if asksForJSON(strings.Join(args, " ")) {
		_, more := outputFaults(section, result)
		faults = append(faults, more...)
	}
	p.judge(faults, section.Start, fmt.Sprintf("%s exited with %d, and agrees with the file", result.line, result.status))
}

func asksForJSON(line string) bool {
	return usage.Mentions(line, "--format json") || usage.Mentions(line, "--format=json") || usage.Mentions(line, "--json")
}

// exitCodeFaults takes 0 to be the one right code where the section lists none.
func exitCodeFaults(section ancc.Command, result run) []fault {
	listed := slices.ContainsFunc(section.ExitCodes, func(c ancc.ExitCode) bool { return c.Code == result.status })
	if listed || len(section.ExitCodes) == 0 && result.status == 0 {
		return nil
	}
	at := section.Start
	if len(section.ExitCodes) > 0 {
		at = section.ExitCodes[0].At
	}
	return []fault{{at, fmt.Sprintf("%s exited with %d, which is not documented", result.line, result.status)}}
}

// outputFaults parses a run's JSON. It must have the shape of one of the section's examples, if there are any.
func outputFaults(section ancc.Command, result run) (*tree.Node, []fault) {
	actual, err := ancc.Output{JSON: []byte(result.stdout)}.Parse()
	if strings.TrimSpace(result.stdout) == "" {
		return nil, []fault{{section.Start, "there is no JSON on stdout: " + result.failure()}}
	} else if err != nil {
		return nil, []fault{{section.Start, fmt.Sprintf("the output of %s is not JSON: %v", result.line, err)}}
	}
	var faults []fault
	for _, output := range section.Outputs {
		if example, err := output.Parse(); err == nil {
			departure := mismatch(example, actual, "")
			if departure == "" {
				return actual, nil
			}
			faults = append(faults, fault{output.At, "the output of " + result.line + " " + departure})
		}
	}
	return actual, faults[:min(len(faults), 1)]
}

// mismatch says where a value departs from an example. Keys below the top may be optional, or be data, so only their kinds count.
func mismatch(example, actual *tree.Node, path string) string {
	if example.Is(tree.Null) || actual.Is(tree.Null) {
		return ""
	}
	if example.Kind != actual.Kind {
		return fmt.Sprintf("has %s at .%s, where the file shows %s", actual.Kind, strings.TrimPrefix(path, "."), example.Kind)
	}
	if example.Is(tree.List) && len(example.Children) > 0 && len(actual.Children) > 0 {
		return mismatch(example.Children[0], actual.Children[0], path+"[0]")
	}
	for _, member := range example.Members() {
		departure := ""
		if value := actual.Get(member.Key); value != nil {
			departure = mismatch(member, value, path+"."+member.Key)
		} else if path == "" {
			departure = fmt.Sprintf("lacks the documented key %q", member.Key)
		}
		if departure != "" {
			return departure
		}
	}
	return ""
}
