package macro

import (
	"cmp"

	"skillbench/core/skill"
	"skillbench/core/text"
)

// Scaffold returns a new macro that renders as it is. Without a description, it has one that says what to write.
func Scaffold(name, description string) []byte {
	description = cmp.Or(text.OneLine(text.Squish(description)), "Say what "+name+" asks the agent to do.")
	return []byte(`---
description: ` + skill.Scalar(description, "\n") + `
argument-hint: "{ subject?: string }"
---

Write the prompt here, about {{ subject | default: "the current change" }}.
`)
}
