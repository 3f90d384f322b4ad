package tasks

import (
	"maps"
	"path"
	"strconv"
	"strings"

	"skillbench/core/shell"
)

// maxMakeArguments is how many arguments of a function are told apart.
const maxMakeArguments = 10

// function works out a call of one of make's functions, given the text after its name.
func (e *expansion) function(name, list string) string {
	switch name {
	case "info", "warning", "error":
		return ""
	case "eval":
		e.evaluated = append(e.evaluated, e.text(list))
		return ""
	case "shell":
		return e.shell(strings.TrimSpace(e.text(list)))
	}
	var args [maxMakeArguments]string
	for i := range args {
		at := indexOutside(list, ",")
		if at < 0 {
			args[i] = list
			break
		}
		args[i], list = list[:at], list[at+1:]
	}
	subject := strings.TrimSpace(e.text(args[0]))
	switch name {
	case "foreach":
		return e.eachWord(e.text(args[1]), func(word string) string { return e.with(map[string]string{subject: word}, args[2]) })
	case "call":
		return e.callMacro(subject, args[1:])
	case "if":
		return e.either(subject != "", args[1], args[2])
	case "or":
		return e.either(subject != "", args[0], args[1])
	}
	return e.wordFunction(name, subject, args[1], args[2])
}

// wordFunction covers the functions that rewrite a list of words. A filter keeps them all.
func (e *expansion) wordFunction(name, subject, second, third string) string {
	switch name {
	case "strip", "sort", "abspath", "realpath":
		return subject
	case "filter", "filter-out":
		if e.reading || name == "filter-out" {
			return e.text(second)
		}
	case "wildcard":
		return strings.ReplaceAll(subject, "*", e.unknown("*"))
	case "dir":
		return e.eachWord(subject, func(word string) string { return path.Dir(word) + "/" })
	case "notdir":
		return e.eachWord(subject, path.Base)
	case "firstword", "lastword":
		if words := strings.Fields(subject); len(words) > 0 && name == "firstword" {
			return words[0]
		} else if len(words) > 0 {
			return words[len(words)-1]
		}
	case "addprefix":
		return e.eachWord(e.text(second), func(word string) string { return subject + word })
	case "addsuffix":
		return e.eachWord(e.text(second), func(word string) string { return word + subject })
	case "subst":
		to := e.text(second)
		return e.eachWord(e.text(third), func(word string) string { return strings.Replace(word, subject, to, maxMakeArguments) })
	case "patsubst":
		to := strings.TrimSpace(e.text(second))
		return e.eachWord(e.text(third), func(word string) string { return replaceStem(subject, to, word) })
	}
	return e.unknown("")
}

// shell is the output of a command. In a recipe the shell can work it out.
func (e *expansion) shell(command string) string {
	switch command {
	case "pwd":
		return e.variable("CURDIR")
	case "git rev-parse --show-toplevel":
		return shell.Absolute(".")
	}
	return e.unknown("$(" + command + ")")
}

// either is one branch of a condition in a recipe, and both where targets are read.
func (e *expansion) either(holds bool, then, otherwise string) string {
	switch {
	case e.reading:
		if then, otherwise = e.text(then), e.text(otherwise); then == "" || otherwise == "" {
			return then + otherwise
		} else if strings.Contains(then, "/") {
			return then
		}
		return unknownText
	case holds:
		return e.text(then)
	}
	return e.text(otherwise)
}

func (e *expansion) callMacro(name string, args []string) string {
	macro, found := e.variables[name]
	if !found {
		return e.unknown("")
	}
	values := map[string]string{}
	for i, arg := range args {
		values[strconv.Itoa(i+1)] = e.text(arg)
	}
	return e.with(values, macro.value)
}

// with expands code with more local variables.
func (e *expansion) with(values map[string]string, code string) string {
	outer := e.local
	defer func() { e.local = outer }()
	e.local = make(map[string]string, len(outer)+len(values))
	maps.Copy(e.local, outer)
	maps.Copy(e.local, values)
	return e.text(code)
}

func (e *expansion) eachWord(list string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(list) {
		if e.work > maxExpansion {
			words = append(words, e.unknown(""))
			break
		}
		words = append(words, change(word))
		e.work += len(words[len(words)-1]) + 1
	}
	return strings.Join(words, " ")
}
