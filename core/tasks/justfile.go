package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// justModule is a justfile with those that it imports.
type justModule struct {
	m *manifest
	// prefix stands before the names of a submodule's recipes, and dir is where they run.
	prefix, dir string
	variables   map[string]string
	aliases     map[string]string
	first       *Task
	// parents holds the files on the way here, to stop a cycle.
	parents []string
	seen    map[string]bool
}

var (
	justInclude  = text.Pattern(`^(?:import|mod)\??\s+([\w-]*)\s*(?:x?['"]([^'"]*)['"])?\s*(?:#.*)?$`)
	justAlias    = text.Pattern(`^alias\s+([\w-]+)\s*:=\s*([\w:-]+)`)
	justSetting  = text.Pattern(`^set\s+([\w-]+)\s*(?::=\s*(.*)|#.*)?$`)
	justVariable = text.Pattern(`^(?:export\s+)?([\w-]+)\s*:=\s*(.*)$`)
	justHeader   = text.Pattern(`^@?([A-Za-z_][\w-]*)((?:[^:'"(#]|'[^']*'|"[^"]*"|\([^)]*\))*):([^=].*)?$`)
	// justToken matches a parameter with its default, a dependency with its arguments, or a string.
	justToken   = text.Pattern(`[+*]?\$?[\w:-]*[\w-](?:=(?:'[^']*'|"[^"]*"|\([^)]*\)|` + "`[^`]*`" + `|[\w-]+))?|\([^)]*\)|'[^']*'|"[^"]*"`)
	justHole    = text.Pattern(`\{\{(.*?)\}\}`)
	justOperand = text.Pattern(`'[^']*'|"[^"]*"|[\w-]+\(?|[/{}]`)
)

func readJustModule(m *manifest, file, prefix string, parents []string) *justModule {
	module := &justModule{
		m:         m,
		prefix:    prefix,
		dir:       path.Dir(file),
		variables: map[string]string{},
		aliases:   map[string]string{},
		parents:   append(slices.Clip(parents), file),
		seen:      map[string]bool{},
	}
	module.read(file)
	for alias, name := range module.aliases {
		if task := m.names[prefix+name]; task != nil {
			m.names[prefix+alias] = task
		}
	}
	return module
}

func (j *justModule) read(file string) {
	if j.seen[file] {
		return
	}
	j.seen[file] = true
	source := j.m.read(file)
	var recipe *justRecipe
	var task *Task
	var attributes, comment, quote string
	for _, line := range logicalLines(file, source) {
		code := strings.TrimSpace(line.text)
		switch {
		case quote != "":
			if strings.Contains(code, quote) {
				quote = ""
			}
		case code == "":
			comment = ""
		case line.text[0] == ' ' || line.text[0] == '\t':
			if recipe != nil {
				recipe.body = append(recipe.body, sourceLine{code, line.source})
				if len(recipe.body) < 10 {
					task.Summary = summarise(task.Summary + "\n" + strings.TrimLeft(code, "@-"))
				}
			}
		case code[0] == '#':
			comment = strings.TrimLeft(code, "# ")
		case code[0] == '[':
			attributes = code + clip(attributes, 1000)
		default:
			recipe, task = j.statement(clip(code, maxExpansion/16), attributes, line.source)
			if task != nil {
				task.Description = comment
			}
			attributes, comment = "", ""
			for _, mark := range []string{`'''`, `"""`, "```"} {
				if strings.Count(code, mark)%2 == 1 {
					quote = mark
				}
			}
		}
	}
}

// statement reads a line at the margin, and returns the recipe that it opens, if it does.
func (j *justModule) statement(code, attributes string, source text.Place) (*justRecipe, *Task) {
	if !strings.Contains(code, ":=") && !text.Among(strings.Fields(code)[0], "import import? mod mod? set") {
		return j.recipe(code, attributes, source)
	}
	if found := justInclude().FindStringSubmatch(code); found != nil {
		j.include(source.File, code, found[1], found[2])
	} else if found := justAlias().FindStringSubmatch(code); found != nil {
		j.aliases[found[1]] = found[2]
	} else if found := justSetting().FindStringSubmatch(code); found != nil {
		j.set(found[1], found[2])
	} else if found := justVariable().FindStringSubmatch(code); found != nil {
		j.variables[found[1]] = j.evaluate(found[2], nil)
		j.m.spend(len(j.variables[found[1]]))
	} else {
		return j.recipe(code, attributes, source)
	}
	return nil, nil
}

func (j *justModule) set(name, value string) {
	switch name {
	case "fallback":
		j.m.open = j.m.open || value != "false"
	case "working-directory":
		j.dir = folderOr(path.Dir(j.parents[len(j.parents)-1]), j.evaluate(value, nil))
	}
}

func (j *justModule) recipe(code, attributes string, source text.Place) (*justRecipe, *Task) {
	header := justHeader().FindStringSubmatch(code)
	if header == nil {
		// It may be a recipe in a form that is not known here.
		j.m.open = j.m.open || unicode.IsLetter(rune(code[0])) && !strings.Contains(code, ":=") && !text.Among(strings.Fields(code)[0], "unexport if else")
		return nil, nil
	}
	dependencies, _, _ := strings.Cut(header[3], "#")
	recipe := &justRecipe{module: j, dependencies: dependencies, attributes: attributes}
	task := &Task{
		Runner:  "just",
		Name:    j.prefix + header[1],
		Source:  source,
		Summary: dependencies,
		plan:    recipe.plan,
		Private: header[1][0] == '_' || strings.Contains(attributes, "private"),
	}
	for _, token := range justToken().FindAllString(header[2], 50) {
		name, fallback, optional := strings.Cut(token, "=")
		parameter := justParameter{name: strings.TrimLeft(name, "+*$"), fallback: j.evaluate(fallback, nil), variadic: strings.ContainsAny(name, "+*")}
		recipe.parameters, task.NeedsArgument = append(recipe.parameters, parameter), task.NeedsArgument || !optional && name[0] != '*'
		if task.parameters++; parameter.variadic {
			task.parameters = maxWork
		}
	}
	// Of a recipe for each system, the one for Windows gives way.
	if j.m.names[task.Name] != nil && strings.Contains(attributes, "windows") {
		return nil, nil
	}
	task = j.m.add(task, "just")
	if j.first == nil && source.File == j.parents[len(j.parents)-1] || strings.Contains(attributes, "[default]") {
		j.first = task
	}
	return recipe, task
}

// include reads an import, or the module of the given name. An optional file of one person's settings hides no recipe by its absence.
func (j *justModule) include(from, statement, name, location string) {
	file, inside := beside(from, cmp.Or(location, name))
	if name != "" && inside && !j.m.x.repo.IsFile(file) {
		file, inside = j.m.x.repo.First(file, "../"+name+".just", "mod.just", "justfile", "Justfile", ".justfile")
	}
	switch {
	case strings.Contains(statement, "? ") && (!inside || !j.m.x.repo.IsFile(file)) && settingsFile().MatchString(name+" "+path.Base(location)):
	case !inside:
		j.m.open = true
	case name == "":
		j.read(file)
	case !slices.Contains(j.parents, file):
		module := readJustModule(j.m, file, j.prefix+name+"::", j.parents)
		j.m.names[j.prefix+name+"::"] = cmp.Or(module.first, &Task{Runner: "just", Name: name, Dir: j.m.dir})
	}
}

// evaluate works out an expression made of strings, variables, "+" and "/". Of a conditional it takes the last branch.
func (j *justModule) evaluate(expression string, local map[string]string) string {
	var out strings.Builder
	tokens := justOperand().FindAllString(expression, 100)
	for at := 0; at < len(tokens) && out.Len() < maxExpansion/16; at++ {
		token := tokens[at]
		value, known := local[token]
		if !known {
			value, known = j.variables[token]
		}
		switch {
		case token[0] == '\'' || token[0] == '"':
			out.WriteString(token[1 : len(token)-1])
		case known:
			out.WriteString(value)
		case token == "/":
			out.WriteString(token)
		case token == "{":
			out.Reset()
		case text.Among(token, "justfile_directory( justfile_dir( source_directory( source_dir( invocation_directory("):
			out.WriteString(shell.Absolute(j.dir))
		case token == "just_executable(":
			out.WriteString("just")
		case text.Among(token, "env( env_var_or_default("):
			at++
		}
	}
	return out.String()
}
