package macro

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"skillbench/core/macro/liquid"
	"skillbench/core/markdown"
	"skillbench/core/text"
	"skillbench/core/tree"
)

var builtinTags = []liquid.Tag{
	{Name: "instructions"}, {Name: "skills"}, {Name: "cwd"}, {Name: "runId"}, {Name: "model"},
	{Name: "environment"}, {Name: "memory"}, {Name: "subagents"}, {Name: "mcp"},
	{Name: "agent", Option: "field", Choices: []string{"id", "name", "description", "host", "model"}},
	{Name: "tools", Option: "sep"},
	{Name: "date", Option: "format", Choices: []string{"iso", "unix"}},
	{Name: "time", Option: "format", Choices: []string{"iso"}},
}

// builtins prints the built-in tags of one rendering.
type builtins struct {
	Env
	now time.Time
}

func (b *builtins) print(name string, given *string) (string, error) {
	option := *cmp.Or(given, new(""))
	switch name {
	case "instructions":
		return b.instructions()
	case "skills":
		return b.skills(), nil
	case "subagents":
		return b.subagents(), nil
	case "mcp":
		return b.servers(), nil
	case "agent":
		return b.agentField(option), nil
	case "cwd":
		return b.folder(), nil
	case "runId":
		return b.RunID, nil
	case "model":
		return b.Agent.Model, nil
	case "tools":
		return strings.Join(b.Agent.Tools, *cmp.Or(given, new(", "))), nil
	case "date":
		return b.clock(option, time.DateOnly), nil
	case "time":
		return b.clock(option, time.TimeOnly), nil
	case "environment":
		return b.environment(), nil
	}
	// That leaves memory. A host keeps its own, outside the repository.
	return "", nil
}

func (b *builtins) agentField(field string) string {
	switch field {
	case "description":
		return b.Agent.Description
	case "host":
		return b.Agent.Host
	case "model":
		return b.Agent.Model
	}
	return b.Agent.Name
}

func (b *builtins) folder() string { return b.Snapshot.Repo.Abs(b.Snapshot.Dir) }

func (b *builtins) clock(format, plain string) string {
	switch format {
	case "iso":
		return b.now.Format(time.RFC3339)
	case "unix":
		return strconv.FormatInt(b.now.Unix(), 10)
	}
	return b.now.Format(plain)
}

func (b *builtins) environment() string {
	lines := []string{bullet("Working directory", b.folder())}
	if b.Agent.Model != "" {
		lines = append(lines, bullet("Model", b.Agent.Model))
	}
	return strings.Join(append(lines, bullet("Date", b.now.Format(time.DateOnly))), "\n")
}

func bullet(name, description string) string {
	if description = text.Squish(description); description != "" {
		name += ": " + description
	}
	return "- " + text.OneLine(name)
}

// instructions joins the AGENTS.md files from the root down to the working folder.
func (b *builtins) instructions() (string, error) {
	scopes, err := b.Snapshot.Contract(b.Snapshot.Dir)
	var parts []string
	for _, file := range slices.Backward(scopes) {
		parts = append(parts, Prose(text.TrimBOM(file.Doc.Source)))
	}
	return strings.Join(parts, "\n\n"), err
}

// skills lists an agent's allowed skills in a launch, and otherwise all.
func (b *builtins) skills() string {
	var lines []string
	for _, skill := range Skills(b.Snapshot) {
		if b.Agent.Name == "" || slices.Contains(b.Agent.Skills, skill.Name) {
			lines = append(lines, bullet(skill.Name, skill.Description))
		}
	}
	return strings.Join(lines, "\n")
}

func (b *builtins) subagents() string {
	var lines []string
	for _, name := range b.Snapshot.Repo.Glob(".", ".claude/agents/*.md") {
		if doc, err := markdown.Read(b.Snapshot.Repo, name); err == nil && doc.Front != nil {
			fields, _ := doc.Front.Fields()
			lines = append(lines, bullet(cmp.Or(fields.Get("name").Text(), stem(name)), fields.Get("description").Text()))
		}
	}
	return strings.Join(lines, "\n")
}

// servers lists names alone, since the rest of an entry can hold a token.
func (b *builtins) servers() string {
	settings, _ := tree.Read(b.Snapshot.Repo, ".mcp.json")
	var lines []string
	for _, name := range settings.Get("mcpServers").Keys() {
		lines = append(lines, bullet(name, ""))
	}
	return strings.Join(lines, "\n")
}
