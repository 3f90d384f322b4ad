package skill

import (
	"strings"

	"skillbench/core/text"
)

// FrontMatter returns the lines that open a skill.
func FrontMatter(name, description, ending string) []string {
	return []string{"---", "name: " + Scalar(name, ending), "description: " + Scalar(description, ending), "---"}
}

// Scaffold returns a new skill. Without a description, it has one that says what to write.
func Scaffold(name, description string) []byte {
	if strings.TrimSpace(description) == "" {
		description = "Say what " + name + " does, and when an agent should use it."
	}
	lines := append(FrontMatter(name, text.OneLine(text.Squish(description)), "\n"),
		"", "# "+name, "", "Write the steps that an agent should follow, in order.", "")
	return []byte(strings.Join(lines, "\n"))
}
