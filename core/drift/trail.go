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
	// stayedIn holds the folders of each cd that stood alone, in any section: a reader may still be there.
	stayedIn []string
}

// maxTrail is how many earlier commands and folders are remembered.
const maxTrail = 30

func remember(earlier []string, next ...string) []string {
	return append(last(earlier, maxTrail), next...)
}

var (
	startsProject = text.Pattern(`\b(?:git clone|mkdir|mktemp|create[ -]|new |init )`)
	// opensShell matches a command after which the lines are typed on another machine or in a container.
	opensShell = text.Pattern(`^(?:ssh(?: -\S+(?: \S+)?)* \S+|vagrant ssh|adb shell|(?:docker|podman|kubectl)\S* .*\b(?:exec|run)\b.*[ /](?:ba|z)?sh)$`)
)

// enter starts a new trail with each section, and goes home with each block.
func (t *trail) enter(m mention.Mention, home string) {
	if heading := strings.Join(m.Headings, "\n"); heading != t.heading {
		*t = trail{heading: heading, stayedIn: t.stayedIn}
	}
	if m.Fence == nil || m.Fence != t.fence {
		t.fence, t.dir, t.settled = m.Fence, home, false
		// Steps that go on in another project may be spread over the section.
		t.lost = t.lost && slices.ContainsFunc(t.lines, startsProject().MatchString)
	}
	t.settled, t.label = t.settled && m.Label == t.label, m.Label
}

// pins reports whether a line follows straight on from a cd, so that its folder is not in doubt.
func (t *trail) pins(line string) bool { return t.settled && !strings.HasPrefix(line, "cd ") }

// follow moves the trail past a command.
func (c *checker) follow(s statement, wasReported bool) {
	t, line := &c.trail, s.line
	t.lines, t.lost = remember(t.lines, line), t.lost || opensShell().MatchString(line)
	if !strings.Contains(line, "cd ") && !strings.Contains(line, "pushd ") && !strings.Contains(line, "popd") {
		return
	}
	// People write each cd from wherever suits them: where they are, the file's folder, or the root.
	var reached []string
	standsAlone := false
	for _, from := range []string{t.dir, c.home, "."} {
		dir, alone := destination(from, line)
		if dir == from && !alone && len(reached) == 0 {
			return
		}
		if dir != "" && c.repo.IsDir(dir) && !slices.Contains(reached, dir) {
			reached, standsAlone = append(reached, dir), alone
		}
	}
	if len(reached) == 0 {
		// A list of "cd x && y" lines goes on from where it was, even after one whose folder is gone.
		t.lost = t.lost || !wasReported || !strings.Contains(line, "&&")
		return
	}
	// A cd to the project's own name may enter the checkout, though a folder in it is called the same.
	t.dir, t.lost = reached[0], false
	t.settled = standsAlone && s.Fence != nil && len(reached) == 1 && !c.projects()[t.dir]
	t.visited = remember(t.visited, reached...)
	if standsAlone {
		t.stayedIn = remember(t.stayedIn, reached...)
	}
}

// destination returns the folder that a line leaves a shell in, or "", and whether the line does nothing else.
func destination(from, line string) (dir string, standsAlone bool) {
	// A command that is put after the line runs where the line ends.
	commands, err := shell.Commands(line+"\n:", shell.Context{Dir: from})
	if err != nil || len(commands) == 0 || commands[len(commands)-1].Lost {
		return "", false
	}
	return commands[len(commands)-1].Dir, len(commands) == 2
}

// projectAddress matches a repository's name in its address.
var projectAddress = text.Pattern(`(?:git clone \S*|github\.com[:/][^\s/]+)/([\w-]+)`)
