package tasks

import "skillbench/core/repo"

// Bounds on reading a manifest. Past the first two it is refused; past the others it is read in part.
const (
	maxIncludes      = 2000
	maxIncludedBytes = 2 * repo.MaxFileSize
	// maxDefinitions bounds the tasks that are taken from one source file.
	maxDefinitions = 5000
	// maxListed bounds any one list in a manifest, such as a task's prerequisites or commands.
	maxListed = 1000
	// maxExpansion bounds the work and the result of filling in variables, in bytes.
	maxExpansion = 64 << 10
	// maxSnippet is how many bytes of one call or expression in another language are searched.
	maxSnippet = 1000
)

// Bounds on one query. Past them, tasks are not followed.
const (
	maxDepth = 24
	maxWork  = 20_000
)

// first returns at most limit items from the start of a list.
func first[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

// clip returns at most limit bytes from the start of code.
func clip(code string, limit int) string { return code[:min(len(code), limit)] }
