package spec

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"skillbench/core/contract"
	"skillbench/core/markdown"
	"skillbench/core/repo"
	"skillbench/core/runner"
	"skillbench/core/snapshot"
)

// Verdict is what became of a clause.
type Verdict string

// The verdicts. Pending is a clause whose command has not run, and is seen only in a dry run.
const (
	Pass       Verdict = "PASS"
	Fail       Verdict = "FAIL"
	Blocked    Verdict = "BLOCKED"
	Unverified Verdict = "UNVERIFIED"
	Pending    Verdict = "PENDING"
)

// Proof is a clause and its verdict.
type Proof struct {
	Clause
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	Command string  `json:"command,omitempty"`
	// ExitCode is absent where the command did not run.
	ExitCode *runner.Status `json:"exit_code,omitempty"`

	entry contract.Entry
}

// Proofs are a spec's, in order.
type Proofs []Proof

// Plan resolves each clause, and runs nothing. The contract is that of the spec's own
// folder where that lies in the working folder, and otherwise the working folder's.
func Plan(s *snapshot.Snapshot, doc *markdown.Doc) (Proofs, error) {
	dir := s.Dir
	if repo.Within(dir, doc.Path) && s.Repo.IsFile(doc.Path) {
		dir = path.Dir(doc.Path)
	}
	scopes, err := s.Contract(dir)
	if err != nil {
		return nil, err
	}
	proofs := Proofs{}
	for _, clause := range Clauses(doc) {
		proofs = append(proofs, plan(s.Repo, scopes, dir, clause))
	}
	return proofs, nil
}

func plan(r *repo.Repo, scopes contract.Scopes, dir string, clause Clause) Proof {
	if clause.Type == "" {
		return Proof{Clause: clause, Verdict: Unverified, Reason: "the reference has no proof type"}
	}
	if !clause.Automated() {
		return Proof{Clause: clause, Verdict: Unverified, Reason: "no command runs a " + clause.Type + " proof"}
	}
	entry, fault := clause.Resolve(scopes)
	if fault != nil {
		return Proof{Clause: clause, Verdict: Blocked, Reason: fault.Message + "; " + fault.Help()}
	}
	if !artifactExists(r, clause.Artifact, ".", entry.Dir(), dir) {
		return Proof{Clause: clause, Verdict: Blocked, Reason: clause.Artifact + " does not exist"}
	}
	return Proof{Clause: clause, Verdict: Pending, Command: entry.Command, entry: entry}
}

// artifactExists looks for a path from each of the folders. A remark or a ::test may follow it, and a name is no path.
func artifactExists(r *repo.Repo, artifact string, folders ...string) bool {
	first, _, _ := strings.Cut(artifact, " ")
	first, _, _ = strings.Cut(first, ":")
	if !strings.Contains(artifact, "/") {
		return true
	}
	return slices.ContainsFunc(folders, func(dir string) bool {
		return r.Exists(path.Join(dir, artifact)) || strings.Contains(first, "/") && r.Exists(path.Join(dir, first))
	})
}

// Run gives each pending proof its verdict, with one call of run for each distinct adapter.
// Once ctx is done, nothing more starts and the rest are blocked.
func (proofs Proofs) Run(ctx context.Context, run func(contract.Entry) (runner.Status, error)) error {
	statuses := map[contract.Slot]runner.Status{}
	for i := range proofs {
		proof := &proofs[i]
		if proof.Verdict != Pending {
			continue
		}
		status, ran := statuses[proof.entry.Slot]
		if !ran && ctx.Err() == nil {
			var err error
			if status, err = run(proof.entry); err != nil {
				return err
			}
			// A command may exit 0 when it is interrupted.
			if ran = ctx.Err() == nil; ran {
				statuses[proof.entry.Slot] = status
			}
		}
		switch {
		case !ran:
			proof.Verdict, proof.Reason = Blocked, "the run was interrupted"
		case status == 0:
			proof.Verdict, proof.ExitCode = Pass, &status
		default:
			proof.Verdict, proof.ExitCode, proof.Reason = Fail, &status, fmt.Sprintf("%s exited with %d", proof.Command, status)
		}
	}
	return nil
}

// Count returns how many proofs have a verdict.
func (proofs Proofs) Count(verdict Verdict) (count int) {
	for i := range proofs {
		if proofs[i].Verdict == verdict {
			count++
		}
	}
	return count
}
