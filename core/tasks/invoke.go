package tasks

import "strings"

// invokeRunner never says no: collections are put together by code.
func invokeRunner() runner {
	return runner{files: []string{"tasks.py"}, load: loadInvoke, programs: map[string]func(call){"invoke": invoke, "inv": invoke}}
}

func loadInvoke(m *manifest) {
	if source := m.read(m.file); strings.Contains(source, "invoke") {
		pythonTasks(m, source, "invoke", "task", m.pythonCommand("invoke", "invoke"))
	}
	m.open = true
}

func invoke(c call) {
	m := c.x.nearest("invoke", c.dir)
	if operands := (flags{}).leading(c.words[1:]).operands; len(operands) > 0 && m != nil {
		c.task(m, "task", operands[0], nil)
		return
	}
	c.step()
}
