package repo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// InGit reports whether the root is that of a work tree. If not, git would answer for a repository further up.
func (r *Repo) InGit() bool {
	_, found := r.Lookup(".git")
	return found
}

// GitCommand prepares git for reading the repository. A repository's own configuration can name
// programs, so the file monitor, hooks and lazy fetches are off. Use only plumbing that runs no
// clean or smudge filter, which rules out status, diff against the work tree, checkout and archive.
func (r *Repo) GitCommand(ctx context.Context, args ...string) *exec.Cmd {
	safety := []string{"--no-pager", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull, "-c", "protocol.allow=never"}
	cmd := exec.CommandContext(ctx, "git", append(safety, args...)...)
	cmd.Dir = r.root
	cmd.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

// Git runs GitCommand and returns its output without the final newline.
func (r *Repo) Git(ctx context.Context, args ...string) (string, error) {
	output, err := r.GitCommand(ctx, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	} else if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}
