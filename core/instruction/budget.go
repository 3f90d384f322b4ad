package instruction

import (
	"slices"
	"strconv"

	"skillbench/core/contract"
	"skillbench/core/repo"
	"skillbench/core/tree"
)

const defaultCodexCap = 32 << 10

// Budget is what is left of Codex's cap on instructions when it comes to a file.
type Budget struct {
	Cap, Left int
	// Spender is the file above that takes over half of the cap, if one does.
	Spender string
}

// CodexBudget returns the budget for a file. Codex reads one file a folder from the root down, and stops at its cap.
// It is false for a file that Codex does not read.
func CodexBudget(r *repo.Repo, name, dir string) (Budget, bool) {
	if read, _ := contract.Locate(r, dir); read != name {
		return Budget{}, false
	}
	budget := Budget{Cap: defaultCodexCap}
	settings, _ := tree.Read(r, ".codex/config.toml")
	if configured, err := strconv.ParseInt(settings.Get("project_doc_max_bytes").Text(), 0, 0); err == nil && configured > 0 {
		budget.Cap = int(configured)
	}
	budget.Left = budget.Cap
	for _, above := range slices.Backward(slices.Collect(repo.Upward(dir))[1:]) {
		file, _ := contract.Locate(r, above)
		source, _ := r.Read(file)
		budget.Left = max(budget.Left-len(source), 0)
		if len(source) > budget.Cap/2 && budget.Spender == "" {
			budget.Spender = file
		}
	}
	return budget, true
}
