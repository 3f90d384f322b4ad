package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillbench/core/text"
)

// value is a variable's or a word's text. Where it is not exact, the text is a best guess.
type value struct {
	text  string
	exact bool
}

func (v value) plus(other value) value {
	if len(v.text)+len(other.text) > maxWord {
		return value{v.text, false}
	}
	return value{v.text + other.text, v.exact && other.exact}
}

func (r *reader) words(nodes []*syntax.Word, m mode) []Word {
	var words []Word
	for _, node := range nodes {
		if r.work++; len(words) > maxWords {
			break
		}
		at := text.Range{Start: int(node.Pos().Offset()), End: min(int(node.End().Offset()), len(r.source))}
		expanded := r.expand(node, m)
		fields := []string{expanded.text}
		switch written := strings.Trim(r.written(node), `"`); {
		case written == "$@" || written == "${@}":
			fields = m.args
		case strings.HasSuffix(written, "[@]}") || slices.ContainsFunc(node.Parts, isVariable):
			fields = strings.Fields(expanded.text)
		}
		for _, field := range fields {
			words = append(words, Word{Text: field, Range: at, Exact: expanded.exact && len(fields) == 1})
		}
	}
	return words
}

func isVariable(part syntax.WordPart) bool {
	_, is := part.(*syntax.ParamExp)
	return is
}

func (r *reader) written(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(r.source))
	return r.source[min(int(node.Pos().Offset()), end):end]
}

func (r *reader) expand(word *syntax.Word, m mode) value {
	if word == nil {
		return value{"", true}
	}
	return r.parts(word.Parts, false, m)
}

func (r *reader) parts(parts []syntax.WordPart, quoted bool, m mode) value {
	whole := value{"", true}
	for _, part := range parts {
		next := value{r.written(part), false}
		switch part := part.(type) {
		case *syntax.Lit:
			next = value{unescape(part.Value, quoted), quoted || !strings.ContainsAny(part.Value, "*?[{~")}
		case *syntax.SglQuoted:
			next = value{part.Value, !part.Dollar || !strings.Contains(part.Value, `\`)}
		case *syntax.DblQuoted:
			next = r.parts(part.Parts, true, m)
		case *syntax.ParamExp:
			next = r.variable(part, m)
		case *syntax.CmdSubst:
			next = r.substitute(part, m)
		}
		whole = whole.plus(next)
	}
	return whole
}

func unescape(literal string, quoted bool) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	var out strings.Builder
	for at := 0; at < len(literal); at++ {
		if literal[at] == '\\' && at+1 < len(literal) && (!quoted || strings.IndexByte("\"\\$`", literal[at+1]) >= 0) {
			at++
		}
		out.WriteByte(literal[at])
	}
	return out.String()
}

func (r *reader) variable(node *syntax.ParamExp, m mode) value {
	if node.Param == nil {
		return value{r.written(node), false}
	}
	name := node.Param.Value
	current, set := r.vars[name]
	switch position, err := strconv.Atoi(name); {
	case name == "@" || name == "*":
		current, set = value{strings.Join(m.args, " "), m.argsKnown}, true
	case err == nil && position > 0 && m.argsKnown:
		current, set = value{"", true}, true
		if position <= len(m.args) {
			current.text = m.args[position-1]
		}
	case name == "PWD" && !set:
		current, set = value{Absolute(r.place.dir), !r.place.lost}, true
	}
	if node.Exp != nil {
		switch operand := r.expand(node.Exp.Word, m); node.Exp.Op {
		case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
			if current.text == "" {
				return value{operand.text, current.exact && operand.exact}
			}
			return current
		case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
			return value{}
		case syntax.RemSmallSuffix:
			if operand.text == "/*" && set {
				return value{path.Dir(current.text), current.exact}
			}
		}
	}
	if !set || node.Exp != nil || node.Repl != nil || node.Slice != nil || node.Length {
		return value{"${" + name + "}", false}
	}
	return current
}

// substitute lists the commands inside $(...), and knows the output of those by which scripts find their way.
func (r *reader) substitute(node *syntax.CmdSubst, m mode) value {
	output, first := value{"$(…)", false}, len(r.commands)
	r.isolated(func() { r.statements(node.Stmts, m.maybe()) })
	if len(r.commands) == first {
		return output
	}
	last := r.commands[len(r.commands)-1]
	operand := last.Words[len(last.Words)-1]
	switch last.Words[0].Text {
	case "pwd":
		output = value{Absolute(last.Dir), !last.Lost}
	case "dirname":
		output = value{Absolute(path.Join(last.Dir, operand.Text, "..")), operand.Exact && !last.Lost}
	case "realpath", "readlink":
		output = value{Absolute(path.Join(last.Dir, operand.Text)), operand.Exact && !last.Lost}
	case "which", "command":
		output = value{operand.Text, false}
	default:
		if operand.Text != "--show-toplevel" {
			return output
		}
		output = value{Absolute("."), true}
	}
	r.commands = r.commands[:first]
	return output
}

// rootMark stands for the repository's absolute path, which must not reach any result.
const rootMark = "/@repository"

// Absolute returns a stand-in for the absolute path of name. Commands turns it into a relative one.
func Absolute(name string) string { return rootMark + "/" + name }

// Relative rewrites what Absolute returned, anywhere in word, as a path from dir.
func Relative(dir, word string) string {
	before, name, found := strings.Cut(word, rootMark)
	if !found {
		return word
	}
	name, up := path.Clean("./"+name), "."
	for ; dir != "." && dir != path.Dir(dir); dir, up = path.Dir(dir), path.Join(up, "..") {
		if rest, below := strings.CutPrefix(name+"/", dir+"/"); below {
			name = rest
			break
		}
	}
	if name = path.Join(up, name); name != "." && !strings.HasPrefix(name, "..") {
		name = "./" + name
	}
	return before + strings.ReplaceAll(name, rootMark, "")
}

// Inside returns the repository path that name has from dir, unless it leads outside or is too deep to be real.
func Inside(dir, name string) (string, bool) {
	name = Relative(dir, name)
	joined := path.Join(dir, name)
	outside := path.IsAbs(name) || strings.ContainsAny(name, `$~:\`) || joined == ".." || strings.HasPrefix(joined, "../")
	return joined, name != "" && !outside && strings.Count(joined, "/") < MaxNesting
}

// Texts returns the text of each word.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

// Join writes words as one command line, quoting those that need it.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		// An option's equals sign is quoted only because the word might come first.
		if plain := strings.ReplaceAll(word, "=", "_"); i > 0 && quote(plain) == plain {
			quoted[i] = word
		} else {
			quoted[i] = quote(word)
		}
	}
	return strings.Join(quoted, " ")
}

func quote(word string) string {
	// A keyword is only one at the start of a line, and no program has such a name.
	if syntax.IsKeyword(word) && !strings.ContainsAny(word, "!{}[]") {
		return word
	}
	if quoted, err := syntax.Quote(word, syntax.LangPOSIX); err == nil {
		return quoted
	}
	// The library would spell out a control code in a form that only bash reads.
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
