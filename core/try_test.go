//go:build unix

package core

import (
	"slices"
	"strings"
	"testing"

	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

func TestTryNamesTheFilesThatChanged(t *testing.T) {
	r := repotest.New(t, "-- .gitignore --\n*.log\n-- web/edited --\n-- web/removed --\n-- web/same --\n")
	var output strings.Builder
	const command = "echo more >>edited; rm removed; : >added; : >ignored.log; echo done >&2; exit 3"
	trial, err := Try(t.Context(), snapshot.New(r, "."), "web", command, &output)
	if err != nil || trial.Status != 3 || trial.Cancelled || output.String() != "done\n" {
		t.Errorf("got %+v and %q, %v", trial, &output, err)
	}
	if want := []ChangedFile{{"web/added", Added}, {"web/edited", Modified}, {"web/removed", Removed}}; !slices.Equal(trial.Changed, want) {
		t.Errorf("changed: %v", trial.Changed)
	}
}
