package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// justModule is a justfile with those that it imports.
type justModule struct {
	m *manifest
	// prefix stands before the names of a submodule's recipes, and dir is where they run.
	prefix, dir string
	variables   map[string]string
	aliases     [][2]string
	first       *Task
	// parents holds the files on the way here, to stop a cycle.
	parents []string
	seen    map[string]bool
}

type justRecipe struct {
	module       *justModule
	parameters   []justParameter
	dependencies string
	attributes   string
	body         []sourceLine
}

type justParameter struct {
	name, fallback     string
	variadic, required bool
}

var (
	justStatement = text.Pattern(`^(?:(import|mod)(\??)\s+([\w-]*)\s*(?:x?['"]([^'"]*)['"])?|alias\s+([\w-]+)\s*:=\s*([\w:-]+)|set\s+([\w-]+)\s*(?::=\s*(.*))?|(?:export\s+)?([\w-]+)\s*:=\s*(.*))\s*(?:#.*)?$`)
	justToken     = text.Pattern(`[+*]?\$?[\w:-]*[\w-](?:=(?:'[^']*'|"[^"]*"|\([^)]*\)|` + "`[^`]*`" + `|[\w-]+))?|\([^)]*\)|'[^']*'|"[^"]*"`)
	justHeader    = text.Pattern(`^@?([A-Za-z_][\w-]*)((?:[^:'"(#]|'[^']*'|"[^"]*"|\([^)]*\))*):([^=].*)?$`)
	justHole      = text.Pattern(`\{\{(.*?)\}\}`)
	justOperand   = text.Pattern(`'[^']*'|"[^"]*"|[\w-]+\(?|[/{}]`)
)

func readJustModule(m *manifest, file, prefix string, parents []string) *justModule {
	module := &justModule{m: m, prefix: prefix, dir: path.Dir(file), variables: map[string]string{}, parents: append(slices.Clip(parents), file), seen: map[string]bool{}}
	module.read(file)
	for _, alias := range module.aliases {
		if task := m.names[prefix+alias[1]]; task != nil {
			m.names[prefix+alias[0]] = task
		}
	}
	return module
}

func (j *justModule) read(file string) {
	if j.seen[file] {
		return
	}
	j.seen[file] = true
	source, _ := j.m.read(file)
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
			attributes = code + attributes[:min(len(attributes), 1000)]
		default:
			recipe, task = j.statement(code, attributes, line.source)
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

func (j *justModule) statement(code, attributes string, source text.Place) (*justRecipe, *Task) {
	if found := justStatement().FindStringSubmatch(code); found != nil {
		switch {
		case found[1] != "":
			j.include(source.File, found[3], found[4])
		case found[5] != "":
			j.aliases = append(j.aliases, [2]string{found[5], found[6]})
		case found[7] == "fallback":
			j.m.open = true
		case found[7] == "working-directory":
			j.dir = path.Join(j.dir, j.evaluate(found[8], nil))
		case found[9] != "":
			j.variables[found[9]] = j.evaluate(found[10], nil)
		}
		return nil, nil
	}
	header := justHeader().FindStringSubmatch(code)
	if header == nil {
		return nil, nil
	}
	dependencies, _, _ := strings.Cut(header[3], "#")
	recipe := &justRecipe{module: j, dependencies: dependencies, attributes: attributes}
	task := &Task{
		Runner: "just", Name: j.prefix + header[1], Source: source, Summary: dependencies, plan: recipe.plan,
		Private: header[1][0] == '_' || strings.Contains(attributes, "private"),
	}
	for _, token := range justToken().FindAllString(header[2], 50) {
		name, fallback, optional := strings.Cut(token, "=")
		parameter := justParameter{strings.TrimLeft(name, "+*$"), j.evaluate(fallback, nil), strings.ContainsAny(name, "+*"), !optional && name[0] != '*'}
		recipe.parameters, task.NeedsArgument = append(recipe.parameters, parameter), task.NeedsArgument || parameter.required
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

// include reads an import, or the module of the given name.
func (j *justModule) include(from, name, location string) {
	file, inside := beside(from, cmp.Or(location, name))
	if name != "" && inside && !j.m.x.repo.IsFile(file) {
		file, inside = j.m.x.repo.First(file, "../"+name+".just", "mod.just", "justfile", "Justfile", ".justfile")
	}
	switch {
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
		case among(token, "justfile_directory( justfile_dir( source_directory( source_dir( invocation_directory("):
			out.WriteString(shell.Absolute(j.dir))
		case token == "just_executable(":
			out.WriteString("just")
		case among(token, "env( env_var_or_default("):
			at++
		}
	}
	return out.String()
}

func (r *justRecipe) plan(args []string) []action {
	local := map[string]string{}
	for i, parameter := range r.parameters {
		local[parameter.name] = parameter.fallback
		if i < len(args) && parameter.variadic {
			local[parameter.name] = strings.Join(args[i:], " ")
		} else if i < len(args) {
			local[parameter.name] = args[i]
		}
	}
	before, after, _ := strings.Cut(r.dependencies, "&&")
	return slices.Concat(r.needs(before, local), r.commands(local, args), r.needs(after, local))
}

func (r *justRecipe) needs(list string, local map[string]string) []action {
	var actions []action
	for _, token := range justToken().FindAllString(list, maxMakeWords) {
		words := justToken().FindAllString(strings.Trim(token, "()"), 50)
		if len(words) == 0 || r.module.m.names[r.module.prefix+words[0]] == nil {
			continue
		}
		needed := action{task: r.module.m.names[r.module.prefix+words[0]]}
		for _, argument := range words[1:] {
			needed.args = append(needed.args, r.module.evaluate(argument, local))
		}
		actions = append(actions, needed)
	}
	return actions
}

func (r *justRecipe) commands(local map[string]string, args []string) []action {
	dir := r.module.dir
	if _, rest, found := strings.Cut(r.attributes, "working-directory"); found && len(quotedStrings(rest)) > 0 {
		dir = path.Join(dir, quotedStrings(rest)[0])
	}
	var actions []action
	var whole strings.Builder
	for _, line := range r.body[:min(len(r.body), maxMakeWords)] {
		filled := fill(justHole(), line.text, func(expression string) string { return r.module.evaluate(expression, local) })
		script := strings.TrimLeft(filled, "@-")
		if script != "" {
			lenient := strings.Contains(filled[:len(filled)-len(script)], "-")
			actions = append(actions, action{script: script, args: args, dir: dir, source: line.source, lenient: lenient})
		}
		whole.WriteString(filled + "\n")
	}
	if len(actions) == 0 || !strings.HasPrefix(whole.String(), "#!") && !strings.Contains(r.attributes, "script") {
		return actions
	}
	if !among(interpreterOf("recipe.sh", whole.String()), shells) {
		return embedded(whole.String(), actions[0].source)
	}
	return []action{{script: whole.String(), args: args, dir: dir, source: actions[0].source}}
}
