package shell_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"skillbench/core/shell"
	"skillbench/core/text"
)

// scripts maps each script to its commands. A "?" follows a word that is not exact.
var scripts = map[string]string{
	`A=1 make "a b" 'c' d\ e`:                       "A=1 make a b c d e",
	"cd web && npm test; (cd api; ls) | cat":        "cd web; web: npm test; web: cd api; web/api: ls; web: cat",
	"pushd web; popd; ls":                           "pushd web; web: popd; ls",
	"cd $HOME; ls":                                  "cd ${HOME}?; lost: ls",
	"cd ..; ls":                                     "cd ..; lost: ls",
	`T=test; make $T ${U:-lint} *.go`:               "make test lint? *.go?",
	"a || true; b || c":                             "a (may fail); true (maybe); b; c (maybe)",
	"if a; then cd web; else b; fi; c":              "a; cd web (maybe); b (maybe); c",
	`f() { make "$@"; }; f one; f two`:              "make one; make two",
	"case x in y) a;; x) b;; esac":                  "b",
	"for p in a b; do make $p; done":                "make ${p}?",
	`cd "$(git rev-parse --show-toplevel)/web"; ls`: "cd ./web; web: ls",
	"echo $(date)":                                  "date (maybe); echo $(…)?",
	text.BOM + "make a\r\nmake b\r\n":               "make a; make b",
}

func describe(command shell.Command) string {
	words := slices.Clone(command.Env)
	if command.Lost {
		words = append(words, "lost:")
	} else if command.Dir != "." {
		words = append(words, command.Dir+":")
	}
	for _, word := range command.Words {
		if !word.Exact {
			word.Text += "?"
		}
		words = append(words, word.Text)
	}
	if command.IgnoresFailure {
		words = append(words, "(may fail)")
	}
	if command.Conditional {
		words = append(words, "(maybe)")
	}
	return strings.Join(words, " ")
}

func TestCommands(t *testing.T) {
	for script, want := range scripts {
		commands, err := shell.Commands(script, shell.Context{Dir: "."})
		var got []string
		for _, command := range commands {
			got = append(got, describe(command))
		}
		if err != nil || strings.Join(got, "; ") != want {
			t.Errorf("%q: got %q, %v, want %q", script, strings.Join(got, "; "), err, want)
		}
	}
}

func TestScriptsPastALimitAreRefused(t *testing.T) {
	for _, script := range []string{strings.Repeat("a", shell.MaxSize+1), strings.Repeat("(", shell.MaxNesting+1)} {
		if _, err := shell.Commands(script, shell.Context{Dir: "."}); !errors.Is(err, shell.ErrTooLarge) {
			t.Errorf("%.10s: got %v", script, err)
		}
	}
}

func FuzzCommands(f *testing.F) {
	for script := range scripts {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		commands, _ := shell.Commands(script, shell.Context{Dir: "web", File: "web/run.sh", Args: []string{"a"}})
		for _, command := range commands {
			for _, word := range command.Words {
				if word.Range.Start > word.Range.End || word.Range.End > len(script) {
					t.Errorf("%+v lies outside the script", word)
				}
			}
		}
	})
}

func FuzzJoin(f *testing.F) {
	for _, word := range []string{"", "a b", "--x=y", "it's", "$HOME", "*", "#", "if", "a\nb\t'", "\ua4c8", "é"} {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		if !utf8.ValidString(word) || strings.ContainsAny(word, "\x00\r") || len(word) > shell.MaxNesting {
			t.Skip("the parser refuses or drops it")
		}
		line := shell.Join([]string{"run", word})
		commands, err := shell.Commands(line, shell.Context{Dir: "."})
		if err != nil || len(commands) != 1 || !slices.Equal(shell.Texts(commands[0].Words), []string{"run", word}) {
			t.Errorf("%q reads back as %+v, %v", line, commands, err)
		}
	})
}
