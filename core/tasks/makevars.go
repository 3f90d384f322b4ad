package tasks

import (
	"strings"

	"skillbench/core/text"
)

type makeVariable struct {
	value string
	// unsure marks a value that a conditional decides.
	unsure bool
}

type makeVariables map[string]makeVariable

// set assigns a variable. Under a conditional the first value stands, since the first branch is seldom less usual than the rest.
func (v makeVariables) set(name, operator, value string, conditional bool) {
	earlier, exists := v[name]
	value = strings.TrimSpace(value)
	if operator == ":=" && (strings.Contains(value, "$("+name+")") || strings.Contains(value, "$(MAKEFILE_LIST)")) {
		// Other variables are expanded late, which differs only if they change; its own earlier value cannot wait.
		share := maxExpansion / (1 + strings.Count(value, "$"))
		if len(earlier.value) > share {
			earlier.value = unknownText
		}
		value = strings.NewReplacer("$("+name+")", earlier.value, "$(MAKEFILE_LIST)", v["MAKEFILE_LIST"].value).Replace(value)
	}
	switch {
	case exists && conditional:
		earlier.unsure = true
		v[name] = earlier
	case exists && operator == "?=":
	case len(earlier.value)+len(value) > maxExpansion:
		v[name] = makeVariable{value: unknownText}
	case operator == "+=":
		v[name] = makeVariable{earlier.value + " " + value, earlier.unsure || conditional}
	case operator == "!=":
		v[name] = makeVariable{"$(shell " + value + ")", conditional}
	default:
		v[name] = makeVariable{value, conditional}
	}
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
	} else if strings.Contains(word, unknownText) {
		return strings.Replace(to, "%", unknownText, 1)
	}
	return word
}

// unknownText stands for what cannot be known of a makefile without running something.
const unknownText = "\x00"

// expansion fills in make's variables and its functions of text.
type expansion struct {
	variables makeVariables
	// local holds automatic variables, arguments and what the command line sets.
	local map[string]string
	// reading is set outside recipes. There a guess could hide a target, so what is not known is unknownText.
	reading bool
	// evaluated holds the makefile text that $(eval) was given.
	evaluated   []string
	work, depth int
}

// unknown is text that cannot be worked out. A recipe takes the guess.
func (e *expansion) unknown(guess string) string {
	if e.reading {
		return unknownText
	}
	return guess
}

func (e *expansion) text(code string) string {
	if e.work += len(code) + 8; e.work > maxExpansion && e.depth > 0 || e.depth > maxDepth {
		return e.unknown("")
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
		case end < 0 || out.Len() > maxExpansion:
			return out.String() + e.unknown("")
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
		switch code[at] {
		case code[0]:
			depth++
		case ")}"[kind]:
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
	if !found {
		return e.unknown(guessVariable(name))
	}
	// A path is one whichever way its conditional goes, and a slash keeps an unknown folder from standing for any goal.
	switch value := e.text(variable.value); {
	case strings.Contains(value, "/") || !variable.unsure && value != unknownText:
		return value
	case e.reading && strings.HasSuffix(name, "DIR"):
		return unknownText + "/"
	default:
		return e.unknown(value)
	}
}

// guessVariable is the value of an unset variable. That is empty, but a program or a folder must not vanish from its line.
func guessVariable(name string) string {
	switch upper := strings.ToUpper(name); {
	case text.Among(upper, "GO CARGO PYTHON NPM DOCKER"):
		return strings.ToLower(name)
	case strings.HasSuffix(upper, "BIN") || strings.HasSuffix(upper, "DIR") || text.Among(upper, "HOME GOPATH PREFIX"):
		return "${" + name + "}"
	}
	return ""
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
