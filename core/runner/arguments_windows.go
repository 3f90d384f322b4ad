package runner

import (
	"fmt"
	"strings"
	"syscall"
)

// WithArguments adds arguments to a line, quoted for Shell.
func WithArguments(line string, arguments []string) (string, error) {
	for _, argument := range arguments {
		// A batch file parses its arguments a second time, so no quoting holds these for every program.
		if strings.ContainsAny(argument, "\"%!\r\n") {
			return "", fmt.Errorf("cmd.exe cannot pass %q on as text", argument)
		}
		quoted := syscall.EscapeArg(argument)
		if !strings.HasPrefix(quoted, `"`) && strings.ContainsAny(quoted, "&|<>^(),;") {
			trailingBackslashes := argument[len(strings.TrimRight(argument, `\`)):]
			quoted = `"` + argument + trailingBackslashes + `"`
		}
		line += " " + quoted
	}
	return line, nil
}
