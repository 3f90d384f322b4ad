package tasks

import (
	"fmt"
	"path"
	"slices"

	"skillbench/core/shell"
)

// blocked ends a call that m does not settle.
func (c call) blocked(m *manifest) {
	if m != nil {
		c.Problems = append(c.Problems, m.problems...)
		c.settled++
	}
	c.step()
}

// lacks ends a call that names a task which m does not have. m may be nil.
func (c call) lacks(m *manifest, noun string, name shell.Word) {
	switch {
	case m == nil:
		c.withoutManifest(name)
	case m.open || m.mayHave != nil && m.mayHave(name.Text):
		c.blocked(m)
	default:
		c.unknown(m.file, noun, name, m.offered())
		c.emit()
	}
}

// unknown says that owner has nothing of the name.
func (c call) unknown(owner, noun string, name shell.Word, candidates []string) {
	c.dead(name, func() Dead { return lacking(owner, noun, name.Text, likely(name.Text, candidates)) })
}

func lacking(owner, noun, name string, alternatives []string) Dead {
	return Dead{Message: fmt.Sprintf("%s has no %s %q", owner, noun, name), Alternatives: alternatives}
}

// withoutManifest judges a runner's call where it has no manifest. That may be made later or lie
// elsewhere, so the call is dead only where the folder has moved the task to another runner.
func (c call) withoutManifest(name shell.Word) {
	defer c.step()
	if c.follow {
		return
	}
	program := c.words[0]
	files := known().all[known().byProgram[program.Text]].files
	if slices.ContainsFunc(files, func(file string) bool { return c.x.repo.Ignored(path.Join(c.dir, file), false) }) {
		return
	}
	c.Homeless = true
	var moved []string
	for _, task := range c.x.Tasks(c.dir) {
		if task.Name == name.Text && !task.Private && task.Runner != "script" && task.Runner != "pre-commit" {
			moved = append(moved, task.Command)
		}
	}
	if len(moved) == 0 || len(files) == 0 || len(c.launcher) > 0 || program.Range.End == 0 {
		return
	}
	name.Range.Start = program.Range.Start
	c.dead(name, func() Dead {
		message := fmt.Sprintf("there is no %s for %s to run %q from", usualName(files), program.Text, name.Text)
		return Dead{Kind: MissingManifest, Message: message, Alternatives: moved}
	})
}

// usualName is the name by which people know a manifest.
func usualName(files []string) string {
	if files[0] == "GNUmakefile" {
		return "Makefile"
	}
	return files[0]
}

// maxDead is how many dead parts of one line are described.
const maxDead = 10

// dead records a missing thing, unless a variable or a glob decides its name.
func (c call) dead(word shell.Word, describe func() Dead) {
	if c.follow || !word.Exact || word.Range.End == 0 || len(c.Dead) >= maxDead {
		c.unsure = true
		return
	}
	dead := describe()
	dead.Word = word.Range
	c.Dead = append(c.Dead, dead)
}
