package tasks

import (
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
	"skillbench/core/tree"
)

// action is one part of what a task does: another task, a script, or a program with its words.
type action struct {
	task   *Task
	script string
	// file is set where script is the whole of a file.
	file string
	// args go to the task or script, or else are the program and its words.
	args []string
	// dir and source default to the task's own.
	dir     string
	source  text.Place
	lenient bool
}

// plan is a Task.plan that does not depend on arguments.
func plan(actions ...action) func([]string) []action {
	return func([]string) []action { return actions }
}

// appended is a script with arguments added to its end, as most runners pass them.
func appended(script string, args []string) string {
	if len(args) == 0 {
		return script
	}
	return strings.TrimSpace(script) + strings.TrimPrefix(shell.Join(append([]string{"_"}, args...)), "_")
}

// describe is the Summary of a task that is made of actions.
func describe(actions []action) string {
	var lines []string
	for _, a := range first(actions, 20) {
		switch {
		case a.task != nil:
			lines = append(lines, a.task.Name)
		case a.script != "":
			lines = append(lines, a.script)
		default:
			lines = append(lines, strings.Join(a.args, " "))
		}
	}
	return strings.Join(lines, "\n")
}

// scriptLines is a list of commands, any of which may start with the name of another of m's tasks.
func scriptLines(m *manifest, owner *tree.Node, lines, args []string) []action {
	var actions []action
	for _, line := range lines {
		line, lenient := strings.CutPrefix(line, "- ")
		script, placed := withArguments(line, args)
		if !placed {
			script = appended(script, args)
		}
		if words := strings.Fields(script); len(words) > 0 && words[0] != owner.Key && m.names[words[0]] != nil {
			actions = append(actions, action{task: m.names[words[0]], args: words[1:], lenient: lenient})
		} else {
			actions = append(actions, action{script: script, lenient: lenient})
		}
	}
	return actions
}

// commandText is a command that is written either as a line or as a list of words.
func commandText(node *tree.Node) string {
	if node.Is(tree.List) {
		return shell.Join(node.Strings())
	}
	return node.Text()
}

var argumentsHole = text.Pattern(`\{((?:pos)?args(?::[^{}]*)?)\}`)

// withArguments puts args in place of {args} or {posargs:default}, and reports whether there was such a place.
func withArguments(script string, args []string) (string, bool) {
	return fill(argumentsHole(), script, func(hole string) string {
		if _, fallback, _ := strings.Cut(hole, ":"); len(args) == 0 {
			return fallback
		}
		return appended("", args)
	}), argumentsHole().MatchString(script)
}
