package drift

import (
	"slices"
	"strings"

	"skillbench/core/mention"
	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Bounds on the search of one file. Past them, it says nothing more.
const (
	maxFindings    = 500
	maxResolutions = 50_000
	// maxNeighbours is how many commands on each side of one are asked where their block runs.
	maxNeighbours = 10
)

// stated judges the mention at an index of c.mentions. It is dead only if it works in no folder that the file could mean.
func (c *checker) stated(at int) {
	m := c.mentions[at]
	line := commandOf(m)
	if line == "" {
		return
	}
	c.enter(m)
	defer c.follow(m, line)
	if c.trail.lost {
		return
	}
	dir, resolution := c.placed(m, line)
	if resolution.Verdict != tasks.No && len(resolution.Problems) == 0 || !isClaim(m) {
		return
	}
	c.note(resolution.Problems)
	for _, dead := range resolution.Dead {
		if !c.worksElsewhere(at, dir, line, dead) && c.isRealName(m, line, dead) {
			c.report(line, dead, m.Range(dead.Word))
		}
	}
}

// placed resolves a line in the trail's folder. If its runner has no manifest there, the nearest above will do.
func (c *checker) placed(m mention.Mention, line string) (string, tasks.Resolution) {
	here := c.resolve(c.trail.dir, line)
	if here.Homeless {
		for dir := range repo.Upward(c.home) {
			if above := c.resolve(dir, line); !above.Homeless && !c.isPinned(line) {
				return dir, above
			}
		}
	}
	return c.trail.dir, here
}

// isPinned reports whether a line follows straight on from a cd, so that its folder is not in doubt.
func (c *checker) isPinned(line string) bool {
	return c.trail.settled && !strings.HasPrefix(line, "cd ")
}

func (c *checker) worksElsewhere(at int, dir, line string, dead tasks.Dead) bool {
	if c.isPinned(line) {
		return false
	}
	// A folder with no tasks of its own, or none for this runner, speaks for the packages in it.
	anywhere := dead.Kind == tasks.MissingManifest || c.resolve(c.home, line).Homeless || !c.hasTasks(c.home)
	for other := range c.otherFolders(c.mentions[at], anywhere) {
		if c.worksIn(other.dir, line, dead) && (other.named || !c.neighboursRuleOut(at, dir, other.dir)) {
			return true
		}
	}
	return c.resolutions > maxResolutions
}

func (c *checker) hasTasks(dir string) bool {
	return slices.ContainsFunc(c.index.Tasks(dir), func(task *tasks.Task) bool { return task.Runner != "script" && task.Runner != "pre-commit" })
}

// worksIn reports whether the part of line that is dead in one folder resolves in dir.
func (c *checker) worksIn(dir, line string, dead tasks.Dead) bool {
	return slices.ContainsFunc(c.resolve(dir, line).Found, func(found text.Range) bool {
		return found.Start < dead.Word.End && dead.Word.Start < found.End
	})
}

// neighboursRuleOut reports whether the commands beside a mention show that their block runs in dir, and not in other:
// two of them work only in dir, and none works only in other.
func (c *checker) neighboursRuleOut(at int, dir, other string) bool {
	m, against := c.mentions[at], 0
	program, _, _ := strings.Cut(m.Text, " ")
	for _, neighbour := range c.mentions[max(at-maxNeighbours, 0):min(at+maxNeighbours+1, len(c.mentions))] {
		inBlock := neighbour.Fence == m.Fence && neighbour.Intro == m.Intro && slices.Equal(neighbour.Headings, m.Headings)
		if !inBlock || neighbour.Text == m.Text || !strings.HasPrefix(neighbour.Text, program+" ") {
			continue
		}
		switch here, there := c.resolve(dir, neighbour.Text).Verdict, c.resolve(other, neighbour.Text).Verdict; {
		case here == tasks.No && there == tasks.Yes:
			return false
		case here == tasks.Yes && there == tasks.No:
			against++
		}
	}
	return against >= 2
}

type question struct{ dir, line string }

// resolve asks the index each question once.
func (c *checker) resolve(dir, line string) tasks.Resolution {
	answer, known := c.answers[question{dir, line}]
	if c.resolutions++; !known && c.resolutions <= maxResolutions {
		answer = c.index.Resolve(dir, line)
		c.answers[question{dir, line}] = answer
	}
	return answer
}

// onlyFolderWith returns the one package under the file's folder in which a dead name resolves, if there is just one.
func (c *checker) onlyFolderWith(line string, dead tasks.Dead) string {
	if dead.Kind != tasks.MissingName {
		return ""
	}
	folders := slices.DeleteFunc(slices.Clone(c.index.TaskFolders()), func(dir string) bool {
		return !repo.Within(c.home, dir) || c.resolve(dir, line).Verdict != tasks.Yes
	})
	if len(folders) != 1 {
		return ""
	}
	return folders[0]
}
