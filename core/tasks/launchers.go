package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// launcherRunner covers the shell's own commands, and programs whose job is to start another.
func launcherRunner() runner {
	programs := map[string]func(call){"cd": changeFolder, "pushd": changeFolder, "timeout": timeLimit, "command": shellCommand, "nix": nix, "nix-shell": nix}
	for name := range strings.FieldsSeq("popd set shift unset trap shopt umask :") {
		programs[name] = func(call) {}
	}
	for name, options := range map[string]flags{
		"env":        {valued: "-u --unset", switches: "-i"},
		"cross-env":  {},
		"exec":       {},
		"nohup":      {},
		"time":       {switches: "-p -v"},
		"nice":       {valued: "-n"},
		"sudo":       {valued: "-u -g", switches: "-E -H"},
		"xargs":      {valued: "-n -P -I -L -d", switches: "-0 -r"},
		"xvfb-run":   {valued: "-s -n", switches: "-a --auto-servernum"},
		"dotenv":     {valued: "-e -v -c"},
		"env-cmd":    {valued: "-f -e"},
		"corepack":   {},
		"xcrun":      {valued: "--sdk"},
		"caffeinate": {switches: "-i"},
	} {
		programs[name] = func(c call) { c.launchWithEnv(options.leading(c.words[1:]).operands) }
	}
	return runner{programs: programs}
}

func (c call) launchWithEnv(words []shell.Word) {
	for ; len(words) > 0; words = words[1:] {
		if _, _, assigns := assignment(words[0].Text); assigns {
			c.env = append(slices.Clip(c.env), words[0].Text)
		} else if words[0].Text != "--" {
			break
		}
	}
	c.launch(words)
}

func timeLimit(c call) {
	operands := flags{valued: "-k -s", switches: "--foreground"}.leading(c.words[1:]).operands
	c.launch(operands[min(len(operands), 1):])
}

// shellCommand is the builtin "command", which with an option only looks a program up.
func shellCommand(c call) {
	if len(c.words) > 1 && !strings.HasPrefix(c.words[1].Text, "-") {
		c.launch(c.words[1:])
	}
}

// nix reads the command that is run in a Nix shell: a line for nix-shell, and words for nix.
func nix(c call) {
	switch at := slices.IndexFunc(c.words, func(word shell.Word) bool { return text.Among(word.Text, "--run --command -c") }); {
	case at < 0 || at+1 == len(c.words):
		c.step()
	case c.words[0].Text == "nix-shell":
		c.inline(c.words[at+1])
	default:
		c.launch(c.words[at+1:])
	}
}

// sameProgram maps other names of a program to its usual one.
func sameProgram(name string) string {
	switch name = strings.TrimSuffix(name, ".exe"); {
	case name == "gmake":
		return "make"
	case name == "go-task":
		return "task"
	case name == "py.test":
		return "pytest"
	case strings.TrimRight(name, "0123456789.") == "python":
		return "python"
	case name == "pip3":
		return "pip"
	}
	return name
}

// programName returns the name by which the call's program is known. An installed tool loses its folder.
func (c call) programName() string {
	written := c.words[0]
	folder, base := path.Split(written.Text)
	if folder == "" {
		// An unknown variable before a name is an optional prefix, as in ${PREFIX}ruff.
		if _, name, found := strings.Cut(base, "}"); found && name != "" && strings.HasPrefix(base, "${") {
			base = name
		}
		return sameProgram(base)
	}
	if wrapper := strings.TrimSuffix(base, path.Ext(base)); text.Among(wrapper, "gradlew mvnw") && !isScriptName(base) {
		c.locate(written, MissingFile)
		return strings.TrimSuffix(wrapper, "w")
	}
	name, inside := shell.Inside(c.dir, written.Text)
	installed := text.Among(path.Base(folder), "bin .bin") || strings.HasPrefix(folder, "$")
	committed := inside && c.x.repo.IsFile(name) && !c.x.repo.Ignored(name, false)
	if strings.HasPrefix(name, "vendor/bin/") || installed && !isScriptName(base) && !committed {
		// A missing bin/x is a stub that has gone, unless a build makes it. A gem speaks of the bin/rails of the apps that use it.
		if inside && base != "rails" && path.Dir(name) == path.Join(c.dir, "bin") && c.x.isScriptFolder(path.Dir(name)) {
			c.locate(written, MissingFile)
		}
		c.unsure = true
		return sameProgram(base)
	}
	return written.Text
}
