package template

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"skillbench/core/clock"
	"skillbench/core/repo"
)

// derive finds values for those of the names that git or the clock can answer. One that they cannot is empty.
func derive(ctx context.Context, r *repo.Repo, names []string) (map[string]string, error) {
	values := map[string]string{"worktreePath": r.Root()}
	if slices.Contains(names, "createdAt") {
		now, err := clock.Now()
		if err != nil {
			return nil, err
		}
		values["createdAt"] = now.Format(time.RFC3339)
	}
	if _, inGit := r.Lookup(".git"); !inGit {
		return values, nil
	}
	var branch, base string
	var asking sync.WaitGroup
	if slices.Contains(names, "branch") {
		asking.Go(func() { branch = currentBranch(ctx, r) })
	}
	if slices.Contains(names, "baseBranch") {
		asking.Go(func() { base = baseBranch(ctx, r) })
	}
	asking.Wait()
	values["branch"], values["baseBranch"] = branch, base
	return values, nil
}

// currentBranch is empty on a detached HEAD, and without git.
func currentBranch(ctx context.Context, r *repo.Repo) string {
	ref, _ := r.Git(ctx, "symbolic-ref", "--quiet", "HEAD")
	return strings.TrimPrefix(ref, "refs/heads/")
}

// baseBranch is the branch that origin calls its default, else main or master if there is one.
func baseBranch(ctx context.Context, r *repo.Repo) string {
	const origin = "refs/remotes/origin/"
	candidates := []string{origin + "HEAD", "refs/heads/main", "refs/heads/master", origin + "main", origin + "master"}
	listing, _ := r.Git(ctx, append([]string{"for-each-ref", "--format=%(refname) %(symref)"}, candidates...)...)
	for _, candidate := range candidates {
		for line := range strings.Lines(listing) {
			if refs := strings.Fields(line); refs[0] == candidate {
				return strings.TrimPrefix(strings.TrimPrefix(refs[len(refs)-1], origin), "refs/heads/")
			}
		}
	}
	return ""
}
