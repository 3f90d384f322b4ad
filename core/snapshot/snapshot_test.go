package snapshot

import (
	"testing"

	"skillbench/core/contract"
	"skillbench/core/repo/repotest"
)

func testCommand(t *testing.T, s *Snapshot) string {
	t.Helper()
	scopes, err := s.Contract(s.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return scopes.Entry(contract.Test).Command
}

func TestASnapshotIsOneMoment(t *testing.T) {
	r := repotest.New(t, "-- AGENTS.md --\n## Commands\n- Test: `make old`\n-- web/index.js --\n")
	s := New(r, ".")
	testCommand(t, s)
	repotest.Write(t, r, "AGENTS.md", "## Commands\n- Test: `make new`\n")
	if got := testCommand(t, s.In("web")); got != "make old" {
		t.Errorf("the same moment, from another folder, has %q", got)
	}
	if got := testCommand(t, s.Fresh()); got != "make new" {
		t.Errorf("a fresh snapshot has %q", got)
	}
}

func TestAnUnreadableScopeIsNotPassedOver(t *testing.T) {
	r := repotest.New(t, "-- AGENTS.md --\n## Commands\n- Test: `make test`\n-- web/AGENTS.md -> gone.md --\n")
	if scopes, err := New(r, ".").Contract("web"); err == nil {
		t.Errorf("web inherits %q", scopes.Entry(contract.Test).Command)
	}
}
