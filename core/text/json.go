package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// WriteJSON writes value as indented JSON that is safe for a terminal or a log:
// the characters that Printable spells out are escaped, and read back the same.
func WriteJSON[T any](w io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	rest := encoded.Bytes()
	for {
		at := bytes.IndexFunc(rest, func(r rune) bool { return r != '\n' && unsafeToShow(r) })
		if at < 0 {
			_, err := w.Write(rest)
			return err
		}
		hidden, size := utf8.DecodeRune(rest[at:])
		safe := slices.Clip(rest[:at])
		for _, unit := range utf16.AppendRune(nil, hidden) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
		if _, err := w.Write(safe); err != nil {
			return err
		}
		rest = rest[at+size:]
	}
}
