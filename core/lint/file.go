package lint

// unreadable is reported by the driver, since no rule can run on such a file.
const unreadable = "file/unreadable"

func fileRules() []Rule {
	return []Rule{{
		ID: unreadable, Severity: Error,
		Summary: "A file or folder was not read",
		Why: "It is too large, too deeply nested, not a regular file, not permitted, or behind a symlink that is broken or leaves the repository. " +
			"Nothing in it was checked, and a host may fail on it too. Mend it, or list it under `ignore` in the configuration.",
	}}
}
