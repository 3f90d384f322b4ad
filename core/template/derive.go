package template

import (
	"context"
	"slices"
	"strings"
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
	if !r.InGit() {
		return values, nil
	}
	if slices.Contains(names, "branch") {
		values["branch"] = currentBranch(ctx, r)
	}
	if slices.Contains(names, "baseBranch") {
		values["baseBranch"] = baseBranch(ctx, r)
	}
	return values, nil
}

// currentBranch is empty on a detached HEAD.
func currentBranch(ctx context.Context, r *repo.Repo) string {
	// Starting git costs more than all the rest, and only a linked work tree or a reftable needs it.
	head, _ := repo.ReadFile("HEAD", r.Abs(".git/HEAD"))
	if branch, named := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/"); named && branch != ".invalid" {
		return branch
	}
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
