package macro

import (
	"reflect"
	"testing"

	"skillbench/core/contract"
	"skillbench/core/repo/repotest"
	"skillbench/core/snapshot"
)

func TestDraftNamesEachGapOnce(t *testing.T) {
	env := Env{Snapshot: snapshot.New(repotest.New(t, "-- AGENTS.md --\n## Commands\n\n- Test: `make test`\n"), ".")}
	m := FromSource("a.md", Liquid, []byte("---\ndescription: A.\n---\n{{ a }} {{ b }} {{ b }} {{ c | default: 1 }} {{ cmdTest }} {{ cmdLint }} {{ cmdLint }}"))
	got, err := m.Draft(env, Args{"a": Typed("x")})
	want := Draft{"x <b> <b> 1 make test <cmdLint> <cmdLint>", []string{"b"}, []contract.Slot{contract.Lint}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}
