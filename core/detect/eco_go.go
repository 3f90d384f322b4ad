package detect

import (
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/text"
)

// maxGoTestReads bounds the test files that are opened to look for a benchmark.
const maxGoTestReads = 150

func goProject(s *scope) *project {
	module := s.file("go.mod")
	if !exists(module) {
		if module = s.nearest("go.mod"); !exists(module) || s.survey.mainLanguage(s.dir) != tool.Go {
			return nil
		}
	}
	p := &project{language: tool.Go, absent: map[tool.Jobs]string{}}
	p.launch = func(line string, a action) string {
		// With no package named, these take the folder's own alone.
		if a.Args[0] == "go" && !a.Does.Has(tool.Install) && len(a.Operands) == 0 && (a.Does != tool.Build || !exists(s.file("main.go"))) {
			return ""
		}
		return line
	}
	why := Evidence{module, "a Go module"}
	tags, needs := s.goTags()
	p.offer(tool.Test, "go test"+tags+" ./...", why).needs = needs
	p.offer(tool.Build, "go build"+tags+" ./...", why).needs = needs
	p.offer(tool.Typecheck, "go vet"+tags+" ./...", why).needs = needs
	p.offer(tool.Install, "go mod download", why).rate(implicitDefault, true)

	config := s.nearest(".golangci.yml .golangci.yaml .golangci.toml .golangci.json")
	s.offerGoLinters(p, module, config, "go vet"+tags+" ./...")
	s.offerGoFormatter(p, module, config)
	switch benchmark, complete := s.goBenchmark(); {
	case exists(benchmark):
		p.offer(tool.Benchmark, "go test"+tags+" -run='^$' -bench=. ./...", Evidence{benchmark, "a benchmark"})
	case complete:
		p.absent[tool.Benchmark] = noBenchmarks
	}
	return p
}

// goTags returns the build tags that both the builds and the tests are always given, as a flag and alone.
func (s *scope) goTags() (flag, tags string) {
	tests, builds := s.runs("go test"), s.runs("go build")
	if len(tests) == 0 || len(builds) == 0 {
		return "", ""
	}
	tags = flagValue(tests[0].Args, "-tags")
	tagged := func(a action) bool { return strings.Contains(flagValue(a.Args, "-tags"), tags) }
	if tags == "" || strings.ContainsAny(tags, "$ {") || !every(tests, tagged) || !slices.ContainsFunc(builds, tagged) {
		return "", ""
	}
	return " -tags " + tags, tags
}

// flagValue returns what follows a flag, as the next word or after "=".
func flagValue(args []string, flag string) string {
	for i, word := range args {
		if value, joined := strings.CutPrefix(word, flag+"="); joined {
			return value
		}
		if word == flag && i+1 < len(args) {
			return args[i+1]
		}
	}
	return ""
}

// goTool starts a program through go tool where the module pins it.
func (s *scope) goTool(module text.Place, command string) (line string, pinned bool) {
	program, _, _ := strings.Cut(command, " ")
	for line := range strings.Lines(s.index.Text(module.File)) {
		// A tool line, unlike a requirement, has no version.
		if strings.HasSuffix(strings.TrimSpace(line), "/"+program) && !strings.HasPrefix(line, "module") {
			return "go tool " + command, true
		}
	}
	return command, false
}

func (s *scope) offerGoLinters(p *project, module, config text.Place, vet string) {
	golangci, pinned := s.goTool(module, "golangci-lint run")
	staticcheck, _ := s.goTool(module, "staticcheck ./...")
	why := Evidence{module, "a Go module"}
	switch {
	case exists(config):
		p.offer(tool.Lint, golangci, Evidence{config, "sets up golangci-lint"})
	case pinned || s.statedTools["golangci-lint run"] != nil:
		p.offer(tool.Lint, golangci, why)
	case s.statedTools["staticcheck"] != nil:
		p.offer(tool.Lint, staticcheck, why)
	default:
		p.offer(tool.Lint, vet, why)
		return
	}
	p.offer(tool.Lint, vet, why).rate(implicitDefault, false)
}

func (s *scope) offerGoFormatter(p *project, module, config text.Place) {
	gofumpt, pinned := s.goTool(module, "gofumpt -w .")
	settings := s.index.Document(config.File)
	formatters := settings.Get("formatters", "enable").Strings()
	plainFormatters := []string{"gofmt", "go fmt"}
	switch {
	case pinned:
		p.offer(tool.Format, gofumpt, Evidence{module, "pins gofumpt"}).replaces = plainFormatters
	case slices.ContainsFunc(formatters, func(name string) bool { return name != "gofmt" }):
		command, _ := s.goTool(module, "golangci-lint fmt")
		p.offer(tool.Format, command, Evidence{s.mentions(config, "formatters"), "formats with " + text.Series(formatters, "and")}).replaces = plainFormatters
	case slices.Contains(settings.Get("linters", "enable").Strings(), "gofumpt"):
		p.offer(tool.Format, gofumpt, Evidence{s.mentions(config, "gofumpt"), "enforces gofumpt"}).replaces = plainFormatters
	case s.statedTools["gofumpt"] != nil:
		p.offer(tool.Format, gofumpt, Evidence{module, "a Go module"}).replaces = plainFormatters
	default:
		command := "gofmt -w ."
		if _, simplifies := s.runWith("gofmt", "-s"); simplifies {
			command = "gofmt -s -w ."
		}
		if s.repo.IsDir(s.path("vendor")) {
			command = "go fmt ./..."
		}
		p.offer(tool.Format, command, Evidence{module, "a Go module"})
	}
}

// goBenchmark returns the first benchmark among the test files, and whether all of them were read.
func (s *scope) goBenchmark() (place text.Place, complete bool) {
	tests := filter(s.survey.files, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	likely := filter(tests, func(file string) bool { return strings.Contains(file, "bench") })
	for _, file := range append(likely, tests...)[:min(len(likely)+len(tests), maxGoTestReads)] {
		if place := s.mentions(text.Place{File: file}, "func Benchmark"); exists(place) {
			return place, true
		}
	}
	return text.Place{}, !s.survey.sampled && len(likely)+len(tests) <= maxGoTestReads
}
