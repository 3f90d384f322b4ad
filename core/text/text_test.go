package text

import (
	"bytes"
	"encoding/json"
	"testing"
)

func TestPrintable(t *testing.T) {
	for given, want := range map[string]string{
		"a\tb\r\nc":          "a\tb\nc",
		"\x1b[2J\r\a\u009b":  `\x1b[2J\x0d\x07\x9b`,
		"a\u202eb\U000e0041": "a<U+202E>b<U+E0041>",
		"👩\u200d💻 日本\xff":    "👩\u200d💻 日本\ufffd",
	} {
		if got := Printable(given); got != want {
			t.Errorf("Printable(%q) = %q, want %q", given, got, want)
		}
	}
	if got := OneLine("a\tb\nc"); got != `a b\x0ac` {
		t.Errorf("OneLine gave %q", got)
	}
}

func TestWriteJSON(t *testing.T) {
	const given = "a && <b> \x1b\x7f\u009b\u202e\U000e0041 é"
	var out bytes.Buffer
	if err := WriteJSON(&out, given); err != nil || out.String() != `"a && <b> \u001b\u007f\u009b\u202e\udb40\udc41 é"`+"\n" {
		t.Errorf("wrote %q, %v", &out, err)
	}
	var back string
	if err := json.Unmarshal(out.Bytes(), &back); err != nil || back != given {
		t.Errorf("read back %q, %v", back, err)
	}
}

func TestLines(t *testing.T) {
	source := []byte(BOM + "one\r\n日本 x\n\nlast")
	lines := IndexLines(source)
	at := bytes.IndexByte(source, 'x')
	if line, column := lines.Position(at); line != 2 || column != 4 || lines.Offset(line, column) != at {
		t.Errorf("x is at %d:%d", line, column)
	}
	if lines.Count() != 4 || lines.Text(1) != "one" || lines.Text(4) != "last" || lines.Text(5) != "" {
		t.Errorf("%d lines, from %q to %q", lines.Count(), lines.Text(1), lines.Text(4))
	}
}

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"anme": "name", "NAME": "name", "descriptiom": "description", "dscripton": "description", "nm": "", "license": ""} {
		if got, _ := Nearest(word, []string{"name", "description"}); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
