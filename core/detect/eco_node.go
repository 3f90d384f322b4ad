package detect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

// nodeTools are the tools that a package may choose, with the files that set each up.
var nodeTools = []struct {
	job                           tool.Jobs
	tool, command, pkg, configure string
}{
	{tool.Test, "vitest", "vitest run", "vitest", "vitest.config.* vitest.workspace.*"},
	{tool.Test, "jest", "jest", "jest", "jest.config.*"},
	{tool.Format, "biome format", "biome format --write .", "@biomejs/biome", "biome.json biome.jsonc"},
	{tool.Format, "prettier", "prettier --write .", "prettier", ".prettierrc* prettier.config.* .prettierignore"},
	{tool.Format, "oxfmt", "oxfmt", "oxfmt", ".oxfmtrc*"},
	{tool.Format, "dprint fmt", "dprint fmt", "dprint", "dprint.json* .dprint.json*"},
	{tool.Lint, "eslint", "eslint .", "eslint", "eslint.config.* .eslintrc*"},
	{tool.Lint, "biome lint", "biome lint .", "@biomejs/biome", "biome.json biome.jsonc"},
	{tool.Lint, "xo", "xo", "xo", "package.json"},
	{tool.Format, "xo", "xo --fix", "xo", "package.json"},
	{tool.Lint, "standard", "standard", "standard", "package.json"},
	{tool.Format, "standard", "standard --fix", "standard", "package.json"},
	{tool.Lint, "oxlint", "oxlint", "oxlint", ".oxlintrc*"},
	{tool.ValidateDeps, "depcruise", "depcruise src", "dependency-cruiser", ".dependency-cruiser.*"},
}

func nodeProject(s *scope) *project {
	pkg := s.index.Node(s.dir)
	if pkg == nil {
		return nil
	}
	p := &project{language: tool.JavaScript, absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Build: nothingToBuild}}
	p.token = !hasOwnWork(pkg)
	p.launch = func(line string, a action) string { return nodeLaunch(pkg, line, a) }
	why := Evidence{cmp.Or(pkg.ManagerSource, text.Place{File: pkg.File}), "managed with " + string(pkg.Manager)}
	install := p.offer(tool.Install, string(pkg.Manager)+" install", why)
	// It fails on a manifest that does not parse.
	install.plain, install.sure = true, pkg.Manifest != nil
	for _, t := range nodeTools {
		declared, _ := pkg.Dependency(t.pkg)
		o := option{job: t.job, tool: t.tool, command: nodeExec(pkg, declared, t.command), declared: declared, configured: s.nearest(t.configure)}
		if t.job == tool.Test && !s.hasTestFiles() {
			continue
		}
		s.offerOptions(p, o)
	}
	if pkg.Manager == "bun" && s.hasTestFiles() && !bypassesScript(pkg, "test") {
		p.offer(tool.Test, "bun test", Evidence{pkg.ManagerSource, "a Bun project with test files"}).rate(implicitDefault, false)
	}
	s.offerTypeScript(p, pkg)
	s.offerMembers(p, pkg)
	return p
}

// hasOwnWork tells a package that is worked on from one that only pins a tool or serves publishing.
func hasOwnWork(pkg *tasks.NodePackage) bool {
	return len(pkg.Members()) > 0 ||
		slices.ContainsFunc(pkg.Manifest.Get("scripts").Keys(), func(name string) bool { return text.Among(name, "test build typecheck") })
}

func nodeLaunch(pkg *tasks.NodePackage, line string, a action) string {
	program := a.Args[0]
	switch {
	case a.Does == tool.Install:
		// Another manager's install belongs to a compatibility job, and npm ci fails without a lockfile.
		if program != string(pkg.Manager) || pkg.Lockfile == "" && slices.Contains(a.Args, "ci") {
			return ""
		}
	case program == "bun" && bypassesScript(pkg, strings.TrimPrefix(a.Name, "bun ")):
		return ""
	case strings.Contains(flagValue(a.Args, "--project")+flagValue(a.Args, "-p"), "/"):
		// It works on another folder's project.
		return ""
	case len(a.Launcher) == 0 && !text.Among(program, "bun node deno") && !strings.Contains(program, "/"):
		return pkg.Exec(line)
	}
	return line
}

// inEachMember is how each manager runs a script in the members that have it. Yarn 1 fails on one that does not.
var inEachMember = map[tasks.Runner]string{
	"npm":  "npm run %s --workspaces --if-present",
	"pnpm": "pnpm -r run %s",
	"yarn": "yarn workspaces foreach --all run %s",
	"bun":  "bun run --filter '*' %s",
}

// offerMembers proposes the scripts that a workspace's members have and its root lacks.
func (s *scope) offerMembers(p *project, root *tasks.NodePackage) {
	inEach := inEachMember[root.Manager]
	if _, declared := root.Dependency("nx"); declared && exists(s.file("nx.json")) {
		inEach = root.Exec("nx run-many --target=%s")
	} else if root.Manager == "yarn" && !root.Berry {
		inEach = ""
	}
	var seen tool.Jobs
	for _, dir := range root.Members()[:min(len(root.Members()), maxBuildFiles)] {
		member := s.index.Node(dir)
		if exists(s.fileIn(dir, "tsconfig.json")) {
			delete(p.absent, tool.Typecheck)
		}
		for _, script := range member.Manifest.Get("scripts").Members() {
			job := jobNamed(strings.ReplaceAll(script.Key, "-", "")) & (tool.Checks | tool.Build) &^ seen
			if job == 0 {
				continue
			}
			seen |= job
			delete(p.absent, job)
			if root.Manifest.Get("scripts", script.Key) == nil && inEach != "" {
				why := Evidence{text.Place{File: member.File, Line: script.KeyLine}, script.Text()}
				p.offer(job, fmt.Sprintf(inEach, script.Key), why).rate(statedTool, false)
			}
		}
	}
}

// bypassesScript reports whether one of bun's built-in commands has the name of a script that does something else.
func bypassesScript(pkg *tasks.NodePackage, name string) bool {
	script := pkg.Manifest.Get("scripts", name)
	return script != nil && !strings.Contains(script.Text(), "bun "+name)
}

// nodeExec starts a dependency's program. Modern Yarn hides the workspace root's from a member unless it is asked.
func nodeExec(pkg *tasks.NodePackage, declared text.Place, command string) string {
	if pkg.Berry && declared.File != pkg.File {
		return "yarn run -T " + command
	}
	return pkg.Exec(command)
}

func (s *scope) hasTestFiles() bool {
	_, found := s.survey.find(func(file string) bool {
		name := strings.TrimPrefix(file, s.dir)
		return strings.Contains(name, "test") || strings.Contains(name, ".spec.")
	})
	return found
}

// offerTypeScript proposes tsc only where the folder's own configuration covers its code.
func (s *scope) offerTypeScript(p *project, pkg *tasks.NodePackage) {
	config := s.file("tsconfig.json")
	declared, _ := pkg.Dependency("typescript")
	if !exists(config) && !exists(declared) {
		p.absent[tool.Typecheck] = noTypeChecker
	}
	if !exists(config) || !exists(declared) {
		return
	}
	settings := s.index.Document(config.File)
	include := settings.Get("include").Strings()
	program := "tsc"
	if _, vue := pkg.Dependency("vue-tsc"); vue {
		program = "vue-tsc"
	}
	why, tsc := Evidence{config, "sets up TypeScript"}, nodeExec(pkg, declared, program)
	coversCode := slices.ContainsFunc(include, func(glob string) bool {
		// A pattern with no folder in it takes the files at the top alone.
		return s.isWhole(s.dir, glob) && (!strings.HasPrefix(glob, "*.") || len(pkg.Members()) == 0)
	})
	switch {
	case coversCode:
		p.offer(tool.Typecheck, tsc+" --noEmit", why).rate(configuredTool, len(pkg.Members()) == 0)
	case len(include) > 0:
	case len(settings.Get("references").Items()) > 0:
		p.offer(tool.Typecheck, tsc+" -b", why).rate(statedTool, false)
	case settings.Get("files") != nil:
	case len(pkg.Members()) > 0:
		// At a workspace's root it is more often the base of the members' own.
		p.offer(tool.Typecheck, tsc+" --noEmit", why).rate(guessedTool, false)
	default:
		p.offer(tool.Typecheck, tsc+" --noEmit", why).rate(configuredTool, true)
	}
}

// stylePresets make eslint the formatter too.
const stylePresets = "@antfu/eslint-config neostandard @stylistic/eslint-plugin eslint-plugin-prettier eslint-config-standard"

func (r *repository) eslintFormats(dir string) bool {
	pkg := r.index.Node(dir)
	return pkg != nil && slices.ContainsFunc(strings.Fields(stylePresets), func(name string) bool {
		_, declared := pkg.Dependency(name)
		return declared
	})
}

// vitestRunsOnce reports whether vitest's configuration turns watching off.
func (s *scope) vitestRunsOnce() bool {
	return exists(s.mentions(s.file("vitest.config.* vite.config.*"), "watch: false"))
}

func denoProject(s *scope) *project {
	config := s.file("deno.json deno.jsonc")
	// Beside a package manager's lockfile it only serves publishing, or one more runtime.
	if pkg := s.index.Node(s.dir); !exists(config) || pkg != nil && (exists(pkg.ManagerSource) || hasOwnWork(pkg)) {
		return nil
	}
	p := &project{language: tool.JavaScript, absent: map[tool.Jobs]string{tool.Build: nothingToBuild}}
	why := Evidence{config, "a Deno project"}
	if dprint := s.file("dprint.json* .dprint.json*"); exists(dprint) && len(s.runs("deno fmt")) == 0 {
		p.offer(tool.Format, "dprint fmt", Evidence{dprint, "sets up dprint"})
	} else {
		p.offer(tool.Format, "deno fmt", why)
	}
	p.offer(tool.Lint, "deno lint", why)
	p.offer(tool.Typecheck, "deno check .", why).rate(configuredTool, true)
	p.offer(tool.Install, "deno install", why).rate(implicitDefault, true)
	// Tests usually need permissions, which only a task or a stated command carries.
	p.offer(tool.Test, "deno test -A", why).rate(statedTool, false)
	return p
}
