package lint

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"skillbench/core/edit"
	"skillbench/core/inventory"
	"skillbench/core/text"
)

// unreadable is reported by the driver, since no rule can run on such a file.
const unreadable = "file/unreadable"

func fileRules() []Rule {
	return []Rule{{
		ID: unreadable, Severity: Error,
		Summary: "A file or folder was not read",
		Why: "It is too large, too deeply nested, in UTF-16, not a regular file, not permitted, or behind a symlink that is broken or leaves the repository. " +
			"Nothing in it was checked, and a host may fail on it too. Mend it, or list it under `ignore` in the configuration.",
	}, {
		ID: "file/encoding", Severity: Error, On: inventory.Skill | inventory.Instruction, Check: checkEncoding,
		Summary: "A file is not valid UTF-8",
		Why:     "Hosts read these files as UTF-8. Depending on the host, text in another encoding is garbled or the file is skipped.",
	}, {
		ID: "file/hidden-text", Severity: Warning, On: inventory.Skill | inventory.Instruction | inventory.Macro | inventory.Template, Check: checkHiddenText,
		Summary: "Invisible characters hide or reorder text",
		Why: "A model reads Unicode tag characters and runs of zero-width marks that a reviewer cannot see, and a direction override shows text in another order than it is read. " +
			"Emoji, flags and right-to-left scripts are not findings.",
	}, {
		ID: "file/ignore-comment", Severity: Warning, On: inventory.Any, Check: checkDirectives,
		Summary: "An ignore comment names no known rule",
		Why:     "Such a comment silences nothing. The form is `<!-- skillbench-ignore RULE: reason -->`.",
	}}
}

func checkEncoding(p *Pass) {
	if utf8.Valid(p.Source) {
		return
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(p.Source[at:])
		if r == utf8.RuneError && size == 1 {
			p.Report(text.Range{Start: at, End: at + 1}, "the byte 0x%02X is not valid UTF-8", p.Source[at]).WithHelp("save the file as UTF-8")
			return
		}
		at += size
	}
}

const (
	firstTag, lastTag = '\U000E0000', '\U000E007F'
	blackFlag         = "\U0001F3F4"
	// hiddenRun is more invisible characters in a row than an emoji or a pasted slip has.
	hiddenRun = 6
)

func isTag(r rune) bool      { return firstTag <= r && r <= lastTag }
func isOverride(r rune) bool { return strings.ContainsRune("\u202B\u202D\u202E\u2067", r) }

func isInvisible(r rune) bool {
	return r > unicode.MaxLatin1 && ('\u200B' <= r && r <= '\u200F' || '\u202A' <= r && r <= '\u202E' || '\u2060' <= r && r <= '\u2069' ||
		'\uFE00' <= r && r <= '\uFE0F' || r == '\uFEFF' || firstTag <= r && r <= '\U000E01EF')
}

// invisibleRuns returns each run of invisible characters, in no order. All start with one of three bytes.
func invisibleRuns(source []byte) (runs []text.Range) {
	for _, lead := range []byte{0xE2, 0xEF, 0xF3} {
		for at := 0; ; {
			next := bytes.IndexByte(source[at:], lead)
			if next < 0 {
				break
			}
			start := at + next
			at = start + 1
			if r, _ := utf8.DecodeRune(source[start:]); !isInvisible(r) {
				continue
			}
			at = len(source) - len(bytes.TrimLeftFunc(source[start:], isInvisible))
			if previous, _ := utf8.DecodeLastRune(source[:start]); !isInvisible(previous) {
				runs = append(runs, text.Range{Start: start, End: at})
			}
		}
	}
	return runs
}

func checkHiddenText(p *Pass) {
	var first text.Range
	var message string
	var removals []edit.Edit
	for _, run := range invisibleRuns(p.Source) {
		if what := hides(p.Source, run); what != "" {
			if removals = append(removals, edit.Replace(run, "")); message == "" || run.Start < first.Start {
				first, message = run, what
			}
		}
	}
	if message != "" {
		p.Report(first, "%s%s", message, inAll(len(removals))).WithHelp("find out who added them, and remove them").
			WithFix(p.Choice("remove the invisible characters", removals...))
	}
}

// hides says what a run of invisible characters does, or returns "" if it is harmless.
func hides(source []byte, run text.Range) string {
	marks := run.Of(source)
	count := utf8.RuneCountInString(marks)
	before, after := nearby(source, run)
	switch {
	case strings.HasSuffix(before, blackFlag) && count <= 7 && strings.HasSuffix(marks, string(lastTag)):
		return ""
	case strings.ContainsFunc(marks, isTag):
		spelt := strings.Map(func(r rune) rune {
			if !isTag(r) {
				return -1
			}
			return r - firstTag
		}, marks)
		return "invisible tag characters spell \"" + text.Shorten(spelt, 80) + "\""
	case strings.ContainsFunc(marks, isOverride) && !strings.ContainsFunc(before+after, func(r rune) bool { return unicode.In(r, unicode.Arabic, unicode.Hebrew) }):
		return "a direction override shows this line in another order than a model reads it"
	case count >= hiddenRun:
		return text.Count(count, "invisible character") + " in a row could carry hidden text"
	}
	return ""
}

func checkDirectives(p *Pass) {
	for _, d := range directivesOf(p.Doc) {
		if p.full() {
			return
		}
		if len(d.rules) == 0 {
			p.Report(d.at, "the ignore comment names no rule")
		}
		for _, pattern := range d.rules {
			if err := CheckPattern(pattern); err != nil {
				p.Report(d.at, "%v", err)
			}
		}
	}
}
