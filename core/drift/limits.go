package drift

import "skillbench/core/tasks"

// Bounds on the search of one file.
const (
	maxFindings = 500
	// maxExplained is how many findings are looked for in every package.
	maxExplained = 20
	// maxWork is counted in questions to the index. A long line, or reading the prose around one, costs as much as several.
	maxWork   = 100_000
	proseWork = 10
)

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
