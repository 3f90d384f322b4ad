package contract

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/text"
)

// workPrograms start the commands by which people work on a repository, as opposed to a product's own subcommands.
const workPrograms = `npm npx pnpm yarn bun bunx deno node tsc eslint prettier biome vitest jest turbo nx
	make just task mise mage bazel bazelisk cmake ctest meson ninja docker docker-compose nix pre-commit prek
	go gofmt gofumpt golangci-lint cargo rustfmt zig swift swiftlint xcodebuild dart flutter melos
	python python3 pip pip3 uv uvx poetry pdm hatch poe tox nox pytest ruff black mypy pyright flake8 pixi
	bundle rake rails rspec rubocop composer php phpunit mix rebar3 mvn mvnw gradle gradlew sbt lein dotnet msbuild
	cabal stack dune pwsh powershell bash sh corepack lerna rush moon ng playwright pipenv conda rye invoke
	devbox devenv nix-shell podman buck2 pants scons xmake tuist fastlane gleam julia nimble shards
	terraform tofu helm hugo mkdocs shellcheck bats`

var (
	workPrefix = text.Pattern(`^(\$ |\w+=\S* +|cd \S+ *&& *)*`)
	scriptPath = text.Pattern(`^(\.[/\\]|(scripts?|bin|tools|hack|vendor/bin)/)\S*[^/\s]$`)
	proseWord  = text.Pattern(`(?i)(^|\s)(the|is|are|for|with|and|of|to|in|sure|see|ask|by|via|use|not|no|only|manual(ly)?|automatic)(\s|$)`)
	// A program's name is in lower case, as the first word of a sentence is not.
	programFirst = text.Pattern(`^(\w+=\S* +)*[a-z.][\w./\\-]*( |$)`)
	hasArguments = text.Pattern(`^\s*[a-z][\w.-]* +[\w.-]`)
)

// statesWork reports whether a line of code starts a build tool, a task runner or a script.
func statesWork(line string) bool {
	line = strings.TrimSpace(line)
	program, _, _ := strings.Cut(line[len(workPrefix().FindString(line)):], " ")
	if scriptPath().MatchString(program) {
		return !slices.Contains([]string{".md", ".json", ".yml", ".yaml", ".toml"}, path.Ext(program))
	}
	return text.Among(program, workPrograms)
}

// isBareCommand tells "make test" from "make sure that the tests pass". Where a command is expected, any program will do.
func isBareCommand(raw string, expected bool) bool {
	command, _, _ := strings.Cut(raw, " (")
	starts := statesWork(command) || expected && programFirst().MatchString(command)
	return starts && !proseWord().MatchString(command) && !strings.Contains(command, "\n")
}
