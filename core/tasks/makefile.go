package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// makeRule is all that a makefile says of one target.
type makeRule struct {
	target        string
	prerequisites []string
	recipe        []sourceLine
	source        text.Place
	description   string
}

type sourceLine struct {
	text   string
	source text.Place
}

// makefile is a makefile and those that it includes. Both sides of each conditional are read.
type makefile struct {
	m         *manifest
	variables makeVariables
	rules     map[string]*makeRule
	order     []*makeRule
	phony     map[string]bool
	seen      map[string]bool
	// shapes are targets whose name is known only in part, with a percent sign for the rest.
	shapes []string
	// current holds the rules that the next recipe line belongs to.
	current      []*makeRule
	conditionals int
	comment      string
}

// maxMakeWords bounds the targets and prerequisites of one rule.
const maxMakeWords = 1000

func readMakefile(m *manifest) *makefile {
	f := &makefile{m: m, rules: map[string]*makeRule{}, phony: map[string]bool{}, seen: map[string]bool{}}
	f.variables = makeVariables{
		"MAKE": {value: "make"}, "CURDIR": {value: shell.Absolute(m.dir)}, "PWD": {value: shell.Absolute(m.dir)},
		"RM": {value: "rm -f"}, "CC": {value: "cc"}, "CXX": {value: "c++"}, "MAKEFLAGS": {}, "MAKECMDGOALS": {},
	}
	f.include(m.file)
	return f
}

func (f *makefile) include(file string) {
	if f.seen[file] {
		return
	}
	f.seen[file] = true
	source, _ := f.m.read(file)
	f.variables["MAKEFILE_LIST"] = makeVariable{value: shell.Absolute(file)}
	lines := logicalLines(file, source)
	for at := 0; at < len(lines); at++ {
		line := lines[at]
		prefix := "\t"
		if custom := strings.TrimSpace(f.variables[".RECIPEPREFIX"].value); custom != "" {
			prefix = custom[:1]
		}
		if recipe, isRecipe := strings.CutPrefix(line.text, prefix); isRecipe && f.current != nil {
			for _, rule := range f.current {
				rule.recipe = append(rule.recipe, sourceLine{recipe, line.source})
			}
			continue
		}
		code, comment, _ := strings.Cut(line.text, "#")
		code, comment = strings.TrimSpace(code), strings.Trim(comment, "# ")
		for _, modifier := range []string{"override ", "export ", "private "} {
			code = strings.TrimPrefix(code, modifier)
		}
		if name, defines := strings.CutPrefix(code, "define "); defines {
			at += f.define(name, lines[at+1:])
		} else if code != "" {
			f.statement(code, comment, line.source)
		} else {
			f.comment = comment
		}
	}
}

// logicalLines joins each line that ends in a backslash to the next.
func logicalLines(file, source string) []sourceLine {
	var lines []sourceLine
	var joined strings.Builder
	number, start := 0, 1
	for line := range strings.SplitSeq(source, "\n") {
		number++
		if head, continues := strings.CutSuffix(line, `\`); continues {
			joined.WriteString(head + " ")
			continue
		}
		lines = append(lines, sourceLine{joined.String() + line, text.Place{File: file, Line: start}})
		joined.Reset()
		start = number + 1
	}
	return lines
}

// define reads a multi-line variable and returns how many lines it took.
func (f *makefile) define(name string, lines []sourceLine) int {
	var body []string
	for _, line := range lines {
		if strings.TrimSpace(line.text) == "endef" {
			break
		}
		body = append(body, line.text)
	}
	f.variables[strings.TrimRight(name, " :=?+")] = makeVariable{value: strings.Join(body, "\n")}
	return len(body) + 1
}

func (f *makefile) statement(code, comment string, source text.Place) {
	keyword := code[:strings.IndexAny(code+" ", " \t(")]
	switch {
	case among(keyword, "ifeq ifneq ifdef ifndef"):
		f.conditionals++
		return
	case keyword == "endif":
		f.conditionals = max(f.conditionals-1, 0)
		return
	case among(keyword, "else export unexport vpath undefine"):
		return
	}
	f.current = nil
	switch at := indexOutside(code, ":="); {
	case among(keyword, "include -include sinclude") && at < 0:
		f.includeAll(code[len(keyword):], keyword != "include")
	case at < 0:
		// A bare function call may define rules.
		f.m.open = f.m.open || strings.HasPrefix(code, "$") && !among(strings.Fields(code)[0], "$(info $(warning $(error $(shell")
	case code[at] == '=':
		name := strings.TrimRight(code[:at], "?+!")
		f.variables.set(strings.TrimSpace(name), code[len(name):at+1], code[at+1:], f.conditionals > 0)
	case strings.HasPrefix(strings.TrimLeft(code[at:], ":"), "="):
		f.variables.set(strings.TrimSpace(code[:at]), ":=", strings.TrimLeft(code[at:], ":")[1:], f.conditionals > 0)
	default:
		if comment != "" {
			f.comment = comment
		}
		f.rule(code[:at], strings.TrimLeft(code[at:], ":"), source)
	}
}

// indexOutside finds the first of characters that is not escaped or inside a variable reference.
func indexOutside(code, characters string) int {
	depth := 0
	for at := 0; at < len(code); at++ {
		switch c := code[at]; {
		case c == '\\':
			at++
		case c == '(' || c == '{':
			depth++
		case c == ')' || c == '}':
			depth--
		case depth <= 0 && strings.IndexByte(characters, c) >= 0:
			return at
		}
	}
	return -1
}

func (f *makefile) includeAll(list string, optional bool) {
	expanded, exact := f.expand(strings.NewReplacer("$(wildcard ", "$(strip ").Replace(list))
	f.m.open = f.m.open || !exact
	for name := range strings.FieldsSeq(expanded) {
		file, inside := shell.Inside(f.m.dir, name)
		matches := []string{file}
		if strings.ContainsAny(name, "*?") {
			matches = f.m.x.repo.Glob(".", file)
			f.m.open = f.m.open || len(matches) == 0 && path.Ext(name) != ".d"
		}
		for _, match := range matches {
			// Files of settings and of compiler dependencies define no goals.
			if !inside || f.m.x.repo.Ignored(match, false) || optional && !f.m.x.repo.Exists(match) {
				f.m.open = f.m.open || !strings.Contains(path.Base(match), ".env") && path.Ext(match) != ".d"
			} else {
				f.include(match)
			}
		}
	}
}

// expand is for the text that make expands while it reads. Its cost counts against the manifest's size.
func (f *makefile) expand(code string) (string, bool) {
	if f.m.bytes > maxIncludedBytes {
		return "", false
	}
	e := expansion{variables: f.variables}
	expanded := e.text(code)
	f.m.bytes += e.work
	return expanded, !e.unsure
}

func (f *makefile) rule(targets, rest string, source text.Place) {
	var recipe []sourceLine
	if at := indexOutside(rest, ";="); at >= 0 && rest[at] == '=' {
		return
	} else if at >= 0 {
		rest, recipe = rest[:at], []sourceLine{{rest[at+1:], source}}
	}
	if at := indexOutside(rest, ":"); at >= 0 {
		rest = rest[at+1:]
	}
	names, exact := f.expand(strings.ReplaceAll(strings.TrimSuffix(targets, "&"), `\:`, ":"))
	needed, _ := f.expand(strings.ReplaceAll(rest, `\:`, ":"))
	prerequisites := slices.DeleteFunc(strings.Fields(needed), func(name string) bool { return name == "|" })
	if !exact {
		f.shapes = append(f.shapes, shapesOf(targets)...)
	}
	f.current = []*makeRule{}
	for _, name := range strings.Fields(names) {
		if f.m.bytes += len(prerequisites); len(f.current) > maxMakeWords || f.m.bytes > maxIncludedBytes {
			f.m.open = true
			break
		}
		if name == ".PHONY" {
			for _, phony := range prerequisites {
				f.phony[phony] = true
			}
			continue
		}
		rule := f.rules[name]
		if rule == nil {
			rule = &makeRule{target: name, source: source}
			f.rules[name], f.order = rule, append(f.order, rule)
		}
		rule.prerequisites, rule.recipe = append(rule.prerequisites, prerequisites...), append(rule.recipe, recipe...)
		if rule.description == "" {
			rule.description = f.comment
		}
		f.current = append(f.current, rule)
	}
	if len(f.current) > 0 {
		f.comment = ""
	}
}

// shapesOf turns each target with a variable in it into a pattern: test-$(NAME) is test-%.
func shapesOf(targets string) []string {
	var shapes []string
	for targets = strings.TrimSpace(targets); targets != "" && len(shapes) < maxMakeWords; {
		end := indexOutside(targets, " \t")
		if end < 0 {
			end = len(targets)
		}
		if start := strings.IndexByte(targets[:end], '$'); start >= 0 {
			shapes = append(shapes, targets[:start]+"%"+targets[max(strings.LastIndexAny(targets[:end], ")}"), start)+1:end])
		}
		targets = strings.TrimSpace(targets[end:])
	}
	return shapes
}
