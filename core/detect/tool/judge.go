package tool

import (
	"path"
	"slices"
	"strings"
	"sync"
)

func tables() map[Language][]entry {
	return map[Language][]entry{
		Any: generalTools(), Other: sideTools(), JavaScript: javaScriptTools(), Python: pythonTools(), Go: goTools(), Rust: rustTools(),
		Ruby: rubyTools(), PHP: phpTools(), Elixir: elixirTools(), JVM: jvmTools(), DotNet: dotNetTools(), C: cTools(),
		Swift: swiftTools(), Dart: dartTools(), Zig: zigTools(),
	}
}

// entries finds an entry by any of its names.
var entries = sync.OnceValue(func() map[string]*entry {
	byName := map[string]*entry{}
	for language, table := range tables() {
		for i := range table {
			table[i].language = language
			for name := range strings.SplitSeq(table[i].names, ",") {
				byName[strings.TrimSpace(name)] = &table[i]
			}
		}
	}
	return byName
})

var programs = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	for name, e := range entries() {
		program, _, _ := strings.Cut(name, " ")
		known[program] = known[program] || e.does != 0
	}
	return known
})

// Serves reports whether a program can do some job.
func Serves(program string) bool {
	program = Program(program)
	_, hasGoals := goalRunners[program]
	return hasGoals || programs()[program]
}

// Named returns the jobs of a tool that a task may be named after: "mypy", "clippy".
func Named(word string) Jobs {
	for _, prefix := range []string{"", "cargo ", "go ", "mix "} {
		if e := entries()[prefix+word]; e != nil {
			return e.does | e.also
		}
	}
	return nicknames[word]
}

// nicknames are the words for tools whose programs are spelt otherwise.
var nicknames = map[string]Jobs{
	"golangci": Lint | Format, "biome": Lint | Format, "sorbet": Typecheck, "stan": Typecheck | Lint, "cs": Format | Lint,
	"fixer": Format | Lint, "typescript": Typecheck, "minitest": Test, "nextest": Test, "spotless": Format, "standard": Lint | Format,
	"ruff": Lint | Format, "mago": Typecheck | Lint | Format, "clang": Format | Lint,
}

// Program returns the name by which the tables know a program's path.
func Program(word string) string {
	name := path.Base(strings.ReplaceAll(word, `\`, "/"))
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	for _, suffix := range []string{".exe", ".bat", ".cmd", ".phar"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if alias, ok := sameProgram[name]; ok {
		return alias
	}
	// Versioned names: python3.12, clang-format-18.
	if stem := strings.TrimRight(name, "0123456789.-"); slices.Contains(versioned, stem) {
		return stem
	}
	return name
}

var (
	sameProgram = map[string]string{"mvnw": "mvn", "mvnd": "mvn", "gradlew": "gradle", "py.test": "pytest", "prek": "pre-commit", "pre_commit": "pre-commit", "cross": "cargo", "sbtn": "sbt"}
	versioned   = []string{"python", "pip", "clang-format", "clang-tidy", "run-clang-tidy", "golangci-lint"}
)

// Judge says what a program does when it is run with these words, the first of which is its name.
func Judge(words []string) Use {
	words = unwrap(words)
	if len(words) == 0 {
		return Use{Chore: true}
	}
	program, args := Program(words[0]), words[1:]
	var use Use
	if goals, ok := goalRunners[program]; ok {
		use = goals.judge(program, args)
	} else if name, rest := find(program, args); name != "" && !isOwnScript(words[0], entries()[name]) {
		use = entries()[name].judge(name, rest)
	} else {
		use.Hazard = hazardByName(program, args)
	}
	if refine := refinements[use.Tool]; refine != nil {
		refine(&use, args)
	}
	if len(args) > 0 && hasAny(args[len(args)-1:], "--version --help -V") {
		return Use{Chore: true}
	}
	if !use.Chore && hasAny(args, waitFlags) {
		use.Hazard, use.Once = Waits, ""
	}
	return use
}

// isOwnScript tells a repository's bin/test or script/build from the common program of that name.
func isOwnScript(word string, e *entry) bool {
	return strings.Contains(word, "/") && !path.IsAbs(word) && !strings.Contains(word, "node_modules") && (e.chore || path.Base(word) == "build")
}

// waitFlags keep any program running.
const waitFlags = "--watch --watchAll --watch-all --ui --continuous --looponfail --inspect-brk --serve --open"

// find returns the known name with the longest subcommand, if any, and the words that it leaves.
func find(program string, args []string) (found string, rest []string) {
	if entries()[program] != nil {
		found, rest = program, args
	}
	name, left := program, args
	for i := 0; i < len(left) && strings.Count(name, " ") < 2; i++ {
		longer := name + " " + left[i]
		switch {
		case isFlag(left[i]):
		case entries()[longer] != nil || slices.Contains(groups, longer):
			name, left = longer, slices.Delete(slices.Clone(left), i, i+1)
			if i--; entries()[name] != nil {
				found, rest = name, left
			}
		case i > 0 && isFlag(left[i-1]):
			// It may be that flag's value, with the subcommand still to come.
		case found != "" && entries()[found].bare:
			return "", nil
		default:
			return found, rest
		}
	}
	return found, rest
}

// groups are subcommands that mean nothing without another.
var groups = []string{"go mod", "nix flake", "uv pip", "uv tool", "dart pub", "flutter pub", "dotnet tool", "swift package", "docker compose", "gh extension", "gh ext", "cargo insta", "very_good packages", "docker buildx",
	"prisma migrate", "sentry-cli sourcemaps"}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "+") }

func (e *entry) judge(name string, args []string) Use {
	tool, _, _ := strings.Cut(e.names, ",")
	use := Use{Tool: tool, Name: name, Does: e.does, Also: e.also, Language: e.language, Chore: e.chore, Hazard: e.hazard, Unready: e.unready}
	use.Writes = e.writes != hasAny(args, e.flip)
	if hasAny(args, e.unless) {
		use.Hazard = Safe
	} else if e.hazard == Waits {
		use.Once, _, _ = strings.Cut(e.unless, " ")
	}
	expected := e.usual + " " + e.flip + " " + e.unless
	if at := slices.IndexFunc(e.modes, func(m mode) bool { return hasAny(args, m.words) }); at >= 0 {
		m := e.modes[at]
		use.Does, use.Also, use.Hazard, use.Once = m.does, m.also, m.hazard, ""
		expected += " " + m.words
	}
	use.sort(args, expected, e.filters)
	use.Unready = use.Unready || e.needsOperand && len(use.Operands) == 0
	if e.writes {
		use.Holds = matching(args, e.flip)
	}
	if use.Does == Test && hasAny(args, snapshotFlags) && !hasAny(args, "tdd bdd exports qunit") {
		use.Hazard, use.Once = Alters, ""
	}
	return use
}

// snapshotFlags make tests rewrite what they expect, and so pass. Before the name of an interface, -u is mocha's --ui.
const snapshotFlags = "-u -update --update --updateSnapshot --update-snapshots --snapshot-update --update-goldens --accept --bless"

// sort files each word as a filter, an unusual flag or an operand.
func (u *Use) sort(args []string, usual, filters string) {
	for i := 0; i < len(args); i++ {
		word := args[i]
		filter, filterValue := listed(filters, word)
		known, takesValue := listed(usual, word)
		switch {
		case filter:
			takesValue, u.Filter = filterValue, word
			if takesValue && i+1 < len(args) {
				u.Filter += " " + args[i+1]
			}
		case known || word == "--":
		case isFlag(word):
			u.Unusual = append(u.Unusual, word)
		case i == 0 || !slices.Contains(u.Unusual, args[i-1]) || strings.Contains(args[i-1], "=") || strings.HasPrefix(word, "./"):
			u.Operands = append(u.Operands, word)
		default:
			u.Values = append(u.Values, word)
		}
		if takesValue {
			i++
		}
	}
}

// listed reports whether word is one of the flags, and whether its value is the next word.
func listed(flags, word string) (found, valueFollows bool) {
	name, value, joined := strings.Cut(word, "=")
	for flag := range strings.FieldsSeq(flags) {
		stem, takesValue := strings.CutSuffix(flag, "=")
		prefix, open := strings.CutSuffix(flag, "*")
		switch {
		case flag == word && !takesValue, open && strings.HasPrefix(word, prefix), flag == name && value == "true":
			return true, false
		case takesValue && stem == name:
			return true, !joined
		}
	}
	return false, false
}

// matching returns the words that are among the flags, with their values.
func matching(args []string, flags string) []string {
	var words []string
	for i, word := range args {
		if found, valueFollows := listed(flags, word); found && isFlag(word) {
			words = append(words, word)
			if valueFollows && i+1 < len(args) {
				words = append(words, args[i+1])
			}
		}
	}
	return words
}

func hasAny(args []string, flags string) bool {
	return flags != "" && slices.ContainsFunc(args, func(word string) bool {
		found, _ := listed(flags, word)
		return found
	})
}

// hazardVerbs give away a program that the tables do not know, in its name or its subcommand.
var hazardVerbs = map[string]Hazard{
	"watch": Waits, "serve": Waits, "dev": Waits, "preview": Waits, "repl": Waits, "runserver": Waits,
	"deploy": Ships, "publish": Ships, "release": Ships, "upload": Ships, "push": Ships,
}

func hazardByName(program string, args []string) Hazard {
	if hasAny(args, "--dry-run") {
		return Safe
	}
	if slices.Contains(interpreters, program) && len(args) > 0 && !isFlag(args[0]) {
		program, args = path.Base(args[0]), args[1:]
	}
	if hazard := hazardVerbs[strings.TrimSuffix(program, path.Ext(program))]; hazard != Safe || len(args) == 0 {
		return hazard
	}
	return hazardVerbs[args[0]]
}

var interpreters = []string{"node", "tsx", "ts-node", "bun", "zx", "python", "ruby", "php", "sh", "bash", "pwsh"}
