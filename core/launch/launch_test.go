package launch

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"skillbench/core/macro"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

// plan plans a launch of the agent "a", whose table holds settings.
func plan(t *testing.T, settings string, request Request) (*Launch, error) {
	t.Helper()
	r := repotest.New(t, `
-- .agents/commands/review.md --
---
description: Review.
---
Review {{ pr }}.
-- .skillbench.toml --
[agents.a]
`+settings)
	request.Agent = "a"
	return Plan(snapshot.New(r, "."), request)
}

func TestTurnsAndCommandLines(t *testing.T) {
	l, err := plan(t, `host = "claude"
model = "small"
commands = ["review"]
init = [{ kind = "command", name = "review" }]
post_success = [{ kind = "command", name = "review", args = { pr = 1 } }]
`, Request{Input: "Be brief.", Args: macro.Args{"pr": macro.Typed("42"), "spare": macro.Typed("")}})
	if err != nil {
		t.Fatal(err)
	}
	if l.Opening.Text != "Review 42.\n\nBe brief.\n" || l.Closing.Text != "Review 1.\n" || !slices.Equal(l.Unused, []string{"spare"}) {
		t.Errorf("the turns are %q and %q, with %q unused", l.Opening.Text, l.Closing.Text, l.Unused)
	}
	if !slices.Equal(l.Opening.Command, []string{"claude", "-p", "--session-id", l.RunID, "--model=small"}) ||
		!slices.Equal(l.Closing.Command, []string{"claude", "-p", "--resume", l.RunID, "--model=small"}) {
		t.Errorf("the command lines are %q and %q", l.Opening.Command, l.Closing.Command)
	}
}

func TestInputIsNeverAHostsCommand(t *testing.T) {
	l, err := plan(t, `host = "gemini"`, Request{Input: "/review"})
	if err != nil || l.Opening.Text != "\n/review\n" {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestABadClosingStepStopsThePlan(t *testing.T) {
	for name, want := range map[string]string{"review": "not on the agent's allowlist", "rveiew": `did you mean "review"?`} {
		_, err := plan(t, "host = \"codex\"\npost_success = [{ kind = \"command\", name = \""+name+"\" }]", Request{Input: "Go."})
		if step, ok := errors.AsType[*StepError](err); !ok || step.Line != 3 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestEventsAreReadHoweverTheyAreCut(t *testing.T) {
	const events = `{"type":"thread.started","thread_id":"--not-an-id"}
{"type":"thread.started","thread_id":"t-1"}
{"type":"item.started","item":{"type":"command_execution","command":"ls"}}
{"type":"item.completed","item":{"type":"agent_message","text":"Done.\u001b"}}
plain words
{"type":"turn.failed","error":{"message":"no quota"}}`
	for _, size := range []int{1, 7, len(events)} {
		var stdout, stderr strings.Builder
		w := &eventWriter{Streams: Streams{Stdout: &stdout, Stderr: &stderr}}
		for chunk := range slices.Chunk([]byte(events), size) {
			_, _ = w.Write(chunk)
		}
		w.flush()
		if w.thread != "t-1" || !w.failed || stdout.String() != "Done.\\x1b\nplain words\n" || stderr.String() != "$ ls\nthe turn failed: no quota\n" {
			t.Errorf("in chunks of %d: thread %q, failed %t, stdout %q, stderr %q", size, w.thread, w.failed, &stdout, &stderr)
		}
	}
}
