package config

import "skillbench/core/tree"

// Agent is one [agents.NAME] table: what a launch starts, and what it pushes in.
type Agent struct {
	Name string
	Line int
	// Host names a preset. Without one, Start and Resume are the argument lists.
	Host          string
	Start, Resume []string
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
	d.table(node, "host", "start", "resume", "commands", "skills", "init", "post_success")
	return Agent{
		Name: node.Key, Line: node.KeyLine,
		Host:  d.choice(node.Get("host"), "claude", "codex", "gemini"),
		Start: d.texts(node.Get("start")), Resume: d.texts(node.Get("resume")),
		Commands: d.texts(node.Get("commands")), Skills: d.texts(node.Get("skills")),
		Init: d.steps(node.Get("init")), PostSuccess: d.steps(node.Get("post_success")),
	}
}

func (d *decoder) steps(list *tree.Node) []Step {
	var steps []Step
	for _, node := range d.items(list) {
		d.table(node, "kind", "name", "text", "args")
		d.members(node.Get("args"))
		kind := d.choice(node.Get("kind"), string(CommandStep), string(SkillStep), string(PromptStep))
		steps = append(steps, Step{StepKind(kind), d.text(node.Get("name")), d.text(node.Get("text")), node.Get("args"), node.Line})
	}
	return steps
}
