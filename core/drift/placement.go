package drift

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// placed returns the folder in which a line gets furthest, and its resolution there. That is the trail's,
// unless a path in the line starts from a folder above, or its runner has no manifest there.
func (c *checker) placed(s statement) (string, tasks.Resolution) {
	dir := c.trail.dir
	switch here := c.resolve(dir, s.line); {
	case c.trail.pins(s.line):
	case len(here.Dead) > 0 && here.Dead[0].Kind == tasks.MissingFolder:
		dir = cmp.Or(c.firstAbove(func(above string) bool { return c.worksIn(above, s.line, here.Dead[0]) }), dir)
	case here.Homeless:
		dir = cmp.Or(c.manifestFolder(s, here), dir)
	default:
		return dir, here
	}
	return dir, c.resolve(dir, s.line)
}

// firstAbove returns the first folder that fits, from the file's own upward, or "".
func (c *checker) firstAbove(fits func(dir string) bool) string {
	for dir := range repo.Upward(c.home) {
		if fits(dir) {
			return dir
		}
	}
	return ""
}

// manifestFolder returns where a line's runner has its manifest: above the file, or where the commands beside the line work.
func (c *checker) manifestFolder(s statement, here tasks.Resolution) string {
	above := c.firstAbove(func(dir string) bool { return !c.resolve(dir, s.line).Homeless })
	if above != "" || here.Verdict == tasks.No || len(c.neighbours(s)) == 0 {
		return above
	}
	for other := range c.otherFolders(s.Mention, func() bool { return false }) {
		if c.hasLiveNeighbour(s, other.dir) {
			return other.dir
		}
	}
	return ""
}

// clearest returns a dead word as it is seen from the folder that its author most likely meant, where that is in doubt.
// Each line of a block is usually written from the file's folder, and a path from where its first part is.
func (c *checker) clearest(s statement, dir string, dead tasks.Dead) tasks.Dead {
	if c.trail.pins(s.line) || len(dead.Alternatives) > 0 {
		return dead
	}
	top, _, _ := strings.Cut(path.Clean(s.written(dead)), "/")
	meant := c.home
	for _, from := range []string{".", c.home, dir} {
		if dead.Kind.IsPath() && c.repo.IsDir(path.Join(from, top)) {
			meant = from
		}
	}
	for _, other := range c.resolve(meant, s.line).Dead {
		if other.Word == dead.Word && (dead.Kind.IsPath() || len(other.Alternatives) > 0) {
			return other
		}
	}
	return dead
}

// worksElsewhere reports whether a part of a line that is dead in dir works in another folder that the file could mean.
func (c *checker) worksElsewhere(s statement, dir string, dead tasks.Dead) bool {
	if c.trail.pins(s.line) {
		return false
	}
	// A folder with no tasks of its own, or none for this runner, speaks for the packages in it.
	anywhere := func() bool {
		return dead.Kind == tasks.MissingManifest || c.resolve(c.home, s.line).Homeless || !c.hasTasks(c.home)
	}
	for other := range c.otherFolders(s.Mention, anywhere) {
		if c.worksIn(other.dir, s.line, dead) && (other.named || !c.neighboursRuleOut(s, dir, other.dir)) {
			return true
		}
	}
	// A search that was cut short has proved nothing.
	return c.work > maxWork
}

// worksIn reports whether the part of line that is dead in one folder resolves in dir.
func (c *checker) worksIn(dir, line string, dead tasks.Dead) bool {
	return slices.ContainsFunc(c.resolve(dir, line).Found, func(found text.Range) bool {
		return found.Start < dead.Word.End && dead.Word.Start < found.End
	})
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
