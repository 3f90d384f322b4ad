package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// starter matches the calls by which Python, Go, Rust, JavaScript, Zig, Elixir, Gradle and Ruby code starts a program.
var starter = text.Pattern(`\b(?:` +
	`(?:session|ctx|c|context)\.run(?:_always|_install)?|subprocess\.(?:run|call|check_call|check_output|Popen)|os\.system|` +
	`sh\.(?:Run|RunV|RunWith|RunWithV|Output|Exec)|exec\.Command(?:Context)?|Command::new|cmd!|` +
	`(?:exec|spawn|execFile)Sync|execa(?:Sync)?|addSystemCommand|System\.cmd|commandLine` +
	`)\(|(?m:^[ \t]*(?:sh|system!?|exec|commandLine))[ (]`)

var (
	quotedText  = text.Pattern(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`)
	chainedArgs = text.Pattern(`^\s*\.args?\(`)
	keywordArg  = text.Pattern(`,\s*\w+(?:=|: )`)
)

// embedded returns the programs that code in another language starts, as far as their words are written out.
func embedded(code string, start text.Place) []action {
	var actions []action
	code = clip(code, shell.MaxSize)
	counted := 0
	for _, found := range starter().FindAllStringIndex(code, 200) {
		start.Line += strings.Count(code[counted:found[0]], "\n")
		counted = found[0]
		rest := code[found[1]:min(found[1]+maxSnippet, len(code))]
		arguments, _, _ := strings.Cut(rest, "\n")
		if code[found[1]-1] == '(' {
			arguments = callArguments(rest)
		}
		if keyword := keywordArg().FindStringIndex(arguments); keyword != nil {
			arguments = arguments[:keyword[0]]
		}
		switch words := quotedStrings(arguments); {
		case len(words) == 1:
			actions = append(actions, action{script: strings.ReplaceAll(words[0], "#{", "${"), source: start})
		case len(words) > 1:
			if strings.Contains(arguments, "sys.executable") {
				words = append([]string{"python"}, words...)
			}
			actions = append(actions, action{args: words, source: start})
		}
	}
	return actions
}

// callArguments returns code up to the bracket that closes the call, and on through a chain of .arg() calls.
func callArguments(code string) string {
	depth := 1
	for at, c := range code {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 && !chainedArgs().MatchString(code[at+1:]) {
				return code[:at]
			}
		}
	}
	return code
}

// quotedStrings returns the content of each string literal in code.
func quotedStrings(code string) []string {
	var found []string
	for _, match := range quotedText().FindAllStringSubmatch(code, 200) {
		found = append(found, match[1]+match[2])
	}
	return found
}

// definition is a match in a source file, with the text from there to the next match.
type definition struct {
	groups []string
	body   string
	source text.Place
}

// definitions finds the tasks of a manifest that is a program, by a pattern for the start of each.
func definitions(file, source string, start func() *regexp.Regexp) []definition {
	matches := start().FindAllStringSubmatchIndex(source, maxDefinitions)
	found := make([]definition, len(matches))
	line, counted := 1, 0
	for i, match := range matches {
		line, counted = line+strings.Count(source[counted:match[0]], "\n"), match[0]
		end := len(source)
		if i+1 < len(matches) {
			end = matches[i+1][0]
		}
		found[i] = definition{body: source[match[0]:end], source: text.Place{File: file, Line: line}}
		for group := 2; group < len(match); group += 2 {
			found[i].groups = append(found[i].groups, source[max(match[group], 0):max(match[group+1], 0)])
		}
	}
	return found
}
