package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

func goRunner() runner { return runner{programs: map[string]func(call){"go": goCommand}} }

var goFlags = flags{
	valued: `-C -o -tags -ldflags -gcflags -mod -modfile -run -skip -bench -benchtime -count -timeout -p -parallel -cpu
		-coverprofile -covermode -coverpkg -fuzz -fuzztime -cpuprofile -memprofile -exec -vettool`,
	switches: "-v -race -short -cover -benchmem -failfast -trimpath -json -a -x -n -c",
}

func goCommand(c call) {
	args := goFlags.leading(c.words[1:])
	sub := args.subcommand()
	if !text.Among(sub, "run tool build test vet install generate") {
		c.step()
		return
	}
	inner := args.then(goFlags)
	c, ok := c.in(inner.values("-C"))
	switch target := inner.subcommand(); {
	case !ok:
	case target == "":
		c.builtin()
	case sub == "tool" && !text.Among(target, "cover pprof trace compile link vet"), sub == "run" && isImportPath(target):
		c.launch(slices.Concat(literal(goProgram(target)), inner.operands[1:]))
	case sub == "run" && text.Among(path.Base(target), "mage.go"):
		c.launch(slices.Concat(literal("mage"), inner.operands[1:]))
	case sub == "run":
		c.goPackages(inner.operands[:1])
	default:
		c.goPackages(goFlags.parse(args.operands[1:]).operands)
	}
}

func isImportPath(name string) bool {
	host, _, nested := strings.Cut(name, "/")
	return nested && strings.Contains(host, ".") && host[0] != '.'
}

// goProgram names the program of a package: host/x/lint/v2@latest is lint.
func goProgram(name string) string {
	name, _, _ = strings.Cut(name, "@")
	if base := path.Base(name); len(base) > 1 && base[0] == 'v' && strings.Trim(base[1:], "0123456789") == "" {
		name = path.Dir(name)
	}
	return path.Base(name)
}

// goPackages checks the packages and files that are named by a relative path.
func (c call) goPackages(words []shell.Word) {
	for _, word := range words {
		switch folder := strings.TrimSuffix(word.Text, "/..."); {
		case path.Ext(word.Text) == ".go":
			c.locate(word, MissingFile)
		case strings.HasPrefix(folder, "./") && !strings.Contains(folder, "..."):
			c.locate(part(word, 0, len(folder)), MissingFolder)
		}
	}
	c.builtin()
}
