package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// realHost says how to point one agent CLI at a mock model server. URL stands for its address.
type realHost struct {
	name, settingsFile, settings, options string
	env                                   []string
	// endpoint is in the path of a model request, and events answer it with ANSWER.
	endpoint string
	events   []string
}

var realHosts = []realHost{{
	name: "claude", options: `tools = ["Read", "Bash(git diff *)"]` + "\n" + `args = ["--permission-mode", "acceptEdits"]`,
	env:      []string{"ANTHROPIC_BASE_URL=URL", "ANTHROPIC_API_KEY=dummy", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1"},
	endpoint: "/v1/messages",
	events: []string{
		`{"type":"message_start","message":{"id":"m-ANSWER","type":"message","role":"assistant","model":"mock","content":[],"usage":{"input_tokens":1,"output_tokens":1}}}`,
		`{"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"ANSWER"}}`,
		`{"type":"content_block_stop","index":0}`,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":1}}`,
		`{"type":"message_stop"}`,
	},
}, {
	name: "codex", options: `args = ["--sandbox", "workspace-write"]`,
	env: []string{"MOCK_KEY=dummy"}, settingsFile: ".codex/config.toml",
	settings: `model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.mock = { name = "mock", base_url = "URL/v1", env_key = "MOCK_KEY", wire_api = "responses" }`,
	endpoint: "/v1/responses",
	events: []string{
		`{"type":"response.created","response":{"id":"r-ANSWER"}}`,
		`{"type":"response.output_item.done","item":{"type":"message","role":"assistant","id":"m-ANSWER","content":[{"type":"output_text","text":"ANSWER"}]}}`,
		`{"type":"response.completed","response":{"id":"r-ANSWER"}}`,
	},
}, {
	name: "gemini", options: `tools = ["read_file"]` + "\n" + `args = ["--skip-trust"]`,
	env: []string{"GOOGLE_GEMINI_BASE_URL=URL", "GEMINI_API_KEY=dummy"}, settingsFile: ".gemini/settings.json",
	settings: `{"security":{"auth":{"selectedType":"gemini-api-key"}},"privacy":{"usageStatisticsEnabled":false},"general":{"enableAutoUpdate":false}}`,
	endpoint: ":streamGenerateContent",
	events:   []string{`{"candidates":[{"content":{"role":"model","parts":[{"text":"ANSWER"}]},"finishReason":"STOP"}]}`},
}}

// mockModel answers a host's requests, and keeps them.
type mockModel struct {
	realHost
	mutex    sync.Mutex
	requests []string
}

func (m *mockModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	if !strings.HasSuffix(r.URL.Path, m.endpoint) {
		http.NotFound(w, r)
		return
	}
	m.mutex.Lock()
	m.requests = append(m.requests, string(body))
	m.mutex.Unlock()
	answer := "first-answer"
	switch {
	case strings.Contains(string(body), "refuse-this"):
		http.Error(w, `{"error":{"type":"invalid_request_error","code":400,"message":"refused"}}`, http.StatusBadRequest)
		return
	case strings.Contains(string(body), "closing-words"):
		answer = "second-answer"
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range m.events {
		if rest, isTyped := strings.CutPrefix(event, `{"type":"`); isTyped {
			kind, _, _ := strings.Cut(rest, `"`)
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", strings.ReplaceAll(event, "ANSWER", answer))
	}
}

// holding returns the requests that have all of the words.
func (m *mockModel) holding(words ...string) []string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(m.requests), func(request string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(request, word) })
	})
}

// TestRealHosts launches the real CLIs from the npm prefix in SKILLBENCH_HOSTS. See docs/launches.md.
func TestRealHosts(t *testing.T) {
	prefix := os.Getenv("SKILLBENCH_HOSTS")
	if prefix == "" {
		t.Skip("SKILLBENCH_HOSTS is not set")
	}
	interfaces, err := net.Interfaces()
	if err != nil || slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }) {
		t.Fatal("run this in a network namespace that has only loopback")
	}
	for _, host := range realHosts {
		t.Run(host.name, func(t *testing.T) {
			model := &mockModel{realHost: host}
			server := httptest.NewServer(model)
			defer server.Close()
			launch := host.prepare(t, filepath.Join(prefix, "node_modules", ".bin", host.name), server.URL)

			var both sync.WaitGroup
			for _, input := range []string{"input-one", "input-two"} {
				both.Go(func() {
					if output, err := launch(input); err != nil || !strings.Contains(output, "first-answer") || !strings.Contains(output, "second-answer") {
						t.Errorf("%v\n%s", err, output)
					}
					if len(model.holding("opening-words 42", input, "first-answer", "closing-words")) == 0 {
						t.Errorf("no closing request carried the opening turn with %s, and its answer", input)
					}
				})
			}
			if both.Wait(); len(model.holding("input-one", "input-two")) > 0 {
				t.Error("two concurrent launches crossed")
			}
			output, err := launch("refuse-this")
			if err == nil || len(model.holding("refuse-this")) == 0 || strings.Contains(output, "closing turn") {
				t.Errorf("after a refused opening turn: %v\n%s", err, output)
			}
		})
	}
}

// prepare lays out a scratch home and repository, and returns what launches the host there.
func (h realHost) prepare(t *testing.T, program, url string) func(input string) (string, error) {
	t.Helper()
	home, work, tools := t.TempDir(), t.TempDir(), t.TempDir()
	files := map[string]string{
		filepath.Join(work, ".agents/commands/open.md"): "---\ndescription: Open.\n---\nopening-words {{ pr }}\n",
		filepath.Join(work, ".skillbench.toml"): fmt.Sprintf(`[agents.a]
host = %q
program = %q
model = "mock-model"
commands = ["open"]
init = [{ kind = "command", name = "open" }]
post_success = [{ kind = "prompt", text = "closing-words" }]
%s`, h.name, program, h.options),
	}
	if h.settingsFile != "" {
		files[filepath.Join(home, h.settingsFile)] = strings.ReplaceAll(h.settings, "URL", url)
	}
	for name, content := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	// PATH holds these alone, so that no host on the machine's own can start.
	for _, tool := range []string{"node", "git", "sh"} {
		found, err := exec.LookPath(tool)
		if err := errors.Join(err, os.Symlink(found, filepath.Join(tools, tool))); err != nil {
			t.Fatal(err)
		}
	}
	if err := exec.Command("git", "init", "--quiet", work).Run(); err != nil {
		t.Fatal(err)
	}
	env := []string{"HOME=" + home, "PATH=" + tools, "TMPDIR=" + t.TempDir()}
	for _, setting := range h.env {
		env = append(env, strings.Replace(setting, "=URL", "="+url, 1))
	}
	return func(input string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "skillbench", "launch", "a", input, "--arg", "pr=42")
		cmd.Dir, cmd.Env = work, env
		output, err := cmd.CombinedOutput()
		t.Logf("%s", output)
		return string(output), err
	}
}
