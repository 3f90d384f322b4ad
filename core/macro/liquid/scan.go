package liquid

import (
	"strings"
	"unicode"

	"skillbench/core/text"
)

// piece is a run of text or one tag. An output is the tag "echo".
type piece struct {
	// name is empty for text, which is then in args.
	name, args string
	line       int
}

var (
	opening = text.Pattern(`\{[{%]`)
	tagName = text.Pattern(`^(?:#|[\w-]+)`)
	// These close the two blocks whose content is not Liquid.
	rawEnd     = text.Pattern(`\{%-?\s*endraw\s*-?%\}`)
	commentEnd = text.Pattern(`\{%-?\s*endcomment\s*-?%\}`)
)

// scanner cuts a template into pieces. It applies whitespace control, drops comments and opens up {% liquid %}.
type scanner struct {
	rest     string
	line     int
	trimNext bool
	tags     int
	pieces   []piece
}

func scan(source string, line int) ([]piece, *Error) {
	s := scanner{rest: source, line: line}
	for {
		at := opening().FindStringIndex(s.rest)
		if at == nil {
			s.text(len(s.rest), false)
			return s.pieces, nil
		}
		s.text(at[0], strings.HasPrefix(s.rest[at[1]:], "-"))
		if err := s.markup(); err != nil {
			return nil, err
		}
	}
}

func (s *scanner) take(length int) string {
	taken := s.rest[:length]
	s.rest, s.line = s.rest[length:], s.line+strings.Count(taken, "\n")
	return taken
}

func (s *scanner) text(length int, trimEnd bool) {
	line, content := s.line, s.take(length)
	if s.trimNext {
		content = strings.TrimLeftFunc(content, unicode.IsSpace)
	}
	if trimEnd {
		content = strings.TrimRightFunc(content, unicode.IsSpace)
	}
	if content != "" {
		s.pieces = append(s.pieces, piece{args: content, line: line})
	}
}

// inside takes a tag or an output of the given length, and returns what stands between its marks.
func (s *scanner) inside(length int) string {
	content := strings.TrimPrefix(s.take(length)[2:length-2], "-")
	content, s.trimNext = strings.CutSuffix(content, "-")
	return content
}

func (s *scanner) markup() *Error {
	line := s.line
	if s.rest[1] == '{' {
		length := outputLength(s.rest)
		if length < 0 {
			return faultf("{{ is never closed by }}, or holds an open quote").at(line)
		}
		return s.add(piece{"echo", strings.TrimSpace(s.inside(length)), line})
	}
	end := strings.Index(s.rest[2:], "%}")
	if end < 0 {
		return faultf("{%% is never closed by %%}").at(line)
	}
	content := s.inside(end + 4)
	switch tag := splitTag(content, line); tag.name {
	case "raw":
		return s.verbatim(tag, rawEnd().FindStringIndex(s.rest))
	case "comment":
		return s.verbatim(tag, commentEnd().FindStringIndex(s.rest))
	case "liquid":
		return s.tagLines(strings.Replace(content, "liquid", "", 1), line)
	default:
		return s.add(tag)
	}
}

// outputLength finds the end of the output that opens source, passing over any }} in quotes.
func outputLength(source string) int {
	var quote byte
	for i := 2; i < len(source); i++ {
		switch c := source[i]; {
		case quote != 0 && c == '\\':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case strings.HasPrefix(source[i:], "}}"):
			return i + 2
		}
	}
	return -1
}

func splitTag(content string, line int) piece {
	content = strings.TrimSpace(content)
	name := tagName().FindString(content)
	return piece{name, strings.TrimSpace(content[len(name):]), line}
}

func (s *scanner) add(tag piece) *Error {
	s.tags++
	if s.tags > MaxTags {
		return limitf("the template has over %d tags", MaxTags).at(tag.line)
	}
	if tag.name == "" {
		return faultf("this tag has no name").at(tag.line)
	}
	if tag.name != "#" {
		s.pieces = append(s.pieces, tag)
	}
	return nil
}

// verbatim takes the content of a raw or comment block, and the end tag that was found for it.
func (s *scanner) verbatim(tag piece, end []int) *Error {
	if end == nil {
		return unclosed(tag)
	}
	s.trimNext = false
	if tag.name == "raw" {
		s.text(end[0], false)
	} else {
		s.take(end[0])
	}
	s.inside(end[1] - end[0])
	return s.add(piece{name: "#", line: tag.line})
}

// tagLines reads the body of {% liquid %}: one tag a line.
func (s *scanner) tagLines(body string, line int) *Error {
	var comment *piece
	for content := range strings.Lines(body) {
		switch tag := splitTag(content, line); {
		case comment != nil && tag.name == "endcomment":
			comment = nil
		case comment != nil || strings.TrimSpace(content) == "":
		case tag.name == "comment":
			comment = &tag
		default:
			if err := s.add(tag); err != nil {
				return err
			}
		}
		line++
	}
	if comment != nil {
		return unclosed(*comment)
	}
	return nil
}

func unclosed(tag piece) *Error {
	return faultf("{%% %s %%} is never closed by {%% end%[1]s %%}", tag.name).at(tag.line)
}
