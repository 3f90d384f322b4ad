package tasks

import (
	"cmp"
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

// makefile is a makefile and those that it includes. Both sides of each conditional are read.
type makefile struct {
	m         *manifest
	variables makeVariables
	rules     map[string]*makeRule
	order     []*makeRule
	phony     map[string]bool
	// shapes are the start and end of each target whose name is known only in part.
	shapes []nameShape
	// current holds the rules that the next recipe line belongs to.
	current                  []*makeRule
	conditionals, evaluating int
	comment                  string
}

func readMakefile(m *manifest) *makefile {
	f := &makefile{m: m, rules: map[string]*makeRule{}, phony: map[string]bool{}}
	f.variables = makeVariables{
		"MAKE": {value: "make"}, "CURDIR": {value: shell.Absolute(m.dir)}, "PWD": {value: shell.Absolute(m.dir)},
		"RM": {value: "rm -f"}, "CC": {value: "cc"}, "CXX": {value: "c++"}, "MAKEFLAGS": {},
	}
	f.include(m.file)
	return f
}

type nameShape struct{ start, end string }

func (s nameShape) fits(name string) bool {
	return strings.HasPrefix(name, s.start) && strings.HasSuffix(name, s.end)
}

func (f *makefile) include(file string) {
	if f.m.firstVisit(file) {
		f.variables["MAKEFILE_LIST"] = makeVariable{value: shell.Absolute(file)}
		f.read(logicalLines(file, f.m.read(file)))
	}
}

func (f *makefile) read(lines []sourceLine) {
	for at := 0; at < len(lines); at++ {
		line := lines[at]
		prefix := cmp.Or(clip(f.variables[".RECIPEPREFIX"].value, 1), "\t")
		if recipe, isRecipe := strings.CutPrefix(line.text, prefix); isRecipe && f.current != nil {
			f.addRecipe(sourceLine{recipe, line.source})
			continue
		}
		code, comment, _ := strings.Cut(line.text, "#")
		code, comment = strings.TrimSpace(code), strings.Trim(comment, "# ")
		for _, modifier := range []string{"override ", "export ", "private "} {
			if rest, found := strings.CutPrefix(code, modifier); found && !strings.HasPrefix(rest, ":") {
				code = strings.TrimSpace(rest)
			}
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

func (f *makefile) addRecipe(line sourceLine) {
	if f.m.spend(16 * len(f.current)) {
		for _, rule := range f.current {
			rule.recipe = append(rule.recipe, line)
		}
	}
}

// define reads a multi-line variable and returns how many lines it took.
func (f *makefile) define(name string, lines []sourceLine) int {
	var body []string
	for _, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line.text), "endef") {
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
	case strings.HasPrefix(strings.TrimSpace(code[len(keyword):]), ":"):
	case text.Among(keyword, "ifeq ifneq ifdef ifndef"):
		f.conditionals++
		return
	case keyword == "endif":
		f.conditionals = max(f.conditionals-1, 0)
		return
	case text.Among(keyword, "else export unexport vpath undefine"):
		return
	}
	f.current = nil
	switch at := indexOutside(code, ":="); {
	case text.Among(keyword, "include -include sinclude") && at < 0:
		for name := range strings.FieldsSeq(f.expand(code[len(keyword):])) {
			f.includeMatches(name)
		}
	case at < 0 || strings.Contains(code, ":= $(eval "):
		f.evaluate(code, source)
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

// evaluate reads the makefile text that a bare function call stands for, or passes to $(eval).
func (f *makefile) evaluate(code string, source text.Place) {
	if code == unknownText || f.evaluating > maxDepth || !f.m.spend(len(code)) {
		f.m.open = true
	}
	if f.m.open && f.evaluating > 0 || !strings.Contains(code, "$") || strings.HasPrefix(code, "$(shell ") {
		return
	}
	f.evaluating++
	defer func() { f.evaluating-- }()
	e := expansion{variables: f.variables, reading: true}
	result := e.text(code)
	if !f.m.spend(e.work) {
		return
	}
	lines := logicalLines(source.File, strings.Join(append(e.evaluated, result), "\n"))
	for i := range lines {
		lines[i].source = source
	}
	f.read(lines)
}

// settingsFile matches the names of included files that hold settings or compiler dependencies, and so define no goals.
var settingsFile = text.Pattern(`(?i)\benv\b|\blocal\b|overrides?\b|\.d$`)

// includeMatches reads the files that a word of an include line may name.
func (f *makefile) includeMatches(name string) {
	file, inside := shell.Inside(f.m.dir, strings.ReplaceAll(name, unknownText, "*"))
	var matches []string
	if inside && !strings.HasPrefix(name, unknownText) {
		matches = slices.DeleteFunc(f.m.x.repo.Glob(".", file), func(match string) bool { return f.m.x.repo.Ignored(match, false) })
	}
	for _, match := range matches {
		f.include(match)
	}
	if len(matches) == 0 && !settingsFile().MatchString(path.Base(file)) {
		f.m.open = true
	}
}

// expand is for the text that make expands while it reads. Its cost counts against the manifest's size.
func (f *makefile) expand(code string) string {
	if !strings.Contains(code, "$") {
		return code
	}
	if !f.m.spend(0) {
		return unknownText
	}
	e := expansion{variables: f.variables, reading: true}
	expanded := e.text(code)
	f.m.spend(e.work)
	return expanded
}

func (f *makefile) rule(targets, rest string, source text.Place) {
	var recipe []sourceLine
	if at := indexOutside(rest, ";="); at >= 0 && rest[at] == '=' {
		return // A variable for one target.
	} else if at >= 0 {
		rest, recipe = rest[:at], []sourceLine{{rest[at+1:], source}}
	}
	if at := indexOutside(rest, ":"); at >= 0 {
		rest = rest[at+1:] // The pattern of a static pattern rule.
	}
	prerequisites := slices.DeleteFunc(f.names(rest), func(name string) bool { return name == "|" || strings.Contains(name, unknownText) })
	f.current = []*makeRule{}
	for _, name := range f.names(strings.TrimSuffix(targets, "&")) {
		switch {
		case !f.m.spend(16 * (1 + len(prerequisites))):
			return
		case name == ".PHONY":
			for _, phony := range prerequisites {
				f.phony[phony] = true
			}
		case strings.Contains(name, unknownText):
			f.addShape(name)
		default:
			rule := f.ruleFor(name, source)
			rule.prerequisites, rule.recipe = append(rule.prerequisites, prerequisites...), append(rule.recipe, recipe...)
			rule.description = cmp.Or(rule.description, f.comment)
			f.current = append(f.current, rule)
		}
	}
	if len(f.current) > 0 {
		f.comment = ""
	}
}

func (f *makefile) names(list string) []string {
	return strings.Fields(strings.ReplaceAll(f.expand(list), `\:`, ":"))
}

func (f *makefile) ruleFor(target string, source text.Place) *makeRule {
	if f.rules[target] == nil {
		f.rules[target] = &makeRule{target: target, source: source}
		f.order = append(f.order, f.rules[target])
	}
	return f.rules[target]
}

// addShape notes a target whose name is known only in part. A path is left out, since no goal is judged that looks like one.
func (f *makefile) addShape(name string) {
	name = strings.ReplaceAll(name, "%", unknownText)
	if known := strings.Split(name, unknownText); !strings.Contains(name, "/") {
		f.shapes = append(f.shapes, nameShape{start: known[0], end: known[len(known)-1]})
	}
}
