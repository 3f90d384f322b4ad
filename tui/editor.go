package tui

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/editor"
	"mvdan.cc/sh/v3/shell"

	"skillbench/core/text"
	"skillbench/tui/ui"
)

// edit hands the terminal to the user's editor, and reloads when that returns.
func (r *root) edit(place text.Place) tea.Cmd {
	files := r.snap.Repo
	return func() tea.Msg {
		if _, err := files.Resolve(place.File); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return ui.Fail(err)()
		}
		args, err := editorArgs(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")), files.Abs(place.File), place.Line)
		if err != nil {
			return ui.Fail(err)()
		}
		return tea.ExecProcess(exec.Command(args[0], args[1:]...), func(err error) tea.Msg {
			return ui.Loaded(func() tea.Cmd { return r.edited(args[0], err) })
		})()
	}
}

func (r *root) edited(program string, err error) tea.Cmd {
	if err != nil {
		r.status = ui.Status{Text: fmt.Sprintf("The editor %s failed (%v). VISUAL or EDITOR names the one to use.", program, err), Failed: true}
	}
	return r.reload()
}

// editorArgs is the command line that opens a file at a line, where the editor is known to take one.
// The setting may have arguments and quotes, as it may for git.
func editorArgs(setting, file string, line int) ([]string, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback, setting = "notepad", filepath.ToSlash(setting)
	}
	words, err := shell.Fields(setting, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot read the editor setting %q: %w", setting, err)
	}
	if len(words) == 0 {
		words = []string{fallback}
	}
	position, namesFile := editor.LineNumber(line)(strings.TrimSuffix(filepath.Base(words[0]), ".exe"), file)
	if !namesFile {
		position = append(position, file)
	}
	return slices.Concat(words, position), nil
}
