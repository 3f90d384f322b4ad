package ancc

import (
	"slices"
	"strings"

	"skillbench/core/text"
)

const (
	maxCommands = 10
	maxSections = 8
	maxLines    = 500
	// manyCommands is the count from which Handoffs and Failure Modes are asked for.
	manyCommands = 3
)

func exists(s Subject) Outcome { return s.met(0) }

func hasPart(part Part) func(Subject) Outcome {
	return func(s Subject) Outcome { return s.require(part, "") }
}

// require asks for a section. The reason, if any, ends the message.
func (s Subject) require(part Part, reason string) Outcome {
	if section, found := s.Section(part); found {
		return s.met(section.Start)
	}
	problem := s.problem(0, `add "## `+part.Title+`"`, "there is no %q section%s", part.Title, reason)
	if alike, found := s.lookalike(part); found {
		heading := strings.Repeat("#", alike.Level) + " " + alike.Title
		problem = s.problem(alike.Start, `write the heading as "## `+part.Title+`"`, "%q does not count as the %q section", heading, part.Title)
		problem.Misnamed = true
	}
	problem.Part = &part
	return unmet(problem)
}

func hasCommands(s Subject) Outcome {
	section, found := s.Section(Commands)
	if !found || len(s.Commands) > 0 {
		return s.require(Commands, "")
	}
	problem := s.problem(section.Start, `give each command a "###" heading`, "the Commands section documents no command")
	problem.Part = &Commands
	return unmet(problem)
}

// lacking reports what no command has. With no commands at all, that is the cause.
func (s Subject) lacking(message, help string) Outcome {
	section, _ := s.Section(Commands)
	problem := s.problem(section.Start, help, "%s", message)
	problem.Echo = len(s.Commands) == 0
	return unmet(problem)
}

var jsonWord = text.Pattern(`(?i)\bjson\b`)

func hasFormatFlag(s Subject) Outcome {
	for _, command := range s.Commands {
		for _, flag := range command.Flags {
			if slices.Contains(flag.Names, "--format") && jsonWord().MatchString(flag.Entry) {
				return s.met(flag.At)
			}
		}
	}
	return s.lacking("no command documents --format json", "list `--format json` under a command's **Flags:** label")
}

func hasOutput(s Subject) Outcome {
	for _, command := range s.Commands {
		if len(command.Outputs) > 0 {
			return s.met(command.Outputs[0].At)
		}
	}
	return s.lacking("no command shows its JSON output", "add a **JSON output:** label and a code block to a command")
}

func (m *Manual) exitCodes() []ExitCode {
	var codes []ExitCode
	for _, command := range m.Commands {
		codes = append(codes, command.ExitCodes...)
	}
	return codes
}

func hasExitCodes(s Subject) Outcome {
	if codes := s.exitCodes(); len(codes) > 0 {
		return s.met(codes[0].At)
	}
	help := `add an **Exit codes:** label to a command, with items such as "0: success"`
	if s.HasSection(Part{Title: "Exit codes"}) {
		help += "; a section for the whole tool does not count"
	}
	return s.lacking("no command lists its exit codes", help)
}

func hasSuccessCode(s Subject) Outcome {
	codes := s.exitCodes()
	if len(codes) == 0 {
		return s.met(0)
	}
	if zero := slices.IndexFunc(codes, func(c ExitCode) bool { return c.Code == 0 }); zero >= 0 {
		return s.met(codes[zero].At)
	}
	return unmet(s.problem(codes[0].At, "say what exit code 0 means", "exit codes are listed, but not 0"))
}

func hasCommand(name, job string) func(Subject) Outcome {
	return func(s Subject) Outcome {
		if command, found := s.Command(name); found {
			return s.met(command.Start)
		}
		return s.lacking("no "+name+" command is documented", "the convention asks for one that "+job)
	}
}

var standIns = []string{"mytool", "myapp", "yourtool", "yourapp", "example", "placeholder"}

func hasRealNames(s Subject) Outcome {
	const help = "write the real name"
	if s.title != nil && slices.Contains(standIns, strings.ToLower(s.Name)) && !sentence().MatchString(s.title.Title) {
		return unmet(s.problem(s.title.Start, help, "the name %q is a stand-in", s.Name))
	}
	var problems []Problem
	for _, command := range s.Commands {
		if strings.HasPrefix(command.Title, "<") || len(command.Path) == 0 && angledCommand().MatchString(command.Title) {
			problems = append(problems, s.problem(command.Start, help, "the command %q is a stand-in", command.Title))
		}
	}
	return unmet(problems...)
}

var (
	// sentence matches a title such as "Example Finder", whose first word is not the whole name.
	sentence = text.Pattern(`^\pL+ \pL`)
	// angledCommand leaves "tool <file>" alone: that is a tool with no subcommands.
	angledCommand = text.Pattern(`(?i)<(sub-?)?(command|cmd)[^>]*>`)
	installer     = text.Pattern(`^(?:\$ )?(?:sudo )?(?:\w+=\S* )*(?:` +
		`brew|port|apt|apt-get|dpkg|yum|dnf|rpm|zypper|pacman|yay|apk|snap|flatpak|nix|nix-env|winget|scoop|choco|` +
		`npm|npx|pnpm|yarn|bun|deno|pip3?|pipx|uvx?|python3? -m pip|conda|mamba|gem|composer|cargo|go (?:install|get)|dotnet tool|` +
		`mise|asdf|helm|kubectl krew|gh (?:extension|release)|docker|podman|curl|wget|irm|iwr) `)
)

func hasInstallCommand(s Subject) Outcome {
	section, found := s.Section(Install)
	if !found {
		return s.met(0)
	}
	for _, fence := range s.Fences() {
		for _, line := range fence.Lines {
			if section.Holds(line.Start) && installer().MatchString(strings.TrimSpace(line.Of(s.Source))) {
				return s.met(line.Start)
			}
		}
	}
	problem := s.problem(section.Start, "add a code block with one, such as brew install, go install or curl",
		"Install has no package-manager or download command")
	problem.Part = &Install
	return unmet(problem)
}

func isFocused(s Subject) Outcome {
	const help = "a tool has one bounded job: split it, or merge what belongs together"
	topLevel := map[string]bool{}
	for _, command := range s.Commands {
		if len(command.Path) > 0 {
			topLevel[command.Path[0]] = true
		}
	}
	if commands, _ := s.Section(Commands); len(topLevel) > maxCommands {
		return unmet(s.problem(commands.Start, help, "there are %d top-level commands, more than %d", len(topLevel), maxCommands))
	}
	if len(s.Sections) > maxSections {
		return unmet(s.problem(s.Sections[maxSections].Start, help, "there are %d sections, more than %d", len(s.Sections), maxSections))
	}
	return s.met(0)
}

func isShort(s Subject) Outcome {
	if count := s.Lines().Count(); count > maxLines {
		return unmet(s.problem(s.Lines().Offset(maxLines+1, 1), "move detail to other files and link to them",
			"the file has %d lines, more than %d", count, maxLines))
	}
	return s.met(0)
}

// optional passes a section that is not called for, and points at it if it is there.
func (s Subject) optional(part Part) Outcome {
	section, _ := s.Section(part)
	return s.met(section.Start)
}

func hasHandoffs(s Subject) Outcome {
	if len(s.Commands) >= manyCommands {
		return s.require(Handoffs, " for a tool of "+text.Count(len(s.Commands), "command"))
	}
	return s.optional(Handoffs)
}

var (
	networkWord    = text.Pattern(`(?i)\b(api|https?|network|database|service|remote|webhook|endpoint|cluster|server)s?\b`)
	deprecatedWord = text.Pattern(`(?i)\b(deprecated|legacy|obsolete|do not use)\b`)
)

func hasFailureModes(s Subject) Outcome {
	if len(s.Commands) >= manyCommands {
		return s.require(FailureModes, " for a tool of "+text.Count(len(s.Commands), "command"))
	}
	for _, command := range s.Commands {
		if word := networkWord().FindString(command.Summary); word != "" {
			return s.require(FailureModes, ", though "+command.Title+` speaks of "`+word+`"`)
		}
	}
	return s.optional(FailureModes)
}

func listsDeprecations(s Subject) Outcome {
	for _, command := range s.Commands {
		if word := deprecatedWord().FindString(command.Title + " " + command.Summary); word != "" {
			outcome := s.require(Deprecated, ", though "+command.Title+` says "`+word+`"`)
			if len(outcome.Problems) > 0 && !outcome.Problems[0].Misnamed {
				outcome.Problems[0].Place = s.Place(command.Start)
			}
			return outcome
		}
	}
	return s.optional(Deprecated)
}
