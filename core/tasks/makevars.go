package tasks

import (
	"path"
	"strings"
)

type makeVariable struct {
	value string
	// unsure marks a value that a conditional or a program decides.
	unsure bool
}

type makeVariables map[string]makeVariable

// set assigns a variable. Under a conditional the first value stands, since the first branch is seldom less usual than the rest.
func (v makeVariables) set(name, operator, value string, conditional bool) {
	earlier, exists := v[name]
	value = strings.TrimSpace(value)
	if operator == ":=" {
		// Other variables are expanded late, which differs only if they change; its own earlier value cannot wait.
		value = strings.ReplaceAll(value, "$("+name+")", earlier.value[:min(len(earlier.value), maxExpansion/(1+strings.Count(value, "$")))])
		value = strings.ReplaceAll(value, "$(MAKEFILE_LIST)", v["MAKEFILE_LIST"].value)
	}
	switch {
	case exists && conditional:
		earlier.unsure = true
		v[name] = earlier
	case exists && operator == "?=":
	case len(earlier.value)+len(value) > maxExpansion:
		v[name] = makeVariable{unsure: true}
	case operator == "+=":
		v[name] = makeVariable{earlier.value + " " + value, earlier.unsure || conditional}
	case operator == "!=":
		v[name] = makeVariable{"$(shell " + value + ")", true}
	default:
		v[name] = makeVariable{value, conditional}
	}
}

// maxExpansion bounds the work and the result of one expansion, in bytes.
const maxExpansion = 64 << 10

// expansion fills in make's variables and its functions of text.
type expansion struct {
	variables makeVariables
	// local holds automatic variables, arguments and what the command line sets.
	local       map[string]string
	work, depth int
	unsure      bool
}

func (e *expansion) text(code string) string {
	if e.work += len(code) + 8; e.work > maxExpansion && e.depth > 0 || e.depth > maxDepth {
		e.unsure = true
		return ""
	}
	e.depth++
	defer func() { e.depth-- }()
	var out strings.Builder
	for {
		before, after, found := strings.Cut(code, "$")
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		switch end := closing(after); {
		case after[0] == '$':
			out.WriteByte('$')
			code = after[1:]
		case end < 0:
			e.unsure = true
			return out.String()
		case end == 0:
			out.WriteString(e.variable(after[:1]))
			code = after[1:]
		default:
			out.WriteString(e.reference(after[1:end]))
			code = after[end+1:]
		}
	}
}

// closing finds the bracket that matches code's first byte. It is 0 if that is no bracket, and -1 if none does.
func closing(code string) int {
	kind := strings.IndexByte("({", code[0])
	if kind < 0 {
		return 0
	}
	depth := 0
	for at := range len(code) {
		if code[at] == code[0] {
			depth++
		} else if code[at] == ")}"[kind] {
			if depth--; depth == 0 {
				return at
			}
		}
	}
	return -1
}

func (e *expansion) variable(name string) string {
	if value, found := e.local[name]; found {
		e.work += len(value)
		return value
	}
	variable, found := e.variables[name]
	e.unsure = e.unsure || !found || variable.unsure
	// An unset variable is empty, but one that names a program or a folder must not vanish from its line.
	if upper := strings.ToUpper(name); !found && (among(upper, "GO CARGO PYTHON NPM DOCKER") || strings.HasSuffix(upper, "BIN") || strings.HasSuffix(upper, "DIR") || among(upper, "HOME GOPATH PREFIX")) {
		if among(upper, "GO CARGO PYTHON NPM DOCKER") {
			return strings.ToLower(name)
		}
		return "${" + name + "}"
	}
	return e.text(variable.value)
}

func (e *expansion) reference(inner string) string {
	if at := indexOutside(inner, " \t"); at > 0 {
		return e.function(inner[:at], inner[at+1:])
	}
	name, substitution, _ := strings.Cut(e.text(inner), ":")
	from, to, substitutes := strings.Cut(substitution, "=")
	if !substitutes {
		return e.variable(name)
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return e.eachWord(e.variable(name), func(word string) string { return replaceStem(from, to, word) })
}

func (e *expansion) function(name, list string) string {
	var args []string
	for at := indexOutside(list, ","); at >= 0 && name != "shell" && len(args) < 10; at = indexOutside(list, ",") {
		args, list = append(args, list[:at]), list[at+1:]
	}
	args = append(args, list, "", "")
	first := strings.TrimSpace(e.text(args[0]))
	switch name {
	case "strip", "sort", "abspath", "realpath":
		return first
	case "dir":
		return e.eachWord(first, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return e.eachWord(first, path.Base)
	case "firstword", "lastword":
		if words := strings.Fields(first); len(words) == 1 || len(words) > 1 && name == "firstword" {
			return words[0]
		}
	case "addprefix":
		return e.eachWord(e.text(args[1]), func(word string) string { return first + word })
	case "addsuffix":
		return e.eachWord(e.text(args[1]), func(word string) string { return word + first })
	case "patsubst":
		to := strings.TrimSpace(e.text(args[1]))
		return e.eachWord(e.text(args[2]), func(word string) string { return replaceStem(first, to, word) })
	case "foreach":
		return e.eachWord(e.text(args[1]), func(word string) string { return e.with(map[string]string{first: word}, args[2]) })
	case "call":
		return e.with(map[string]string{"1": e.text(args[1]), "2": e.text(args[2]), "3": e.text(args[min(3, len(args)-1)])}, e.variables[first].value)
	case "if", "or":
		e.unsure = true
		switch {
		case first != "" && name == "or":
			return first
		case first != "" || name == "or":
			return e.text(args[1])
		}
		return e.text(args[2])
	case "shell":
		e.unsure = true
		if e.local == nil {
			return ""
		}
		// In a recipe the shell can work it out.
		return "$(" + first + ")"
	}
	e.unsure = true
	return ""
}

func (e *expansion) with(values map[string]string, code string) string {
	outer := e.local
	for name, value := range outer {
		if _, shadowed := values[name]; !shadowed {
			values[name] = value
		}
	}
	e.local = values
	defer func() { e.local = outer }()
	return e.text(code)
}

func (e *expansion) eachWord(list string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(list) {
		words = append(words, change(word))
		if e.work += len(words[len(words)-1]) + 1; e.work > maxExpansion {
			e.unsure = true
			break
		}
	}
	return strings.Join(words, " ")
}

// stem returns what the percent sign of a pattern stands for in word.
func stem(pattern, word string) (string, bool) {
	prefix, suffix, isPattern := strings.Cut(pattern, "%")
	rest, starts := strings.CutPrefix(word, prefix)
	rest, ends := strings.CutSuffix(rest, suffix)
	return rest, isPattern && starts && ends && rest != ""
}

func replaceStem(from, to, word string) string {
	if found, matches := stem(from, word); matches {
		return strings.Replace(to, "%", found, 1)
	}
	return word
}
