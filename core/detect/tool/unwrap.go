package tool

import (
	"path"
	"slices"
	"strings"
)

// wrappers run the program that follows them. Each is listed with its flags that take a value.
var wrappers = map[string]string{
	"xargs": "-n= -P= -I= -L= -d=", "c8": "-r= --reporter= -x= --exclude= --include= -o=", "nyc": "-r= --reporter= -x= --exclude= --include=",
	"coverage run": "--source= --rcfile= --omit= --include= --context= --data-file= --concurrency=", "xvfb-run": "-s= --server-args=", "xcrun": "--sdk=",
	"go tool": "-modfile=", "fvm": "", "dart run": "",
}

// unwrap takes off the programs that only start another.
func unwrap(words []string) []string {
	for len(words) > 1 {
		inner := wrapped(Program(words[0]), words[1:])
		if len(inner) == 0 {
			break
		}
		words = inner
	}
	return words
}

func wrapped(program string, args []string) []string {
	if flags, ok := wrappers[program]; ok && args[0] != "report" {
		return afterFlags(args, flags)
	}
	if flags, ok := wrappers[program+" "+args[0]]; ok {
		return afterFlags(args[1:], flags)
	}
	switch {
	case (program == "dart" || program == "flutter") && len(args) > 2 && args[0] == "pub" && args[1] == "run":
		return args[2:]
	case program == "find":
		if at := slices.Index(args, "-exec"); at >= 0 {
			return args[at+1:]
		}
	case program == "docker" || program == "podman" || program == "docker-compose":
		return inContainer(args)
	case program == "go" && args[0] == "run":
		return ifKnown(afterFlags(args[1:], "-modfile= -tags="), func(module string) string {
			module, _, _ = strings.Cut(module, "@")
			return path.Base(module)
		})
	case program == "python" && (args[0] == "setup.py" || args[0] == "manage.py"):
		return args
	case slices.Contains(interpreters, program):
		if rest := afterFlags(args, "-d= -r= -W= -X= --require= --import="); len(rest) > 0 && (strings.Contains(rest[0], "bin/") || slices.Contains(args, "-m")) {
			return ifKnown(rest, func(script string) string { return strings.TrimSuffix(path.Base(script), ".js") })
		}
	}
	return nil
}

func afterFlags(args []string, valued string) []string {
	for len(args) > 0 && isFlag(args[0]) {
		if _, valueFollows := listed(valued, args[0]); valueFollows && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// ifKnown renames the first word, and returns the words only if it is then a known tool.
func ifKnown(words []string, rename func(string) string) []string {
	if len(words) == 0 || !Serves(rename(words[0])) {
		return nil
	}
	return append([]string{rename(words[0])}, words[1:]...)
}

// inContainer returns the known tool that a container runs, or whose image it is.
func inContainer(args []string) []string {
	start := slices.IndexFunc(args, func(word string) bool { return word == "run" || word == "exec" })
	for i := start + 1; start >= 0 && i < len(args); i++ {
		name, _, _ := strings.Cut(path.Base(args[i]), ":")
		if !isFlag(args[i]) && Serves(name) && (i+1 == len(args) || !Serves(args[i+1])) {
			return append([]string{name}, args[i+1:]...)
		}
	}
	return nil
}
