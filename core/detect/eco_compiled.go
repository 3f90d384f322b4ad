package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// compiledProject is one whose build checks types and fetches what it needs.
func compiledProject(language tool.Language) *project {
	return &project{language: language, absent: map[tool.Jobs]string{tool.Lint: noLinter, tool.Typecheck: compilerTypes, tool.Install: buildFetches}}
}

func zigProject(s *scope) *project {
	build := s.file("build.zig")
	if !exists(build) {
		return nil
	}
	p := compiledProject(tool.Zig)
	why := Evidence{build, "a Zig project"}
	p.offer(tool.Build, "zig build", why)
	p.offer(tool.Format, "zig fmt .", why)
	return p
}

func swiftProject(s *scope) *project {
	manifest := s.file("Package.swift")
	if !exists(manifest) {
		return nil
	}
	p := compiledProject(tool.Swift)
	why := Evidence{manifest, "a Swift package"}
	p.offer(tool.Build, "swift build", why)
	if exists(s.mentions(manifest, "testTarget")) {
		p.offer(tool.Test, "swift test", why)
	}
	p.offer(tool.Install, "swift package resolve", why).rate(implicitDefault, true)
	if config := s.nearest(".swiftlint.yml .swiftlint.yaml"); exists(config) {
		p.offer(tool.Lint, "swiftlint", Evidence{config, "sets up SwiftLint"})
	}
	if config := s.nearest(".swiftformat"); exists(config) {
		p.offer(tool.Format, "swiftformat .", Evidence{config, "sets up SwiftFormat"})
	}
	if config := s.nearest(".swift-format"); exists(config) {
		p.offer(tool.Format, "swift format --in-place --recursive .", Evidence{config, "sets up swift-format"})
		p.offer(tool.Lint, "swift format lint --strict --recursive .", Evidence{config, "sets up swift-format"}).rate(configuredTool, false)
	}
	return p
}

func dotNetProject(s *scope) *project {
	entries := s.buildFiles(s.dir, "*.{sln,slnx,csproj,fsproj,vbproj,proj}")
	if len(entries) == 0 {
		entries = s.buildFiles(s.dir, "[sS]rc/*.{sln,slnx}", "[sS]ource/*.{sln,slnx}")
	}
	if len(entries) == 0 {
		return nil
	}
	// dotnet finds its solution by itself only if the folder holds just one.
	solutions := filter(entries, func(file text.Place) bool { return strings.Contains(file.File, ".sln") })
	if len(solutions) == 0 {
		solutions = entries
	}
	main := slices.MinFunc(solutions, func(a, b text.Place) int { return cmp.Compare(len(a.File), len(b.File)) })
	target := ""
	if relative := strings.TrimPrefix(s.relativeTo(main.File), "./"); len(entries) > 1 || strings.Contains(relative, "/") {
		target = " " + shell.Join([]string{relative})
	}
	p := compiledProject(tool.DotNet)
	why := Evidence{main, "a .NET solution or project"}
	p.offer(tool.Build, "dotnet build"+target, why)
	p.offer(tool.Install, "dotnet restore"+target, why)
	if strings.Contains(strings.ToLower(s.index.Text(main.File)), "test") || strings.Contains(main.File, ".sln") {
		p.offer(tool.Test, "dotnet test"+target, why)
	}
	switch tools := s.nearest(".config/dotnet-tools.json dotnet-tools.json"); {
	case exists(s.mentions(tools, "csharpier")):
		p.offer(tool.Format, "dotnet csharpier format .", Evidence{s.mentions(tools, "csharpier"), "pins CSharpier"})
	case exists(s.mentions(tools, "fantomas")):
		p.offer(tool.Format, "dotnet fantomas .", Evidence{s.mentions(tools, "fantomas"), "pins Fantomas"})
	case len(s.runs("dotnet format")) > 0:
		p.offer(tool.Format, "dotnet format"+target, why)
	default:
		p.offer(tool.Format, "dotnet format"+target, Evidence{main, "comes with the SDK, though nothing here runs it"}).rate(guessedTool, false)
	}
	return p
}

func dartProject(s *scope) *project {
	manifest := s.file("pubspec.yaml")
	if !exists(manifest) {
		return nil
	}
	p := &project{language: tool.Dart, absent: map[tool.Jobs]string{}}
	sdk, why := "dart", Evidence{manifest, "a Dart package"}
	if s.index.Document(manifest.File).Get("dependencies", "flutter") != nil {
		sdk, why.Note = "flutter", "a Flutter package"
	}
	if !exists(s.file("lib/main.dart")) {
		p.absent[tool.Build] = nothingToBuild
	}
	if s.repo.IsDir(s.path("test")) {
		p.offer(tool.Test, sdk+" test", why)
	}
	p.offer(tool.Format, "dart format .", why)
	p.offer(tool.Lint|tool.Typecheck, sdk+" analyze", why)
	p.offer(tool.Install, sdk+" pub get", why)
	return p
}
