package tasks

import (
	"path"

	"skillbench/core/text"
)

// dotnetRunner has no tasks of its own. It checks the projects and solutions that a command names.
func dotnetRunner() runner { return runner{programs: map[string]func(call){"dotnet": dotnet}} }

func dotnet(c call) {
	args := flags{
		valued:   "--project --solution -c --configuration -f --framework --filter -o --output -v --verbosity",
		switches: "--no-build --no-restore",
	}.parse(c.words[1:])
	switch sub := args.subcommand(); {
	case sub == "tool" && len(args.operands) > 2 && args.operands[1].Text == "run":
		c.launch(c.words[3:])
	case text.Among(sub, "build test run restore format pack publish clean"):
		// What follows "run" is for the program.
		if sub == "run" {
			args.operands = args.operands[:1]
		}
		for _, word := range append(args.values("--project --solution"), args.operands[1:]...) {
			if text.Among(path.Ext(word.Text), ".sln .slnx .slnf .csproj .fsproj .vbproj") {
				c.locate(word, MissingFile)
			} else if path.Dir(word.Text) != "." {
				c.locate(word, MissingFolder)
			}
		}
		c.builtin()
	default:
		c.step()
	}
}
