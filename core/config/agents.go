package config

import (
	"slices"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
)

// SessionPlaceholder stands for the conversation's id in a Start or Resume list.
const SessionPlaceholder = "{{sessionId}}"

// Agent is one [agents.NAME] table: what a launch starts, and what it pushes in.
type Agent struct {
	Name, Description string
	Line              int
	// Host names a preset, and Program stands in for the preset's own. Without a Host, Start and Resume are the argument lists.
	Host, Program string
	Start, Resume []string
	// Model and Tools are passed to a preset's host, and Args to both of its turns as they are.
	Model       string
	Tools, Args []string
	// Commands and Skills are the allowlists.
	Commands, Skills  []string
	Init, PostSuccess []Step
}

// StepKind says what a step pushes into a turn.
type StepKind string

// The kinds of step.
const (
	CommandStep StepKind = "command"
	SkillStep   StepKind = "skill"
	PromptStep  StepKind = "prompt"
)

// Step is one part of a turn.
type Step struct {
	Kind       StepKind
	Name, Text string
	Args       *tree.Node
	Line       int
}

func (d *decoder) agent(node *tree.Node) Agent {
	d.table(node, "description", "host", "program", "start", "resume", "model", "tools", "args", "commands", "skills", "init", "post_success")
	agent := Agent{
		Name: node.Key, Line: node.KeyLine, Description: d.text(node.Get("description")),
		Host: d.choice(node.Get("host"), "claude", "codex", "gemini"), Program: d.text(node.Get("program")),
		Start: d.texts(node.Get("start")), Resume: d.texts(node.Get("resume")),
		Model: d.text(node.Get("model")), Tools: d.texts(node.Get("tools")), Args: d.texts(node.Get("args")),
		Commands: d.texts(node.Get("commands")), Skills: d.texts(node.Get("skills")),
		Init: d.steps(node.Get("init")), PostSuccess: d.steps(node.Get("post_success")),
	}
	// A misspelt key would otherwise be reported as a missing one, on an earlier line.
	if d.first == nil {
		d.checkProgram(agent, node)
	}
	return agent
}

// checkProgram makes sure that the agent says in exactly one way what to start.
func (d *decoder) checkProgram(agent Agent, node *tree.Node) {
	if agent.Host != "" {
		d.refuse(node, "cannot go with host, which brings its own argument lists", "start", "resume")
		if agent.Host == "codex" {
			d.refuse(node, "is not something that Codex takes; set its sandbox in args", "tools")
		}
		return
	}
	d.refuse(node, "needs a host; with start and resume, put it in those lists", "program", "args")
	switch {
	case len(agent.Start) == 0:
		d.fail(agent.Line, "the agent %q needs a host, or a start list", agent.Name)
	case len(agent.Resume) == 0 && len(agent.PostSuccess) > 0:
		d.fail(agent.Line, "the agent %q has post_success steps, so it needs a resume list", agent.Name)
	}
	for _, word := range slices.Concat(node.Get("start").Items(), node.Get("resume").Items()) {
		if name := placeholder().FindString(strings.ReplaceAll(word.Value, SessionPlaceholder, "")); name != "" {
			d.fail(word.Line, "unknown placeholder %s; the conversation's id is %s", name, SessionPlaceholder)
		}
	}
}

var placeholder = text.Pattern(`\{\{ *\w+ *\}\}`)

func (d *decoder) refuse(node *tree.Node, why string, keys ...string) {
	for _, key := range keys {
		if member := node.Get(key); member != nil {
			d.fail(member.KeyLine, "%q %s", key, why)
		}
	}
}

// stepKeys are the keys of each kind of step, the one that it needs first.
var stepKeys = map[StepKind][]string{
	CommandStep: {"name", "args", "kind"},
	SkillStep:   {"name", "kind"},
	PromptStep:  {"text", "kind"},
}

func (d *decoder) steps(list *tree.Node) []Step {
	var steps []Step
	for _, node := range d.items(list) {
		kind := StepKind(d.choice(node.Get("kind"), string(CommandStep), string(SkillStep), string(PromptStep)))
		step := Step{kind, d.text(node.Get("name")), d.text(node.Get("text")), node.Get("args"), node.Line}
		d.members(step.Args)
		if keys, known := stepKeys[kind]; !known {
			d.table(node, "kind", "name", "text", "args")
			d.fail(node.Line, "a step needs a kind: command, skill or prompt")
		} else if d.table(node, keys...); d.first == nil && strings.TrimSpace(node.Get(keys[0]).Text()) == "" {
			d.fail(node.Line, "a %s step needs its %s", kind, keys[0])
		}
		steps = append(steps, step)
	}
	return steps
}
