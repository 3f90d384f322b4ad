package themes

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"skillbench/core/text"
	"skillbench/core/tree"
)

const maxFileSize = 64 << 10

// colorNames are the terminal's first eight colours, in the order of their numbers.
var colorNames = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

var hexColor = text.Pattern(`^#([0-9a-f]{3}){1,2}$`)

// FileError is a fault in a theme file.
type FileError struct {
	Place   text.Place
	Message string
}

func (e *FileError) Error() string { return text.OneLine(e.Place.String() + ": " + e.Message) }

func load(path string) (*Theme, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxFileSize) {
		return nil, fmt.Errorf("theme %q is not a regular file of at most %d KiB", path, maxFileSize>>10)
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the theme: %w", err)
	}
	palette, fault := parse(source)
	if fault != nil {
		fault.Place.File = path
		return nil, fault
	}
	return New(text.OneLine(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), palette), nil
}

func parse(source []byte) (Palette, *FileError) {
	if bytes.IndexByte(source, 0) >= 0 {
		return Palette{}, faultAt(1, "the file is not UTF-8 text; save it as UTF-8")
	}
	root, err := tree.TOML(source)
	if syntax, ok := errors.AsType[*tree.SyntaxError](err); ok {
		return Palette{}, faultAt(syntax.Line, syntax.Message)
	}
	palette := Default().Palette
	if base := root.Get("base"); base != nil {
		theme, ok := builtin(strings.ToLower(base.Text()))
		if !ok {
			return palette, faultAt(base.KeyLine, unknown("base theme", base.Text(), Names()))
		}
		palette = theme.Palette
	}
	for _, member := range root.Members() {
		if member.Key == "base" {
			continue
		}
		if fault := palette.set(member); fault != nil {
			return palette, fault
		}
	}
	return palette, nil
}

func faultAt(line int, message string) *FileError {
	return &FileError{Place: text.Place{Line: line}, Message: message}
}

func (p *Palette) roles() map[string]*Color {
	return map[string]*Color{
		"text": &p.Text, "muted": &p.Muted, "border": &p.Border, "accent": &p.Accent,
		"success": &p.Success, "warning": &p.Warning, "error": &p.Error, "note": &p.Note,
		"code": &p.Code, "link": &p.Link, "selection": &p.Selection, "background": &p.Background,
	}
}

func (p *Palette) set(member *tree.Node) *FileError {
	roles := p.roles()
	role, ok := roles[member.Key]
	if !ok {
		return faultAt(member.KeyLine, unknown("key", member.Key, append(slices.Sorted(maps.Keys(roles)), "base")))
	}
	if *role, ok = parseColor(strings.ToLower(member.Text())); !ok {
		return faultAt(member.KeyLine, fmt.Sprintf(
			`%s is not a colour; write "#rrggbb", a number from 0 to 255, a name such as "blue" or "bright-blue", or "none"`, member.Key))
	}
	return nil
}

func parseColor(word string) (Color, bool) {
	name, bright := strings.CutPrefix(word, "bright-")
	if number := slices.Index(colorNames, name); number >= 0 {
		if bright {
			number += len(colorNames)
		}
		return Color(strconv.Itoa(number)), true
	}
	if word == "none" {
		return "", true
	}
	_, err := strconv.ParseUint(word, 10, 8)
	return Color(word), err == nil || hexColor().MatchString(word)
}
