package detect

import (
	"cmp"
	"slices"
	"strings"

	"skillbench/core/detect/tool"
	"skillbench/core/tasks"
	"skillbench/core/text"
)

func (s *scope) cProject() *project {
	p := compiledProject(tool.C)
	p.absent[tool.Install] = "no package manager is set up"
	if exists(s.nearest(".clang-tidy")) {
		delete(p.absent, tool.Lint)
	}
	return p
}

// makeProject is C that is built by a Makefile alone, whose targets are all there is to offer.
func makeProject(s *scope) *project {
	if !exists(s.file("Makefile GNUmakefile makefile")) || s.survey.mainLanguage(s.dir) != tool.C {
		return nil
	}
	p := s.cProject()
	s.offerClangFormat(p)
	return p
}

// autotoolsProject has no Makefile until it is configured.
func autotoolsProject(s *scope) *project {
	build := s.file("configure.ac")
	if !exists(build) || !exists(s.file("Makefile.am")) {
		return nil
	}
	configure := "./configure"
	if !exists(s.file("configure")) {
		configure = "autoreconf -i && " + configure
	}
	p, why := s.cProject(), Evidence{build, "an Autotools project"}
	p.offer(tool.Build, configure+" && make", why).sure = false
	p.offer(tool.Test, configure+" && make check", why).sure = false
	s.offerClangFormat(p)
	return p
}

var mesonTestOption = text.Pattern(`option\(\s*'((?:\w+[-_])?tests?)'\s*,([^)]*)`)

func mesonProject(s *scope) *project {
	build := s.file("meson.build")
	if !exists(s.mentions(build, "project(")) || exists(s.file("CMakeLists.txt")) && len(s.runs("cmake")) >= len(s.runs("meson setup")) {
		return nil
	}
	p := s.cProject()
	why := Evidence{build, "a Meson project"}
	p.offer(tool.Build, "meson setup build && meson compile -C build", why)
	// Tests that are off by default make meson test pass with nothing run.
	enable := ""
	if option := mesonTestOption().FindStringSubmatch(s.index.Text(s.file("meson.options meson_options.txt").File)); option != nil {
		if strings.Contains(option[2], "'disabled'") {
			enable = " -D" + option[1] + "=enabled"
		} else if strings.Contains(option[2], "false") {
			enable = " -D" + option[1] + "=true"
		}
	}
	if enable != "" || exists(s.firstMention(s.buildFiles(s.dir, "meson.build", "*/meson.build"), "test(")) {
		p.offer(tool.Test, "meson setup"+enable+" build && meson test -C build", why)
	}
	s.offerClangFormat(p)
	return p
}

var cmakeTestOption = text.Pattern(`(?i)option\s*\(\s*((?:[A-Z0-9]+_|\w*(?:BUILD|ENABLE|WITH)_)(?:UNIT_?)?TEST(?:S|ING)?)\s+"[^"]*"\s*(?:OFF\s*)?\)`)

func cmakeProject(s *scope) *project {
	build := s.file("CMakeLists.txt")
	// One that opens no project is a part of the one above.
	if !exists(build) || s.dir != "." && !strings.Contains(strings.ToLower(s.index.Text(build.File)), "project(") {
		return nil
	}
	p := s.cProject()
	why := Evidence{build, "a CMake project"}
	p.offer(tool.Build, "cmake -S . -B build && cmake --build build", why)
	lists := s.buildFiles(s.dir, "CMakeLists.txt", "*/CMakeLists.txt")
	if exists(cmp.Or(s.firstMention(lists, "enable_testing"), s.firstMention(lists, "CTest"), s.firstMention(lists, "add_test"))) {
		enable := ""
		if option := cmakeTestOption().FindStringSubmatch(s.index.Text(build.File)); option != nil {
			enable = " -D" + option[1] + "=ON"
		}
		p.offer(tool.Test, "cmake -S . -B build"+enable+" && cmake --build build && ctest --test-dir build", why).sure = false
	}
	s.offerPresets(p)
	s.offerClangFormat(p)
	return p
}

// everydayPresets are the likeliest names of the preset to work with, best first.
const everydayPresets = "default dev debug develop"

// offerPresets proposes the everyday preset, else one that the docs or CI use, else the first.
func (s *scope) offerPresets(p *project) {
	presets := map[string]*tasks.Task{}
	var used, listed []string
	for _, task := range filter(s.tasks, func(task *tasks.Task) bool { return task.Runner == "cmake" }) {
		presets[strings.ToLower(task.Name)] = task
		_, name, _ := strings.Cut(strings.ToLower(task.Name), ":")
		listed = append(listed, name)
		if slices.ContainsFunc(s.statements, func(st *statement) bool { return slices.Contains(st.profile.direct, task) }) {
			used = append(used, name)
		}
	}
	for _, name := range slices.Concat(strings.Fields(everydayPresets), used, listed) {
		configure, build, test := presets["configure:"+name], presets["build:"+name], presets["test:"+name]
		if configure == nil || build == nil {
			continue
		}
		why, sure := Evidence{configure.Source, "a CMake preset"}, text.Among(name, everydayPresets)
		command := configure.Command + " && " + build.Command
		p.offer(tool.Build, command, why).rate(qualifiedTask, sure)
		if workflow := presets["workflow:"+name]; workflow != nil && strings.Contains(workflow.Summary, "test:") {
			p.offer(tool.Test, workflow.Command, why).rate(qualifiedTask, sure)
		} else if test != nil {
			p.offer(tool.Test, command+" && "+test.Command, why).rate(qualifiedTask, sure)
		}
		return
	}
}

// offerClangFormat proposes clang-format where something runs it: its configuration alone may be only a hint for editors.
func (s *scope) offerClangFormat(p *project) {
	config := s.nearest(".clang-format")
	if !exists(config) {
		return
	}
	score := guessedTool
	if len(s.runs("clang-format")) > 0 {
		score = implicitDefault
	}
	p.offer(tool.Format, `git ls-files '*.c' '*.h' '*.cc' '*.cpp' '*.hpp' | xargs clang-format -i`, Evidence{config, "sets up clang-format"}).rate(score, false)
}
