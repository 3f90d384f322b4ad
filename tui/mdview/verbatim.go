package mdview

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"skillbench/core/text"
	"skillbench/tui/ui"
)

type verbatimKind uint8

const (
	plain verbatimKind = iota
	// markup is what a Markdown reader would hide: HTML, comments, link definitions.
	markup
	// caption heads a run of code.
	caption
	code
	numbered
)

// verbatim is lines shown as they are written.
type verbatim struct {
	kind     verbatimKind
	language string
	lines    []text.Range
}

func (v verbatim) rows(p *painter, width int) []row {
	var rows []row
	for i, line := range v.colored(p) {
		first, rest := v.edge(p, v.lines[i])
		for _, r := range flow([]string{line}, v.lines[i:], width-ui.Width(first)) {
			r.text, first = first+r.text, rest
			rows = append(rows, r)
		}
	}
	return rows
}

// edge returns what stands before a line's first row, and before its others.
func (v verbatim) edge(p *painter, line text.Range) (first, rest string) {
	switch v.kind {
	case caption:
		return p.theme.Border.Render("╭ "), p.theme.Border.Render("│ ")
	case code:
		return p.theme.Border.Render("│ "), p.theme.Border.Render("┆ ")
	case numbered:
		lines := p.doc.Lines()
		digits := len(strconv.Itoa(lines.Count()))
		return p.theme.Muted.Render(fmt.Sprintf("%*d ", digits, lines.Line(line.Start))), ui.Spaces(digits + 1)
	}
	return "", ""
}

func (v verbatim) colored(p *painter) []string {
	lines := make([]string, len(v.lines))
	for i, line := range v.lines {
		lines[i] = ui.Shown(line.Of(p.doc.Source))
	}
	if colored, ok := p.highlight(lines, v.language); ok {
		return colored
	}
	for i, line := range lines {
		lines[i] = styled(v.style(p, line), line)
	}
	return lines
}

func (v verbatim) style(p *painter, line string) lipgloss.Style {
	switch {
	case v.kind == caption:
		return p.theme.Muted
	case v.kind == markup && !isPlainLine(line):
		return p.theme.Note
	}
	return p.theme.Text
}

// isPlainLine spots the ordinary sentences that a prompt wraps in tags of its own.
func isPlainLine(line string) bool { return !strings.ContainsAny(line, "<>[") }

// languages are the fences that get colours. Chroma searches every file pattern it knows for any
// other name, and some of its lexers, Java's and Make's among them, backtrack for seconds on odd text.
var languages = strings.Fields(`bash sh shell zsh powershell python py javascript js jsx typescript ts tsx
	json yaml yml toml ini xml html css sql go rust kotlin swift c cpp csharp ruby php diff dockerfile`)

func (p *painter) highlight(lines []string, language string) ([]string, bool) {
	const longestLine = 500
	if !slices.Contains(languages, language) || slices.ContainsFunc(lines, func(line string) bool { return len(line) > longestLine }) {
		return nil, false
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexers.Get(language)), nil, strings.Join(lines, "\n")+"\n")
	if err != nil {
		return nil, false
	}
	colored := make([]string, len(lines))
	for i, line := range chroma.SplitTokensIntoLines(tokens) {
		var painted, bare strings.Builder
		for _, token := range line {
			word := strings.TrimSuffix(token.Value, "\n")
			painted.WriteString(styled(p.tokenStyle(token.Type), word))
			bare.WriteString(word)
		}
		// Some lexers drop text that they do not expect.
		if i < len(lines) && bare.String() == lines[i] {
			colored[i] = painted.String()
		}
	}
	for i := range colored {
		colored[i] = cmp.Or(colored[i], lines[i])
	}
	return colored, true
}

func (p *painter) tokenStyle(token chroma.TokenType) lipgloss.Style {
	switch {
	case token.InCategory(chroma.Comment):
		return p.theme.Muted
	case token.InCategory(chroma.Keyword), token == chroma.NameTag:
		return p.theme.Accent
	case token.InSubCategory(chroma.LiteralString), token == chroma.GenericInserted:
		return p.theme.Added
	case token.InSubCategory(chroma.LiteralNumber), token == chroma.NameFunction, token == chroma.NameVariable:
		return p.theme.Code
	case token == chroma.GenericDeleted:
		return p.theme.Removed
	}
	return p.theme.Text
}
