package tasks

import (
	"regexp"
	"strings"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// starters are the calls by which Python, Go, Rust, JavaScript, Zig, Elixir, Gradle and Ruby code starts a program.
const starters = `session.run session.run_always session.run_install ctx.run c.run context.run os.system
	subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen
	sh.Run sh.RunV sh.RunWith sh.RunWithV sh.Output sh.Exec exec.Command exec.CommandContext Command::new cmd!
	execSync spawnSync execFileSync execa execaSync addSystemCommand System.cmd commandLine sh system system!`

// bareStarters need no brackets at the start of a line.
const bareStarters = "sh system system! exec commandLine"

// maxCallee is how far back from a bracket its name is looked for.
const maxCallee = 80

// startsProgram reports whether line, which runs up to an opening bracket or a space, ends in a starter.
func startsProgram(line string, bracket bool) bool {
	if !bracket {
		return len(line) < maxCallee && !strings.HasSuffix(line, " ") && text.Among(strings.TrimSpace(line), bareStarters)
	}
	line = line[max(len(line)-maxCallee, 0):]
	callee := line[strings.LastIndexAny(line, " \t([{=,&|")+1:]
	// The start of a long name says only where it was imported from.
	for ; callee != "" && !text.Among(callee, starters); callee = strings.TrimLeft(callee, ".:") {
		callee = callee[strings.IndexAny(callee+".", ".:"):]
	}
	return callee != ""
}

var (
	quotedText  = text.Pattern(`"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'`)
	calledName  = text.Pattern(`\b(\w+)\(`)
	chainedArgs = text.Pattern(`^\s*\.args?\(`)
	keywordArg  = text.Pattern(`,\s*\w+(?:=|: )`)
)

// embedded returns the programs that code in another language starts, as far as their words are written out.
func embedded(code string, place text.Place) []action {
	var actions []action
	code = clip(code, shell.MaxSize)
	for at, lineStart := 0, 0; at < len(code) && len(actions) < maxListed; at++ {
		switch c := code[at]; {
		case c == '\n':
			lineStart, place.Line = at+1, place.Line+1
		case (c == '(' || c == ' ') && startsProgram(code[lineStart:at], c == '('):
			rest := clip(code[at+1:], maxSnippet)
			arguments, _, _ := strings.Cut(rest, "\n")
			if c == '(' {
				arguments = callArguments(rest)
			}
			actions = append(actions, started(arguments, place)...)
		}
	}
	return actions
}

// started reads the arguments of one call: a line for the shell, or a program and its words.
func started(arguments string, place text.Place) []action {
	if keyword := keywordArg().FindStringIndex(arguments); keyword != nil {
		arguments = arguments[:keyword[0]]
	}
	switch words := quotedStrings(arguments); {
	case len(words) == 0:
		return nil
	case strings.Contains(arguments, "sys.executable"):
		return []action{{args: append([]string{"python"}, words...), source: place}}
	case len(words) == 1:
		return []action{{script: strings.ReplaceAll(words[0], "#{", "${"), source: place}}
	default:
		return []action{{args: words, source: place}}
	}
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
