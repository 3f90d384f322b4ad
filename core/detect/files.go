package detect

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"skillbench/core/repo"
	"skillbench/core/shell"
	"skillbench/core/text"
)

// path returns the repository path of a name in the scope's folder.
func (s *scope) path(name string) string { return path.Join(s.dir, name) }

// file returns the first of the space-separated names that is in the scope's folder, as a place.
func (s *scope) file(names string) text.Place { return s.fileIn(s.dir, names) }

func (s *scope) fileIn(dir, names string) text.Place {
	for name := range strings.FieldsSeq(names) {
		if !strings.Contains(name, "*") {
			if file := path.Join(dir, name); s.repo.IsFile(file) {
				return text.Place{File: file, Line: 1}
			}
			continue
		}
		for _, entry := range s.repo.List(dir) {
			if matched, _ := path.Match(name, entry.Name); matched && !entry.IsDir() {
				return text.Place{File: repo.Join(dir, entry.Name), Line: 1}
			}
		}
	}
	return text.Place{}
}

// nearest is file for the scope's folder and those above it, where tools look for their configuration.
func (s *scope) nearest(names string) text.Place {
	for dir := range repo.Upward(s.dir) {
		if place := s.fileIn(dir, names); exists(place) {
			return place
		}
	}
	return text.Place{}
}

func exists(place text.Place) bool { return place.File != "" }

// mentions returns the first line of a file that holds sign and is no comment.
func (s *scope) mentions(file text.Place, sign string) text.Place {
	return s.firstLine(file, sign, func([]byte) bool { return true })
}

// mentionsWord is mentions for a name that may be a part of others, as ty is of typos.
func (s *scope) mentionsWord(file text.Place, word string) text.Place {
	return s.firstLine(file, word, regexp.MustCompile(`\b`+regexp.QuoteMeta(word)+`\b`).Match)
}

func (s *scope) firstLine(file text.Place, sign string, fits func(line []byte) bool) text.Place {
	if !exists(file) {
		return text.Place{}
	}
	source, _ := s.repo.Read(file.File)
	if !bytes.Contains(source, []byte(sign)) {
		return text.Place{}
	}
	number := 0
	for line := range bytes.Lines(source) {
		number++
		if code := bytes.TrimSpace(line); bytes.Contains(code, []byte(sign)) && code[0] != '#' && !bytes.HasPrefix(code, []byte("//")) && fits(code) {
			return text.Place{File: file.File, Line: number}
		}
	}
	return text.Place{}
}

// runWith finds a run of a tool with a word that starts with prefix, and returns its words from that one on.
func (s *scope) runWith(name, prefix string) (words []string, found bool) {
	for _, a := range s.runs(name) {
		if at := slices.IndexFunc(a.Args, func(word string) bool { return strings.HasPrefix(word, prefix) }); at >= 0 {
			return a.Args[at:], true
		}
	}
	return nil, false
}

// relativeTo returns how a command run in the scope's folder names a file.
func (s *scope) relativeTo(file string) string { return shell.Relative(s.dir, shell.Absolute(file)) }
