// Package shell lists the simple commands that a script would run, without running it.
package shell

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"skillbench/core/text"
)

// Bounds on a script. Past the first two it is refused; past the others it is cut short.
const (
	MaxSize    = 256 << 10
	MaxNesting = 100
	maxWork    = 20_000
	maxWord    = 4 << 10
	maxWords   = 500
)

// ErrTooLarge is a script past MaxSize or MaxNesting.
var ErrTooLarge = errors.New("the script is too long or too deeply nested")

// Word is one word of a command, with quotes resolved and known variables filled in.
type Word struct {
	Text string
	// Range is where the word stands in the script.
	Range text.Range
	// Exact is false where a variable, a glob or a substitution decides the text.
	Exact bool
}

// Command is one simple command. A cd is one too, and Dir is then the folder that it leaves.
type Command struct {
	Words []Word
	// Env holds the NAME=value words before the program.
	Env []string
	// Dir is the working folder, from the repository root. Lost is set once a cd
	// has gone somewhere unknown; Dir is then the last known folder.
	Dir  string
	Lost bool
	// Line counts from 1.
	Line int
	// IgnoresFailure marks "|| true". Conditional marks a command that may not run, or whose output is captured.
	IgnoresFailure, Conditional bool
}

// Context is what a script starts with.
type Context struct {
	Dir string
	// File is the script's path in the repository, if it has one, and Args are its arguments.
	File string
	Args []string
}

// Commands returns a script's commands in the order in which they would run.
// It follows cd, variables, functions and a case on a known word, and takes both sides of other branches.
func Commands(script string, context Context) ([]Command, error) {
	if len(script) > MaxSize || tooDeep(script) {
		return nil, ErrTooLarge
	}
	// The parser would take a BOM for part of the first word.
	if rest, found := strings.CutPrefix(script, text.BOM); found {
		script = strings.Repeat(" ", len(text.BOM)) + rest
	}
	parser, _ := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(script), "")
	if err != nil {
		return nil, err
	}
	r := &reader{source: script, functions: map[string]*syntax.Stmt{}, vars: map[string]value{}}
	if context.File != "" {
		r.vars["0"] = value{Absolute(context.File), true}
		r.vars["BASH_SOURCE"] = r.vars["0"]
	}
	r.place = place{dir: context.Dir}
	r.statements(file.Stmts, mode{args: context.Args, argsKnown: context.File != "" || len(context.Args) > 0})
	return r.commands, nil
}

// parsers are reused, since each holds buffers that are larger than most lines.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// tooDeep runs before the parser, which recurses without a bound.
func tooDeep(script string) bool {
	depth := 0
	for _, c := range []byte(script) {
		switch c {
		case '(', '{', '[':
			if depth++; depth > MaxNesting {
				return true
			}
		case ')', '}', ']':
			depth = max(depth-1, 0)
		}
	}
	return false
}

type place struct {
	dir  string
	lost bool
}

type reader struct {
	source    string
	commands  []Command
	functions map[string]*syntax.Stmt
	vars      map[string]value
	place     place
	// earlier holds the folders that popd and "cd -" return to.
	earlier []place
	work    int
}

type mode struct {
	lenient, conditional bool
	args                 []string
	argsKnown            bool
	depth                int
}

func (m mode) maybe() mode {
	m.conditional = true
	return m
}

func (r *reader) statements(list []*syntax.Stmt, m mode) {
	for _, statement := range list {
		r.statement(statement, m)
	}
}

func (r *reader) statement(statement *syntax.Stmt, m mode) {
	if r.work++; r.work > maxWork {
		return
	}
	switch node := statement.Cmd.(type) {
	case *syntax.CallExpr:
		r.call(node, m)
	case *syntax.BinaryCmd:
		r.binary(node, m)
	case *syntax.Subshell:
		r.isolated(func() { r.statements(node.Stmts, m) })
	case *syntax.Block:
		r.statements(node.Stmts, m)
	case *syntax.IfClause:
		r.branches(node, m)
	case *syntax.WhileClause:
		r.statements(slices.Concat(node.Cond, node.Do), m.maybe())
	case *syntax.ForClause:
		r.loop(node, m)
	case *syntax.CaseClause:
		r.choice(node, m)
	case *syntax.FuncDecl:
		if node.Name != nil {
			r.functions[node.Name.Value] = node.Body
		}
	case *syntax.DeclClause:
		r.assign(node.Args, m)
	case *syntax.TimeClause:
		if node.Stmt != nil {
			r.statement(node.Stmt, m)
		}
	case *syntax.TestClause:
		syntax.Walk(node, func(inner syntax.Node) bool {
			word, isWord := inner.(*syntax.Word)
			if isWord {
				r.expand(word, m)
			}
			return !isWord
		})
	}
}

// isolated runs a subshell, whose cd does not outlast it.
func (r *reader) isolated(run func()) {
	saved, earlier := r.place, slices.Clip(r.earlier)
	run()
	r.place, r.earlier = saved, earlier
}

func (r *reader) binary(node *syntax.BinaryCmd, m mode) {
	left, right := m, m
	if node.Op == syntax.OrStmt {
		fallback, isCall := node.Y.Cmd.(*syntax.CallExpr)
		left.lenient = m.lenient || isCall && len(fallback.Args) > 0 && slices.Contains([]string{"true", ":", "echo"}, fallback.Args[0].Lit())
		right = m.maybe()
	}
	r.statement(node.X, left)
	r.statement(node.Y, right)
}

// branches reads each side of an if. A variable that a side sets keeps its earlier value, if it had one.
func (r *reader) branches(node *syntax.IfClause, m mode) {
	before := maps.Clone(r.vars)
	r.work += len(before) / 10
	for side := m; node != nil; node, side = node.Else, m.maybe() {
		r.statements(node.Cond, side)
		r.isolated(func() { r.statements(node.Then, m.maybe()) })
	}
	for name, earlier := range before {
		r.vars[name] = value{earlier.text, earlier == r.vars[name] && earlier.exact}
	}
}

func (r *reader) loop(node *syntax.ForClause, m mode) {
	if over, ok := node.Loop.(*syntax.WordIter); ok {
		delete(r.vars, over.Name.Value)
	}
	r.isolated(func() { r.statements(node.Do, m) })
}

func (r *reader) choice(node *syntax.CaseClause, m mode) {
	subject := r.expand(node.Word, m)
	for _, item := range node.Items {
		if !subject.exact {
			r.isolated(func() { r.statements(item.Stmts, m.maybe()) })
			continue
		}
		for _, pattern := range item.Patterns {
			if matched, _ := path.Match(r.expand(pattern, m).text, subject.text); matched {
				r.statements(item.Stmts, m)
				return
			}
		}
	}
}

func (r *reader) assign(assignments []*syntax.Assign, m mode) {
	for _, assignment := range assignments {
		if assignment.Name == nil || assignment.Naked {
			continue
		}
		assigned := r.expand(assignment.Value, m)
		if assignment.Array != nil {
			for _, element := range assignment.Array.Elems {
				assigned = assigned.plus(value{" ", false}).plus(r.expand(element.Value, m))
			}
		}
		if assignment.Append {
			assigned = r.vars[assignment.Name.Value].plus(assigned)
		}
		r.vars[assignment.Name.Value] = assigned
	}
}

func (r *reader) call(node *syntax.CallExpr, m mode) {
	words := r.words(node.Args, m)
	if len(words) == 0 {
		r.assign(node.Assigns, m)
		return
	}
	if body := r.functions[words[0].Text]; body != nil {
		if m.depth++; m.depth < 10 {
			m.args, m.argsKnown = Texts(words[1:]), true
			r.statement(body, m)
		}
		return
	}
	command := Command{Dir: r.place.dir, Lost: r.place.lost, Line: int(node.Pos().Line()), IgnoresFailure: m.lenient, Conditional: m.conditional}
	for _, assignment := range node.Assigns {
		if assignment.Name != nil {
			command.Env = append(command.Env, assignment.Name.Value+"="+Relative(r.place.dir, r.expand(assignment.Value, m).text))
		}
	}
	for i := range words {
		words[i].Text = Relative(r.place.dir, words[i].Text)
	}
	command.Words = words
	r.commands = append(r.commands, command)
	r.move(words)
}

// move follows cd, pushd and popd.
func (r *reader) move(words []Word) {
	program, target := words[0].Text, words[len(words)-1]
	switch {
	case program == "popd" || program == "cd" && target.Text == "-":
		if last := len(r.earlier) - 1; last >= 0 {
			r.place, r.earlier = r.earlier[last], r.earlier[:last:last]
		}
	case program == "cd" || program == "pushd":
		r.earlier = append(r.earlier, r.place)
		if dir, inside := Inside(r.place.dir, target.Text); inside && target.Exact && len(words) > 1 {
			r.place.dir = dir
		} else {
			r.place.lost = true
		}
	}
}
