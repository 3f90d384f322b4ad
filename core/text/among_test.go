package text

import "testing"

func TestAmongMatchesWholeWords(t *testing.T) {
	const list = "tests pretest\n\ttest lint"
	for word, want := range map[string]bool{"tests": true, "test": true, "lint": true, "pre": false, "int": false, "": false, "test lint": false} {
		if got := Among(word, list); got != want {
			t.Errorf("Among(%q) = %v, want %v", word, got, want)
		}
	}
}
