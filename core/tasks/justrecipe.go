package tasks

import (
	"path"
	"slices"
	"strings"

	"skillbench/core/text"
)

type justRecipe struct {
	module       *justModule
	parameters   []justParameter
	dependencies string
	attributes   string
	body         []sourceLine
}

type justParameter struct {
	name, fallback string
	variadic       bool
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
	for _, token := range justToken().FindAllString(list, maxListed) {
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
	for _, line := range first(r.body, maxListed) {
		filled := fill(justHole(), line.text, func(expression string) string { return r.module.evaluate(expression, local) })
		if script, lenient := cutRecipePrefix(filled); script != "" {
			actions = append(actions, action{script: script, args: args, dir: dir, source: line.source, lenient: lenient})
		}
		whole.WriteString(filled + "\n")
	}
	if len(actions) == 0 || !strings.HasPrefix(whole.String(), "#!") && !strings.Contains(r.attributes, "script") {
		return actions
	}
	if !text.Among(interpreterOf("recipe.sh", whole.String()), shells) {
		return embedded(whole.String(), actions[0].source)
	}
	return []action{{script: whole.String(), args: args, dir: dir, source: actions[0].source}}
}
