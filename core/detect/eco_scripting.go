package detect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// packaged is a tool that a Ruby, PHP or Elixir project may depend on.
type packaged struct {
	job                                tool.Jobs
	tool, command, packages, configure string
}

func (s *scope) offerPackaged(p *project, dependencies *tasks.Dependencies, tools []packaged) {
	for _, t := range tools {
		o := option{job: t.job, tool: t.tool, command: dependencies.Exec(t.command), declared: firstDependency(dependencies, t.packages), configured: s.file(t.configure)}
		o.standalone = t.command
		if t.configure == "" {
			o.configured = o.declared
		}
		s.offerOptions(p, o)
	}
}

func firstDependency(dependencies *tasks.Dependencies, names string) text.Place {
	for name := range strings.FieldsSeq(names) {
		if place, found := dependencies.Dependency(name); found {
			return place
		}
	}
	return text.Place{}
}

const rubocops = "rubocop rubocop-shopify rubocop-rails-omakase rubocop-github rubocop-rspec rubocop-performance rubocop-rails rubocop-rake rubocop-minitest"

var rubyTools = []packaged{
	{tool.Test, "rspec", "rspec", "rspec rspec-rails rspec-core", ""},
	{tool.Lint, "standardrb", "standardrb", "standard standardrb", ""},
	{tool.Format, "standardrb", "standardrb --fix", "standard standardrb", ""},
	{tool.Lint, "rubocop", "rubocop", rubocops, ".rubocop.yml"},
	{tool.Format, "rubocop", "rubocop -a", rubocops, ".rubocop.yml"},
	{tool.ValidateDeps, "packwerk check", "packwerk check", "packwerk", "packwerk.yml"},
}

func rubyProject(s *scope) *project {
	gems := s.index.Ruby(s.dir)
	if gems == nil {
		return nil
	}
	gemspec := s.file("*.gemspec")
	p := &project{language: tool.Ruby, token: !exists(gemspec) && !exists(s.file("config.ru Rakefile")),
		absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: noTypeChecker, tool.Build: nothingToBuild}}
	p.launch = func(line string, a action) string {
		if len(a.Launcher) > 0 || len(a.Via) > 0 || text.Among(a.Args[0], "bundle gem ruby") || strings.Contains(a.Args[0], "/") {
			return line
		}
		return gems.Exec(line)
	}
	p.offer(tool.Install, "bundle install", Evidence{text.Place{File: gems.File}, "managed with Bundler"}).plain = true
	s.offerPackaged(p, gems, rubyTools)
	if rails := s.file("bin/rails"); exists(rails) && s.repo.IsDir(s.path("test")) {
		p.offer(tool.Test, "bin/rails test", Evidence{rails, "a Rails application"})
	}
	if config := s.file("sorbet/config"); exists(config) {
		p.offer(tool.Typecheck, gems.Exec("srb tc"), Evidence{config, "sets up Sorbet"})
	}
	if config := s.file("Steepfile"); exists(config) {
		p.offer(tool.Typecheck, gems.Exec("steep check"), Evidence{config, "sets up Steep"}).rate(configuredTool, true)
	}
	if exists(gemspec) {
		p.offer(tool.Build, "gem build "+path.Base(gemspec.File), Evidence{gemspec, "a gem"}).rate(configuredTool, true)
	}
	return p
}

var phpTools = []packaged{
	{tool.Format, "pint", "pint", "laravel/pint", ""},
	{tool.Format, "php-cs-fixer fix", "php-cs-fixer fix", "friendsofphp/php-cs-fixer php-cs-fixer/shim", ".php-cs-fixer* .php_cs*"},
	{tool.Format, "phpcs", "phpcbf", "squizlabs/php_codesniffer doctrine/coding-standard slevomat/coding-standard", "phpcs.xml* .phpcs.xml*"},
	{tool.Format, "ecs", "ecs check --fix", "symplify/easy-coding-standard", "ecs.php"},
	{tool.Lint, "phpcs", "phpcs", "squizlabs/php_codesniffer doctrine/coding-standard slevomat/coding-standard", "phpcs.xml* .phpcs.xml*"},
	{tool.Typecheck, "phpstan", "phpstan analyse", "phpstan/phpstan larastan/larastan nunomaduro/larastan phpstan/phpstan-phpunit", "phpstan*.neon*"},
	{tool.Typecheck, "psalm", "psalm", "vimeo/psalm psalm/phar", "psalm.xml*"},
	{tool.Benchmark, "phpbench", "phpbench run", "phpbench/phpbench", "phpbench.json*"},
	{tool.ValidateDeps, "deptrac", "deptrac", "deptrac/deptrac qossmic/deptrac", "deptrac.*"},
}

func phpProject(s *scope) *project {
	packages := s.index.Composer(s.dir)
	if packages == nil {
		return nil
	}
	p := &project{language: tool.PHP, absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: noTypeChecker, tool.Build: nothingToBuild}}
	p.launch = func(line string, a action) string {
		if len(a.Launcher) > 0 || text.Among(a.Args[0], "composer php") || strings.Contains(line, "bin/") {
			return line
		}
		return packages.Exec(line)
	}
	p.offer(tool.Install, "composer install", Evidence{text.Place{File: packages.File}, "managed with Composer"}).plain = true
	// Pest projects ship phpunit.xml too, though PHPUnit cannot run their tests.
	if pest := firstDependency(packages, "pestphp/pest"); exists(pest) {
		p.offer(tool.Test, packages.Exec("pest"), Evidence{pest, "tests with Pest"}).replaces = []string{"phpunit"}
	} else if config := s.file("phpunit.xml* phpunit.dist.xml"); exists(config) {
		program := "phpunit"
		if !exists(firstDependency(packages, "phpunit/phpunit")) && exists(firstDependency(packages, "symfony/phpunit-bridge")) {
			program = "simple-phpunit"
		}
		p.offer(tool.Test, packages.Exec(program), Evidence{config, "sets up PHPUnit"})
	}
	s.offerPackaged(p, packages, phpTools)
	return p
}

func elixirProject(s *scope) *project {
	deps := s.index.Mix(s.dir)
	if deps == nil {
		return nil
	}
	p := &project{language: tool.Elixir, absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: noTypeChecker}}
	why := Evidence{text.Place{File: deps.File}, "a Mix project"}
	p.offer(tool.Test, "mix test", why)
	p.offer(tool.Format, "mix format", Evidence{cmp.Or(s.file(".formatter.exs"), why.Place), why.Note})
	p.offer(tool.Build, "mix compile", why)
	p.offer(tool.Install, "mix deps.get", why)
	if credo := firstDependency(deps, "credo"); exists(credo) {
		command := "mix credo"
		if runs := s.runs(command); len(runs) > 0 && every(runs, func(a action) bool { return slices.Contains(a.Args, "--strict") }) {
			command += " --strict"
		}
		p.offer(tool.Lint, command, Evidence{credo, "depends on Credo"})
	}
	if check := firstDependency(deps, "ex_check"); exists(check) {
		p.offer(tool.Gate, "mix check", Evidence{check, "depends on ex_check"}).rate(toolchainGate, true)
	}
	if dialyxir := firstDependency(deps, "dialyxir"); exists(dialyxir) {
		p.offer(tool.Typecheck, "mix dialyzer", Evidence{dialyxir, "depends on Dialyxir"})
	}
	return p
}
