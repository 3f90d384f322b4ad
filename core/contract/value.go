package contract

import (
	"html"
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

var (
	standIn  = text.Pattern(`(?i)^(<[^<>]*>|\{\{[^{}]*\}\}|(todo|tbd)(:.*)?|[-–—?…]+|\.\.\.)$`)
	unfilled = text.Pattern(`(?i)^[*_(]*((todo|tbd|tbc|fixme|not (yet )?(specified|set|bound)|unbound)(\b|_)|` +
		`(pending|unknown|unset|tba)$|e\.g\.|for example|\[[^\]]*\]$|<!--.*-->$)`)
	notApplicableCode = text.Pattern(`(?i)^n/a($|[:\s])`)
	notApplicable     = text.Pattern("(?i)^[*_`(]*(n/a|not applicable|none)[*_`)]*($|[\\s\\pZ:,;.(–—-]+)")
	remarkAfterTodo   = text.Pattern(`\s+(\(|<!--|[–—] )`)
	example           = text.Pattern("(?i)e\\.g\\.|example|`")
	escapedMark       = text.Pattern("\\\\([\\\\<()`])")
	htmlCode          = text.Pattern(`(?i)^<(?:code|kbd|tt)>([^<\n]+)</(?:code|kbd|tt)>`)
	imperative        = text.Pattern(`(?i)^(always |just )?(run|execute):? $`)
	negation          = text.Pattern(`(?i)\b(not|never|avoid|no|instead of)\b|n't\b`)
)

func isStandIn(code string) bool { return standIn().MatchString(code) }

// value is the part of an entry after its label.
type value struct {
	Binding
	// whole is all of that part, and core the bytes that hold the binding. The rest are the author's words.
	whole, core text.Range
	inTable     bool
	// prose marks words that bind nothing and are no stand-in, such as "see the wiki". A binding goes in front of them.
	prose bool
}

// readValue reads the text in whole, which spans may reach into.
func readValue(source []byte, whole text.Range, spans []markdown.Span, inTable bool) value {
	v := value{Binding: Nothing(), whole: whole, core: whole, inTable: inTable}
	raw := whole.Of(source)
	first := v.firstCode(raw, spans)
	leadIn := raw
	if first != nil {
		leadIn = raw[:first.Start-whole.Start]
	}
	opensWithCode := first != nil && strings.Trim(leadIn, "*_[ ") == ""
	switch {
	case opensWithCode && !notApplicableCode().MatchString(first.Code):
		v.readSpan(*first)
	case notApplicable().MatchString(raw):
		v.readReason(raw)
	case raw == "" || isStandIn(raw) || unfilled().MatchString(raw):
		v.spareRemark(raw)
	case first != nil && (statesWork(first.Code) || imperative().MatchString(leadIn)) && !negation().MatchString(leadIn):
		v.readSpan(*first)
	case first == nil && isBareCommand(raw, inTable):
		v.readBare(raw)
	default:
		v.prose, v.core.End = true, whole.Start
	}
	return v
}

// firstCode returns the value's first code span that is not blank, or the HTML for one with which it opens, or nil.
func (v *value) firstCode(raw string, spans []markdown.Span) *markdown.Span {
	if at := htmlCode().FindStringSubmatchIndex(raw); at != nil {
		return &markdown.Span{Code: html.UnescapeString(v.unescape(raw[at[2]:at[3]])), Range: within(v.whole, at)}
	}
	for i := range spans {
		if v.whole.Holds(spans[i].Start) && strings.TrimSpace(spans[i].Code) != "" {
			return &spans[i]
		}
	}
	return nil
}

// spareRemark keeps the author's words after a TODO from being replaced with it. An example of what to fill in goes.
func (v *value) spareRemark(raw string) {
	at := remarkAfterTodo().FindStringIndex(raw)
	if at == nil || raw[0] == '[' {
		return
	}
	if remark := raw[at[0]:]; !isStandIn(remark) && !example().MatchString(remark) {
		v.core.End = v.whole.Start + at[0]
	}
}

func (v *value) readSpan(span markdown.Span) {
	v.core = span.Range
	if code := strings.TrimSpace(span.Code); !isStandIn(code) {
		v.Binding = Runs(code)
	}
}

// readBare reads a command written without backticks, up to a remark.
func (v *value) readBare(raw string) {
	if at := remarkAfterTodo().FindStringIndex(raw); at != nil {
		raw = raw[:at[0]]
	}
	v.core.End = v.whole.Start + len(raw)
	v.Binding = Runs(v.unescape(raw))
}

// readReason reads "n/a: reason", or "n/a (reason)", which a remark may follow.
func (v *value) readReason(raw string) {
	at := notApplicable().FindStringSubmatchIndex(raw)
	reason := raw[at[5]:]
	if rest, colon := strings.CutPrefix(raw[at[4]:], ": "); colon {
		reason = rest
	} else if bracket := strings.IndexByte(raw[at[4]:at[5]], '('); bracket >= 0 {
		start := at[4] + bracket + 1
		if length := closingBracket(raw[start:]); length >= 0 {
			reason, v.core.End = raw[start:start+length], v.whole.Start+start+length+1
		}
	}
	if strings.HasPrefix(raw, "`") && !strings.HasSuffix(raw[:at[4]], "`") {
		reason = strings.TrimSuffix(reason, "`")
	}
	v.Binding = DoesNotApply(escapedMark().ReplaceAllString(v.unescape(reason), "$1"))
}

// closingBracket finds the bracket that closes one opened before s.
func closingBracket(s string) int {
	depth := 1
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (v *value) unescape(raw string) string {
	if v.inTable {
		return strings.ReplaceAll(raw, `\|`, "|")
	}
	return text.Squish(raw)
}

// written returns a binding as Markdown. Before a remark, a reason goes in brackets to keep the two apart.
func written(b Binding, inTable, beforeRemark bool) string {
	var out string
	reason := asProse(b.Reason)
	switch {
	case b.State == Bound:
		out = markdown.CodeSpan(b.Command)
	case b.State == Unbound:
		out = "TODO"
	case beforeRemark:
		out = "n/a (" + strings.NewReplacer("(", `\(`, ")", `\)`).Replace(reason) + ")"
	default:
		out = "n/a: " + reason
	}
	if !inTable {
		return out
	}
	// A backslash that touched the cell's closing pipe would escape it.
	if strings.HasSuffix(out, `\`) {
		out += " "
	}
	return strings.ReplaceAll(out, "|", `\|`)
}

// asProse escapes the marks that could reach past a reason's end: a comment, a line break or an open code span.
func asProse(reason string) string {
	reason = strings.NewReplacer(`\`, `\\`, "<", `\<`).Replace(reason)
	if strings.Count(reason, "`")%2 == 1 || strings.Contains(reason, "``") {
		return strings.ReplaceAll(reason, "`", "\\`")
	}
	return reason
}
