package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"skillbench/core/ancc/usage"
	"skillbench/core/text"
)

// Bounds on the search for commands. Those past them are known by their entry in a list alone.
const (
	maxDepth = 3
	maxRuns  = 200
)

// Describe reads the help of a tool and of each command that it lists.
func (t Tool) Describe(ctx context.Context) (*usage.Page, error) {
	s := t.open(ctx)
	defer s.close()
	page, err := s.explore()
	if s.err != nil {
		return nil, s.err
	}
	return page, err
}

func (s *session) explore() (*usage.Page, error) {
	root, err := s.help(nil)
	if err == nil {
		s.descend(nil, root)
	}
	return root, err
}

func (s *session) descend(path []string, page *usage.Page) {
	for i := range page.Commands {
		command := &page.Commands[i]
		if command.Builtin() || len(path) == maxDepth || len(s.runs) >= maxRuns || s.stalls() >= maxStalls {
			continue
		}
		below := slices.Concat(path, []string{command.Name})
		// Some tools answer every command with the same page.
		if own, err := s.help(below); err == nil && own.Text != page.Text {
			command.Page = own
			if own.Command(command.Name) != nil {
				own.Commands = nil
			}
			s.descend(below, own)
		}
	}
}

// maxStalls is how many runs may reach the time limit before the search for commands gives up.
const maxStalls = 2

func (s *session) stalls() (count int) {
	for _, r := range s.runs {
		if r.timedOut {
			count++
		}
	}
	return count
}

func (s *session) help(path []string) (*usage.Page, error) {
	result := s.run(slices.Concat(path, []string{"--help"})...)
	page := usage.Parse(s.Name(), result.stdout+result.stderr)
	switch {
	case result.timedOut:
		return nil, fmt.Errorf("%s did not end within %s", result.line, s.Timeout)
	case strings.TrimSpace(page.Text) == "":
		return nil, fmt.Errorf("%s printed nothing", result.line)
	// Go's flag package and hand-written parsers often print their help and exit with 1 or 2.
	case result.status != 0 && (len(page.Flags)+len(page.Commands) == 0 || refusal().MatchString(firstLine(page.Text))):
		return nil, errors.New(result.failure())
	}
	return page, nil
}

var refusal = text.Pattern(`(?i)\b(error|unknown|unrecognized|invalid|no such)\b`)

// failure says how a run ended, in the tool's own first words.
func (r run) failure() string {
	message := fmt.Sprintf("%s exited with %d", r.line, r.status)
	if said := firstLine(r.stderr + "\n" + r.stdout); said != "" {
		message += ": " + text.Shorten(said, 120)
	}
	return message
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return strings.TrimSpace(line)
}
