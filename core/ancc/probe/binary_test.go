package probe

import (
	"os"
	"testing"
)

func TestAGoProgramNeedsNothing(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	if needed, err := needs(self); err != nil || len(needed) > 0 {
		t.Errorf("got %q, %v", needed, err)
	}
}

func TestOnlyTheSystemsOwnLibrariesAreFree(t *testing.T) {
	for library, want := range map[string]bool{
		"libc.so.6": true, "ld-linux-x86-64.so.2": true, "/usr/lib/libSystem.B.dylib": true, "KERNEL32.dll": true,
		"libcurl.so.4": false, "libmagic.so.1": false, "/opt/homebrew/lib/libgit2.dylib": false, "VCRUNTIME140.dll": false,
	} {
		if got := systemLibrary().MatchString(library); got != want {
			t.Errorf("%s: got %v", library, got)
		}
	}
}
