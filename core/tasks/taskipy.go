package tasks

// taskipyRunner's program is "task" too, so the Taskfile runner hands it the calls where it has tasks.
func taskipyRunner() runner {
	return runner{files: []string{"pyproject.toml"}, load: loadTaskipy, programs: map[string]func(call){"taskipy": taskipy}}
}

func loadTaskipy(m *manifest) {
	for _, node := range m.toolTable("taskipy", "tasks").Members() {
		m.addScript("taskipy", node, node.Text()+node.Get("cmd").Text(), m.pythonCommand("taskipy", "task")...)
	}
}

func taskipy(c call) {
	if operands := (flags{}).leading(c.words[1:]).operands; len(operands) > 0 {
		c.task(c.x.nearest("taskipy", c.dir), "task", operands[0], operands[1:])
	}
}
