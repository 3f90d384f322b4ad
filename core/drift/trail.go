package drift

import (
	"slices"
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/mention"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// trail is where the earlier commands of a section have led.
type trail struct {
	heading string
	fence   *markdown.Fence
	// dir is the working folder. It is lost once a line has left the repository or made a folder to work in.
	dir  string
	lost bool
	// settled is set while the lines follow straight on from a cd, under the same comment.
	settled bool
	label   string
	// visited holds the folders that the section's commands have gone into, and lines those commands.
	visited, lines []string
}

// maxTrail is how many earlier commands and folders of a section are remembered.
const maxTrail = 30

// enter starts a new trail with each section, and goes home with each block.
func (c *checker) enter(m mention.Mention) {
	t := &c.trail
	if heading := strings.Join(m.Headings, "\n"); heading != t.heading {
		*t = trail{heading: heading}
	}
	if m.Fence == nil || m.Fence != t.fence {
		t.fence, t.dir, t.settled = m.Fence, c.home, false
		// Steps that go on in another project may be spread over the section.
		t.lost = t.lost && slices.ContainsFunc(t.lines, startsProject().MatchString)
	}
	t.settled, t.label = t.settled && m.Label == t.label, m.Label
}

var startsProject = text.Pattern(`\b(?:git clone|mkdir|mktemp|create[ -]|new |init )`)

// follow moves the trail past a command.
func (c *checker) follow(m mention.Mention, line string, wasReported bool) {
	t := &c.trail
	t.lines = append(t.lines[max(len(t.lines)-maxTrail, 0):], line)
	if !strings.Contains(line, "cd ") && !strings.Contains(line, "pushd ") && !strings.Contains(line, "popd") {
		return
	}
	// People write each cd from wherever suits them: where they are, the file's folder, or the root.
	for _, from := range []string{t.dir, c.home, "."} {
		commands, err := shell.Commands(line+"\n:", shell.Context{Dir: from})
		if err != nil || len(commands) == 0 {
			break
		}
		if end := commands[len(commands)-1]; !end.Lost && c.repo.IsDir(end.Dir) {
			if end.Dir != from || len(commands) == 2 {
				t.dir, t.lost, t.settled = end.Dir, false, len(commands) == 2 && m.Fence != nil
				t.visited = append(t.visited[max(len(t.visited)-maxTrail, 0):], end.Dir)
			}
			return
		}
	}
	// A list of "cd x && y" lines goes on from where it was, even after one whose folder is gone.
	t.lost = t.lost || !wasReported || !strings.Contains(line, "&&")
}
