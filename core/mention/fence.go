package mention

import (
	"slices"
	"strings"

	"skillbench/core/markdown"
	"skillbench/core/text"
)

// shellLanguages are the info strings of fences that may hold commands.
var shellLanguages = []string{
	"", "sh", "bash", "zsh", "fish", "ksh", "shell", "shellscript", "shell-script", "console", "terminal", "shell-session",
	"sh-session", "shellsession", "bash-session", "cmd", "bat", "batch", "powershell", "pwsh", "ps1", "text", "txt", "plain", "plaintext",
}

var (
	prompt  = text.Pattern(`^(\([\w.-]+\) )?([\w.-]+@[\w.-]+[:\w~/.-]* ?)?([$%>❯➜λ]|PS[^>]{0,80}>) +`)
	heredoc = text.Pattern(`(?:^|[^<])<<-? ?['"]?([A-Za-z_]\w*)`)
)

func promptLength(line string) int {
	if !strings.ContainsAny(line, "$%>❯➜λ") {
		return 0
	}
	return len(prompt().FindString(line))
}

// fence records the logical lines of a shell block. Where some lines have a prompt, the others are output.
func (f *finder) fence(fence *markdown.Fence, intro string) {
	if !slices.Contains(shellLanguages, fence.Language) {
		return
	}
	transcript := slices.ContainsFunc(fence.Lines, func(r text.Range) bool {
		content, _ := f.trimmed(r)
		return promptLength(content) > 0 && content[0] != '>'
	})
	label, labelUsed := "", false
	for rest := fence.Lines; len(rest) > 0; {
		content, _ := f.trimmed(rest[0])
		prompted := promptLength(content)
		switch command := content[prompted:]; {
		case content == "":
			label, rest = "", rest[1:]
		case strings.HasPrefix(command, "#") || strings.HasPrefix(command, "// "):
			if labelUsed || len(label) > reach {
				label = ""
			}
			label, labelUsed, rest = strings.TrimSpace(label+" "+commentText(command)), false, rest[1:]
		case transcript && (prompted == 0 || content[0] == '>'):
			rest = rest[1:]
		default:
			var source line
			source, rest = f.logicalLine(rest)
			f.add(Mention{Label: label, Intro: intro, Fence: fence}, source)
			labelUsed = true
		}
	}
}

// logicalLine joins the first line with those that continue it, and returns the lines after it and its here-document.
func (f *finder) logicalLine(lines []text.Range) (source line, rest []text.Range) {
	var quote byte
	for rest = lines; len(rest) > 0; {
		content, offset := f.trimmed(rest[0])
		if len(source.text) > 0 && strings.HasPrefix(content, "> ") {
			content, offset = content[2:], offset+2
		}
		rest = rest[1:]
		end, open := scan(content, quote)
		code := strings.TrimRight(content[:end], " \t")
		joined, escaped := strings.CutSuffix(code, `\`)
		// A lone apostrophe is more often prose than a string that runs over lines.
		if quote = open; open == '\'' && !strings.Contains(code, " '") {
			quote = 0
		}
		if !escaped && quote == 0 && !strings.HasSuffix(code, "&&") && !strings.HasSuffix(code, " |") && !strings.HasSuffix(code, "||") || isRow(code) {
			source.add(content, offset)
			break
		}
		source.add(strings.TrimRight(joined, " \t")+" ", offset)
	}
	if !strings.Contains(string(source.text), "<<") {
		return source, rest
	}
	if match := heredoc().FindSubmatch(source.text); match != nil {
		for closed := false; len(rest) > 0 && !closed; rest = rest[1:] {
			content, _ := f.trimmed(rest[0])
			closed = content == string(match[1])
		}
	}
	return source, rest
}

// isRow spots a drawn table, whose closing bar is no pipe.
func isRow(code string) bool { return strings.HasPrefix(code, "|") && strings.HasSuffix(code, "|") }

func (f *finder) trimmed(r text.Range) (content string, offset int) {
	content = strings.TrimLeft(r.Of(f.doc.Source), " \t")
	return strings.TrimRight(content, " \t"), r.End - len(content)
}

// scan starts inside quote, if that is not 0. It returns where a comment starts, or the length, and the quote still open.
func scan(line string, quote byte) (end int, open byte) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
			return i, 0
		}
	}
	return len(line), quote
}

func commentText(comment string) string { return strings.TrimSpace(strings.TrimLeft(comment, "#/")) }
