//go:build unix

package runner

import (
	"errors"
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"skillbench/core/shell"
)

// WithArguments adds arguments to the last command of a line, quoted for Shell, ahead of any redirection or comment.
func WithArguments(line string, arguments []string) (string, error) {
	if len(arguments) == 0 {
		return line, nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return "", fmt.Errorf("it does not parse as a shell command: %w", err)
	}
	last := lastCommand(file.Stmts)
	if last == nil {
		return "", errors.New("it does not end in a command that takes arguments")
	}
	end := last.End().Offset()
	// Join takes its first word for a program, so a stand-in goes there.
	added := strings.TrimPrefix(shell.Join(append([]string{"program"}, arguments...)), "program")
	return line[:end] + added + line[end:], nil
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
