//go:build unix

package runner

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// WithArguments adds arguments to the last command of a line, quoted for Shell, ahead of any redirection or comment.
func WithArguments(line string, arguments []string) (string, error) {
	if len(arguments) == 0 {
		return line, nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return "", errors.New("it does not parse as a shell command: " + err.Error())
	}
	last := lastCommand(file.Stmts)
	if last == nil {
		return "", errors.New("it does not end in a command that takes arguments")
	}
	end := last.End().Offset()
	words := []string{line[:end]}
	for _, argument := range arguments {
		words = append(words, quote(argument))
	}
	return strings.Join(words, " ") + line[end:], nil
}

func lastCommand(statements []*syntax.Stmt) *syntax.CallExpr {
	if len(statements) == 0 {
		return nil
	}
	switch last := statements[len(statements)-1].Cmd.(type) {
	case *syntax.CallExpr:
		if len(last.Args) > 0 {
			return last
		}
	case *syntax.BinaryCmd:
		return lastCommand([]*syntax.Stmt{last.Y})
	case *syntax.TimeClause:
		if last.Stmt != nil {
			return lastCommand([]*syntax.Stmt{last.Stmt})
		}
	case *syntax.Subshell:
		return lastCommand(last.Stmts)
	case *syntax.Block:
		return lastCommand(last.Stmts)
	}
	return nil
}

// quote uses single quotes, the one form that holds any text in every sh. syntax.Quote refuses a newline there.
func quote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
