package text

import "testing"

func TestJoinersAndSelectorsShowOnlyWhereTheyShapeNothing(t *testing.T) {
	for _, kept := range []string{"👩\u200d💻", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "می\u200cخواهم", "葛\U000e0100"} {
		if got := Printable(kept); got != kept {
			t.Errorf("Printable(%+q) = %+q", kept, got)
		}
	}
	for given, want := range map[string]string{
		"a\u200db":              "a<U+200D>b",
		"é\u200c\u200d":         "é\u200c<U+200D>",
		"😀\U000e0141\U000e0142": "😀\U000e0141<U+E0142>",
		"a\ufe0f \u3164":        "a<U+FE0F> <U+3164>",
	} {
		if got := Printable(given); got != want {
			t.Errorf("Printable(%+q) = %+q, want %+q", given, got, want)
		}
	}
}
