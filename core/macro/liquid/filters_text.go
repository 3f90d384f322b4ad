package liquid

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"skillbench/core/text"
)

var (
	lineBreak  = text.Pattern(`\r?\n`)
	whitespace = text.Pattern(`\s+`)
	entity     = text.Pattern(`&amp;([a-zA-Z]+;|#\d+;)`)
)

func onText(apply func(string) string) filter {
	return func(_ *run, input any, _ arguments) any { return apply(toText(input)) }
}

func substitute(pattern func() *regexp.Regexp, with string) filter {
	return onText(func(content string) string { return pattern().ReplaceAllString(content, with) })
}

func textFilters() map[string]filter {
	return map[string]filter{
		"strip": trim(strings.TrimFunc), "lstrip": trim(strings.TrimLeftFunc), "rstrip": trim(strings.TrimRightFunc),
		"strip_newlines":       substitute(lineBreak, ""),
		"newline_to_br":        substitute(lineBreak, "<br />\n"),
		"normalize_whitespace": substitute(whitespace, " "),
		"strip_html":           onText(stripHTML),
		"squish":               onText(text.Squish),
		"number_of_words":      func(_ *run, input any, _ arguments) any { return len(strings.Fields(toText(input))) },
		"replace":              replace, "split": split, "truncate": truncate, "truncatewords": truncateWords, "slugify": slugify,
	}
}

func trim(apply func(string, func(rune) bool) string) filter {
	return func(_ *run, input any, args arguments) any {
		cut := map[rune]bool{}
		for _, character := range args.text(0, "") {
			cut[character] = true
		}
		return apply(toText(input), func(character rune) bool { return cut[character] || len(cut) == 0 && unicode.IsSpace(character) })
	}
}

type markup struct{ opener, closer string }

// stripHTML drops tags and comments, and scripts and styles whole. What is never closed stays.
func stripHTML(content string) string {
	var kept strings.Builder
	kinds := []markup{{"<script", "</script>"}, {"<style", "</style>"}, {"<!--", "-->"}, {"<", ">"}}
	for {
		start := strings.IndexByte(content, '<')
		if start < 0 {
			return kept.String() + content
		}
		first := slices.IndexFunc(kinds, func(m markup) bool { return strings.HasPrefix(content[start:], m.opener) })
		if first < 0 {
			return kept.String() + content
		}
		_, after, closed := strings.Cut(content[start+len(kinds[first].opener):], kinds[first].closer)
		if !closed {
			// Searching for it again would take quadratic time.
			kinds = slices.Delete(kinds, first, first+1)
			continue
		}
		kept.WriteString(content[:start])
		content = after
	}
}

func replace(r *run, input any, args arguments) any {
	content, old, with := toText(input), args.text(0, ""), args.text(1, "")
	if !r.fits(len(content) + strings.Count(content, old)*(len(with)-len(old))) {
		return nil
	}
	return strings.ReplaceAll(content, old, with)
}

func split(r *run, input any, args arguments) any {
	content, separator := toText(input), args.text(0, "")
	if !r.fits(strings.Count(content, separator) * itemWeight) {
		return nil
	}
	parts := strings.Split(content, separator)
	if separator == " " {
		parts = strings.Fields(content)
	}
	for len(parts) > 0 && parts[len(parts)-1] == "" {
		parts = parts[:len(parts)-1]
	}
	list := make([]any, len(parts))
	for i, part := range parts {
		list[i] = part
	}
	return list
}

func truncate(_ *run, input any, args arguments) any {
	characters, length, ending := []rune(toText(input)), args.integer(0, 50), args.text(1, "...")
	if len(characters) <= length {
		return input
	}
	return string(window(characters, 0, length-size(ending))) + ending
}

func truncateWords(_ *run, input any, args arguments) any {
	all, count := strings.Fields(toText(input)), max(1, args.integer(0, 15))
	if len(all) <= count {
		return toText(input)
	}
	return strings.Join(all[:count], " ") + args.text(1, "...")
}

func slugify(r *run, input any, args arguments) any {
	if len(args) > 0 {
		return r.fail(faultf("slugify takes no mode here"))
	}
	isGap := func(character rune) bool { return !unicode.In(character, unicode.L, unicode.M, unicode.Nd) }
	return strings.ToLower(strings.Join(strings.FieldsFunc(toText(input), isGap), "-"))
}

func encodingFilters() map[string]filter {
	return map[string]filter{
		"escape_once":   onText(func(content string) string { return entity().ReplaceAllString(html.EscapeString(content), "&$1") }),
		"cgi_escape":    onText(url.QueryEscape),
		"url_encode":    onText(func(content string) string { return strings.ReplaceAll(percentEncode(content, " "), " ", "+") }),
		"uri_escape":    onText(func(content string) string { return percentEncode(content, ";,/?:@&=+$#[]") }),
		"base64_encode": onText(func(content string) string { return base64.StdEncoding.EncodeToString([]byte(content)) }),
		"base64_decode": func(r *run, input any, _ arguments) any {
			decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(toText(input), "="))
			if err != nil {
				return r.fail(faultf("base64_decode: %v", err))
			}
			return string(decoded)
		},
		"sha256": onText(func(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }),
		"hmac_sha256": func(_ *run, input any, args arguments) any {
			digest := hmac.New(sha256.New, []byte(args.text(0, "")))
			digest.Write([]byte(toText(input)))
			return hex.EncodeToString(digest.Sum(nil))
		},
	}
}

// percentEncode is JavaScript's encodeURIComponent, with more characters kept.
func percentEncode(content, kept string) string {
	kept += "-_.!~*'()"
	var encoded []byte
	for _, b := range []byte(content) {
		if b <= unicode.MaxASCII && unicode.In(rune(b), unicode.L, unicode.Nd) || strings.IndexByte(kept, b) >= 0 {
			encoded = append(encoded, b)
		} else {
			const digits = "0123456789ABCDEF"
			encoded = append(encoded, '%', digits[b>>4], digits[b&15])
		}
	}
	return string(encoded)
}
