package launch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"skillbench/core/text"
)

// event is the part of a line of codex exec --json that a launch needs.
type event struct {
	Type     string
	ThreadID string `json:"thread_id"`
	Message  string
	Error    struct{ Message string }
	Item     struct{ Type, Text, Command, Message string }
}

// eventWriter reads Codex's events as they come. Answers go to stdout, commands and errors to stderr.
type eventWriter struct {
	Streams
	thread string
	failed bool

	pending []byte
}

func (w *eventWriter) Write(chunk []byte) (int, error) {
	for line := range bytes.Lines(chunk) {
		w.pending = append(w.pending, line...)
		if bytes.HasSuffix(line, []byte("\n")) {
			w.flush()
		}
	}
	return len(chunk), nil
}

var threadID = text.Pattern(`^\w[\w.-]*$`)

func (w *eventWriter) flush() {
	line := w.pending
	w.pending = nil
	var e event
	_ = json.Unmarshal(line, &e)
	switch {
	case e.Type == "":
		show(w.Stdout, string(line))
	case e.Type == "thread.started" && threadID().MatchString(e.ThreadID):
		w.thread = cmp.Or(w.thread, e.ThreadID)
	case e.Type == "item.started" && e.Item.Type == "command_execution":
		show(w.Stderr, "$ "+e.Item.Command)
	case e.Type == "item.completed" && e.Item.Type == "agent_message":
		show(w.Stdout, e.Item.Text)
	case e.Type == "item.completed" && e.Item.Type == "error", e.Type == "error":
		show(w.Stderr, e.Message+e.Item.Message)
	case e.Type == "turn.failed":
		w.failed = true
		show(w.Stderr, "the turn failed: "+e.Error.Message)
	}
}

func show(to io.Writer, message string) {
	if message = strings.TrimRight(message, "\r\n"); message != "" {
		fmt.Fprintln(to, text.Printable(message))
	}
}
