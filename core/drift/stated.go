package drift

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// Bounds on the search of one file.
const (
	maxFindings = 500
	// maxExplained is how many findings are looked for in every package.
	maxExplained = 20
	// maxWork is counted in questions to the index. A long line, or reading the prose around one, costs as much as several.
	maxWork   = 100_000
	proseWork = 10
)

// stated judges the mention at an index of c.mentions, in the light of the commands before it.
func (c *checker) stated(at int) {
	m := c.mentions[at]
	if line := commandOf(m); line != "" {
		c.enter(m)
		before := len(c.Findings)
		c.judge(at, line)
		c.follow(m, line, len(c.Findings) > before)
	}
}

// judge reports each part of a line that the file claims to work, and that works in no folder which the file could mean.
func (c *checker) judge(at int, line string) {
	m := c.mentions[at]
	if c.trail.lost {
		return
	}
	dir, resolution := c.placed(at, line)
	if resolution.Verdict != tasks.No && len(resolution.Problems) == 0 {
		return
	}
	if c.work += proseWork; !isClaim(m) || c.isMenu(at) || c.runsInAbsentFolder(m) {
		return
	}
	c.note(resolution.Problems)
	for _, dead := range resolution.Dead {
		if c.isRealName(m, line, dead) && !c.worksElsewhere(at, dir, line, dead) {
			c.report(line, c.clearest(dir, line, dead), m.Range(dead.Word))
		}
	}
}

// placed returns the folder in which a line gets furthest, and its resolution there. That is the trail's,
// unless a path in the line starts from a folder above, or its runner has no manifest there.
func (c *checker) placed(at int, line string) (string, tasks.Resolution) {
	here := c.resolve(c.trail.dir, line)
	lostFolder := len(here.Dead) > 0 && here.Dead[0].Kind == tasks.MissingFolder
	if c.isPinned(line) || !here.Homeless && !lostFolder {
		return c.trail.dir, here
	}
	for dir := range repo.Upward(c.home) {
		if above := c.resolve(dir, line); lostFolder && c.worksIn(dir, line, here.Dead[0]) || !lostFolder && !above.Homeless {
			return dir, above
		}
	}
	if here.Homeless && here.Verdict != tasks.No && len(c.neighbours(at)) > 0 {
		for other := range c.otherFolders(c.mentions[at], func() bool { return false }) {
			if c.hasLiveNeighbour(at, other.dir) {
				return other.dir, c.resolve(other.dir, line)
			}
		}
	}
	return c.trail.dir, here
}

// clearest returns a dead word as it is seen from the folder that its author most likely meant, where that is in doubt.
// Each line of a block is usually written from the file's folder, and a path from where its first part is.
func (c *checker) clearest(dir, line string, dead tasks.Dead) tasks.Dead {
	if c.isPinned(line) || len(dead.Alternatives) > 0 {
		return dead
	}
	top, _, _ := strings.Cut(path.Clean(line[dead.Word.Start:dead.Word.End]), "/")
	meant := c.home
	if dead.Kind.IsPath() {
		for _, from := range []string{".", c.home, dir} {
			if c.repo.IsDir(path.Join(from, top)) {
				meant = from
			}
		}
	}
	for _, other := range c.resolve(meant, line).Dead {
		if other.Word == dead.Word && (dead.Kind.IsPath() || len(other.Alternatives) > 0) {
			return other
		}
	}
	return dead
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
	anywhere := func() bool {
		return dead.Kind == tasks.MissingManifest || c.resolve(c.home, line).Homeless || !c.hasTasks(c.home)
	}
	for other := range c.otherFolders(c.mentions[at], anywhere) {
		if c.worksIn(other.dir, line, dead) && (other.named || !c.neighboursRuleOut(at, dir, other.dir)) {
			return true
		}
	}
	return c.work > maxWork
}

// worksIn reports whether the part of line that is dead in one folder resolves in dir.
func (c *checker) worksIn(dir, line string, dead tasks.Dead) bool {
	return slices.ContainsFunc(c.resolve(dir, line).Found, func(found text.Range) bool {
		return found.Start < dead.Word.End && dead.Word.Start < found.End
	})
}

type question struct{ dir, line string }

// resolve asks the index each question once.
func (c *checker) resolve(dir, line string) tasks.Resolution {
	answer, known := c.answers[question{dir, line}]
	if c.work++; !known && c.work <= maxWork {
		c.work += len(line) / 16
		answer = c.index.Resolve(dir, line)
		c.answers[question{dir, line}] = answer
	}
	return answer
}

// otherHome returns the folder in which a dead line resolves: the root, or else the only such package under the file's folder.
func (c *checker) otherHome(line string, dead tasks.Dead) string {
	if c.home != "." && c.worksIn(".", line, dead) {
		return "."
	}
	if dead.Kind != tasks.MissingName || len(c.Findings) >= maxExplained {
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
