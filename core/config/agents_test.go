package config

import (
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
)

func TestAgentFaults(t *testing.T) {
	for table, want := range map[string]string{
		"":                                                   `1: the agent "a" needs a host, or a start list`,
		"hots = 'claude'":                                    `2: unknown key "hots"`,
		"host = 'claude'\nstart = ['x']":                     `3: "start" cannot go with host`,
		"host = 'codex'\ntools = ['x']":                      `3: "tools" is not something that Codex takes`,
		"start = ['x']\nargs = ['y']":                        `3: "args" needs a host`,
		"start = ['x', '{{session_id}}']":                    "2: unknown placeholder {{session_id}}; the conversation's id is {{sessionId}}",
		"host = 'codex'\ninit = [{name='x'}]":                "3: a step needs a kind",
		"host = 'codex'\ninit = [{kind='skill'}]":            "3: a skill step needs its name",
		"host = 'codex'\ninit = [{kind='prompt', name='x'}]": `3: unknown key "name"`,
		"start = ['x']\npost_success = [{kind='prompt', text='Hi'}]": `1: the agent "a" has post_success steps, so it needs a resume list`,
	} {
		_, err := Load(repotest.New(t, "-- "+File+" --\n[agents.a]\n"+table))
		if err == nil || !strings.HasPrefix(err.Error(), File+":"+want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}
